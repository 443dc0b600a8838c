import { describe, expect, test } from "@jest/globals";
import {
  ALL_ATOMIC_OPS,
  atomicInfo,
  AtomicOp,
  Attribute,
  DataType,
  isAtomic,
  Op,
  parseShader,
} from "@wavesmith/ir";
import { LOWER_ATOMICS, LOWER_EXPLICIT_IO, OPT_UNIFORM_ATOMICS, targetOptions } from "@wavesmith/passes";
import { runAndCompare } from "./compare.ts";

const TARGET = targetOptions();
const ONLY_SWAP = LOWER_ATOMICS.with(TARGET, { has: (_, op) => op === AtomicOp.cmpxchg });

/** The address sources of each family. Every lane has its own word, or with `%slot` 0 they all share one. */
const ADDRESSES = {
  deref: "%element",
  ssbo: "%cells, %offset",
  shared: "%offset",
  task_payload: "%offset",
  global: "%address",
  image_deref: "%image, %at, 0",
  bindless_image: "%picture, %at, 0",
};

/** Applies the atomic twice, so that the second result shows what the first stored. */
function shaderOf(family: keyof typeof ADDRESSES, op: AtomicOp, slot: string) {
  const { name, swap, type } = atomicInfo(op);
  const isFloat = type === DataType.float;
  const image = family.includes("image") ? `dim=2d format=${isFloat ? "r32f" : "r32ui"}` : "";
  const atomic = (data: string) =>
    `${family}_atomic${swap ? "_swap" : ""} ${ADDRESSES[family]}, ${swap ? "0, " : ""}${data} atomic_op=${name} ${image}`;
  return parseShader(`shader task workgroup=4,1,1 shared_size=16 task_payload_size=16
    var @out ssbo {[4 stride 8]u32x2 at 0} binding=0
    var @cells ssbo {[4 stride 4]${isFloat ? "f32" : "u32"} at 0} binding=1
    var @picture image image(2d) binding=2 format=${isFloat ? "r32f" : "r32ui"}
    %id = load_local_invocation_index
    %offset = imul ${slot}, 4
    %address = u2u64 %offset
    %cells = resource_index @cells, 0
    %block = deref_var @cells
    %array = deref_struct %block member=0
    %element = deref_array %array, ${slot}
    %image = deref_var @picture
    %picture = resource_index @picture, 0
    %at = vec ${slot}, 0, 0, 0
    store_shared 0, %offset
    store_task_payload 0, %offset
    %number = iadd %id, 2
    %data = ${isFloat ? "u2f32 %number" : "imul %number, 3"}
    %first = ${atomic("%data")}
    %second = ${atomic("%data")}
    %both = vec %first, %second
    %out = resource_index @out, 0
    %place = imul %id, 8
    store_ssbo %both, %out, %place`);
}

describe.each(Object.keys(ADDRESSES) as (keyof typeof ADDRESSES)[])("%s", (family) => {
  test("every op gives the same as a loop of swaps", () => {
    for (const op of ALL_ATOMIC_OPS) {
      const atomics = runAndCompare(shaderOf(family, op, "%id"), [ONLY_SWAP]).filter((instr) =>
        isAtomic(instr.op),
      );
      expect(atomics.map((instr) => instr.get(Attribute.atomic_op))).toEqual([
        AtomicOp.cmpxchg,
        AtomicOp.cmpxchg,
      ]);
    }
  });

  test("every op on one address gives the same after the wave combines it", () => {
    const combined = ALL_ATOMIC_OPS.filter((op) =>
      runAndCompare(shaderOf(family, op, "0"), [
        LOWER_EXPLICIT_IO.with(TARGET),
        OPT_UNIFORM_ATOMICS.with(TARGET),
      ]).some((instr) => instr.op === Op.reduce),
    );
    expect(combined.map((op) => atomicInfo(op).name).join(" ")).toBe(
      "iadd imin imax umin umax iand ior ixor",
    );
  });
});

test("lanes that contend for one word each get their turn", () => {
  const lowered = runAndCompare(shaderOf("ssbo", AtomicOp.fadd, "0"), [ONLY_SWAP]);
  expect(lowered.filter(({ op }) => op === Op.loop)).toHaveLength(2);
});

test("helper lanes leave the loop", () => {
  const shader = parseShader("shader fragment\n%0 = global_atomic 256:64, 1 atomic_op=iadd");
  expect(runAndCompare(shader, [ONLY_SWAP]).map(({ op }) => op)).toContain(Op.is_helper_invocation);
});

test("an atomic that cannot even be swapped is refused by name", () => {
  const shader = parseShader("shader compute\n%0 = shared_atomic 0, 1:16 atomic_op=fadd");
  const pass = LOWER_ATOMICS.with(TARGET, { has: (_family, _op, bits) => bits >= 32 });
  expect(() => pass.run(shader)).toThrow("the target has no 16-bit atomic fadd on shared memory");
});
