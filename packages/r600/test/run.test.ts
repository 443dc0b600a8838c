/** Compiled code must leave what the IR leaves. */
import { describe, expect, test } from "@jest/globals";
import {
  CLASSES,
  COMPUTE_CLASSES,
  difference,
  fragment,
  indexedArray,
  kernel,
  lines,
  manyLiveValues,
} from "./support.ts";

const SHIFTED = "%other = ushr %in, 7\n%count = iand %id, 31";
const FLOAT = "%small = iand %in, 0xffff\n%whole = u2f32 %small\n%float = fmul %whole, -0.37 exact";

describe("in fragment shaders", () => {
  test("the derivative of an infinity is no zero, where special values are preserved", () => {
    const body = "%slope = ddx_coarse 0x7f800000\n%isNaN = fneu %slope, %slope exact\n%out = b2i32 %isNaN";
    const text = fragment(body).replace("shader fragment", "$& float32_controls=preserve_special");
    expect(difference(text, ["rv670", "cayman"])).toBeUndefined();
  });

  test.each([
    ["signed division", `${SHIFTED}\n%odd = ior %other, 1\n%out = idiv %in, %odd`],
    [
      "bit fields",
      `${SHIFTED}\n%a = ibfe %in, %count, %other\n%b = ubfe %in, 3, %count\n%out = bitfield_select %id, %a, %b`,
    ],
    [
      "bit counts",
      "%a = bit_count %in\n%b = ifind_msb %in\n%c = find_lsb %in\n%d = bitfield_reverse %a\n%e = imul %b, %c\n%out = ixor %d, %e",
    ],
    [
      "carries",
      `${SHIFTED}\n%a = uadd_carry %in, %in\n%b = usub_borrow %other, %id\n%c = imul24 %in, %other\n%d = iadd %a, %b\n%out = iadd %c, %d`,
    ],
    [
      "halves",
      `${FLOAT}\n%half = f2f16 %float\n%sum = fadd %half, 1.5:16 exact\n%back = f2f32 %sum\n%out = pack_half_2x16_split %back, %whole`,
    ],
    [
      "exponents",
      `${FLOAT}\n%e = frexp_exp %float\n%m = frexp_sig %float\n%n = iadd %e, 3\n%out = ldexp %m, %n`,
    ],
    [
      "bytes of a uniform buffer",
      "%byte = load_ubo:8 %uniforms, %id\n%twice = iadd %byte, %byte\n%out = i2i32 %twice",
    ],
    [
      "modifiers on a select",
      `${FLOAT}\n%size = fabs %float\n%minus = fneg %whole\n%low = ult %id, 99\n%out = bcsel %low, %size, %minus`,
    ],
  ])("%s", (_, body) => expect(difference(fragment(body), ["rv670", "cayman"])).toBeUndefined());

  test.each([
    [
      "constants from more lines than a clause locks",
      `%s0 = iadd %in, 0\n${lines(7, (i) => `%c${i} = load_ubo %uniforms, ${256 * i + 4}\n%r${i} = resource_index @several, ${i % 4}\n%d${i} = load_ubo %r${i}, ${256 * i}\n%p${i} = ixor %c${i}, %d${i}\n%s${i + 1} = iadd %s${i}, %p${i}`)}\n%out = iadd %s7, 0`,
    ],
    [
      "a computed buffer",
      "%word = load_ubo %uniforms, 0\n%i = iand %word, 3\n%b = resource_index @several, %i\n%a = load_ubo %b, 20\n%c = load_ubo %b, %offset\n%out = iadd %a, %c",
    ],
    [
      "a buffer for each lane",
      "%i = iand %id, 3\n%b = resource_index @several, %i\n%out = load_ubo %b, 8 access=non_uniform",
    ],
    [
      "phis that rotate",
      `%trips = iand %in, 7
      loop {
        %i = phi 0, %next
        %a = phi %id, %b
        %b = phi %in, %sum
        %done = uge %i, %trips
        if %done {
          break
        }
        %sum = iadd %a, %i
        %next = iadd %i, 1
      }
      %lastA = phi %a
      %lastB = phi %b
      %out = isub %lastA, %lastB`,
    ],
    [
      "a loop that only a terminate ends",
      `%step = iand %id, 3
      %stuck = ieq %step, 0
      if %stuck {
        terminate
      }
      loop {
        %i = phi 0, %next
        %done = ult 20, %i
        if %done {
          break
        }
        %next = iadd %i, %step
      }
      %out = phi %i`,
    ],
    [
      "a helper lane",
      "%low = ult %id, 40\nif %low {\ndemote\n}\n%now = is_helper_invocation\n%flag = b2f32 %now\n%slope = ddy %flag\n%out = iadd %slope, 1",
    ],
  ])("%s", (_, body) => expect(difference(fragment(body), CLASSES)).toBeUndefined());

  test.each([12, 68])("an indexed array of %i words", (length) => {
    expect(difference(indexedArray(length), ["r600", "rv770", "cayman"])).toBeUndefined();
  });

  test("ifs in loops, on the chips with stack bugs", () => {
    const open = (depth: number) => `loop {
      %i${depth} = phi 0, %n${depth}
      %s${depth} = phi ${depth === 0 ? "%in" : `%s${depth - 1}`}, %t${depth}
      %m${depth} = iand %s${depth}, 1
      %done${depth} = ult %m${depth}, %i${depth}
      if %done${depth} {
        break
      }`;
    const close = (depth: number) => `%t${depth} = iadd ${depth === 2 ? "%s2" : `%r${depth + 1}`}, %id
      %n${depth} = iadd %i${depth}, 1
      }
      %r${depth} = phi %s${depth}`;
    const text = fragment(`${lines(3, open)}\n${lines(3, (i) => close(2 - i))}\n%out = iadd %r0, 0`);
    expect(difference(text, ["rv610", "rv710", "cedar", "barts", "cayman"])).toBeUndefined();
  });
});

describe("in compute shaders", () => {
  test.each([
    [
      "LDS across a barrier",
      `%local = load_local_invocation_index
      %mine = ishl %local, 2
      store_shared %in, %mine
      barrier execution_scope=workgroup memory_scope=workgroup semantics=acquire|release modes=shared
      %theirs = ixor %mine, 0x1fc
      %seen = load_shared %theirs
      barrier execution_scope=workgroup memory_scope=workgroup semantics=acquire|release modes=shared
      %old = shared_atomic %mine, %seen atomic_op=umax
      %swapped = shared_atomic_swap %mine, %old, 7 atomic_op=cmpxchg
      %last = load_shared %mine
      %sum = iadd %swapped, %last
      %out = ixor %sum, %old`,
    ],
    [
      "stores, atomics and loads of one word",
      `%work = resource_index @work, 0
      store_ssbo %id, %work, %offset
      %old = ssbo_atomic %work, %offset, %in atomic_op=imin
      %swapped = ssbo_atomic_swap %work, %offset, %old, 9 atomic_op=cmpxchg
      %last = load_ssbo %work, %offset
      %size = get_ssbo_size %work
      %sum = iadd %swapped, %last
      %out = iadd %sum, %size`,
    ],
    [
      "bytes of one word",
      "%work = resource_index @work, 0\n%byte = u2u8 %in\nstore_ssbo %byte, %work, %id\n%out = iadd %id, 0",
    ],
    [
      "a float atomic",
      "%work = resource_index @work, 0\nstore_ssbo 1.5, %work, %offset\n%out = ssbo_atomic %work, %offset, 2.0 atomic_op=fadd",
    ],
  ])("%s", (_, body) => {
    const text = kernel(body).replace("workgroup=128", "workgroup=128 shared_size=512");
    expect(difference(text, COMPUTE_CLASSES)).toBeUndefined();
  });

  test("values that nearly fill the registers", () => {
    expect(difference(manyLiveValues(400), ["cypress"])).toBeUndefined();
  });
});
