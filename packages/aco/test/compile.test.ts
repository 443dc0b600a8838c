import { describe, expect, test } from "@jest/globals";
import { CompileError } from "@wavesmith/ir";
import { GENERATIONS } from "../../../tools/support/targets.ts";
import { compileText, kernel, lines, manyLiveValues, runBoth } from "./support.ts";

describe("selection", () => {
  const listingOf = (body: string, target?: string) => compileText(kernel(body), target).listing();

  test("negation, magnitude and saturation become modifiers", () => {
    const listing = listingOf(`%a = fabs %in
      %n = fneg %a
      %p = fmul %n, %id exact
      %out = fsat %p`);
    expect(listing).toMatch(/v_mul_f32_e64 .*-\|v\d+\|.* clamp/);
    expect(listing).not.toMatch(/v_xor|v_and|v_max/);
  });

  test("a pattern is used only where the chip has its opcodes", () => {
    const body = "%s = iadd %in, %id\n%x = ixor %in, 5\n%out = iadd %s, %x";
    expect(listingOf(body, "gfx900")).toMatch(/v_add3_u32|v_xad_u32/);
    expect(listingOf(body, "gfx803")).not.toMatch(/v_add3_u32|v_xad_u32/);
  });

  test.each([
    [3, true],
    [17, true],
    [0x80000001, true],
    [7, false],
    [10, false],
  ])("a multiply by %i is a shift and an add: %s", (factor, isShift) => {
    const text = kernel(`%x = ixor %in, 0x7654321f\n%out = imul %x, ${factor}`);
    const compiled = compileText(text);
    expect(compiled.listing().includes("v_mul_lo_u32")).toBe(!isShift);
    const { actual, expected } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });

  test.each(["gfx803", "gfx1030"])("the high half of a word is converted in place on %s", (target) => {
    const text = kernel("%x = imul %in, 0x01234567\n%out = unpack_half_2x16_split_y %x");
    const compiled = compileText(text, target);
    expect(compiled.listing()).toMatch(/v_cvt_f32_f16_sdwa .*src0_sel:WORD_1/);
    expect(compiled.listing()).not.toContain("v_lshrrev");
    const { actual, expected } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });

  test("a uniform loop runs on scalar registers and never touches exec", () => {
    const listing = listingOf(`%groups = load_num_workgroups
      %count = extract %groups component=0
      loop {
        %i = phi 0, %next
        %sum = phi %in, %more
        %done = uge %i, %count
        if %done {
          break
        }
        %more = imul %sum, %sum
        %next = iadd %i, 1
      }
      %out = phi %sum`);
    expect(listing).toMatch(/s_cmp_.*\n\s*s_cbranch_scc/);
    expect(listing).not.toContain("exec");
  });

  test("a divergent break only takes its lanes out of exec", () => {
    const listing = listingOf(`loop {
        %x = phi %in, %next
        %done = uge %x, 1000
        if %done {
          break
        }
        %square = imul %x, %x
        %next = iadd %square, 2
      }
      %out = phi %x`);
    expect(listing).toMatch(/v_cmp_.*\n\s*s_and(n2)?_b64 exec, exec, vcc\n\s*s_cbranch_execz/);
  });

  test("instructions keep their source lines", () => {
    const { binary } = compileText(
      kernel(`line "a.comp" 7 0\n%x = imul %in, %in\nline "a.comp" 9 0\n%out = ixor %x, 99`),
    );
    expect(binary.sourceMap.map(({ line }) => line)).toEqual([7, 9]);
  });
});

describe.each(GENERATIONS)("%s", (target) => {
  test("spills to stay within a register limit", () => {
    const text = kernel(manyLiveValues(40, "%in"));
    const compiled = compileText(text, target, { maxVgprs: 24 });
    expect(compiled.stats.vgprs).toBeLessThanOrEqual(24);
    expect(compiled.stats.spilledVgprs).toBeGreaterThan(0);
    const { expected, actual } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });
});

test("sets that do not fit in user SGPRs are found through a table", () => {
  const text = kernel(`${lines(19, (i) => `var @set${i} ssbo {u32 at 0} set=${i + 1} binding=0`)}
    %s0 = iadd %in, 0
    ${lines(19, (i) => `%h${i} = resource_index @set${i}, 0\n%v${i} = load_ssbo %h${i}, 0\n%s${i + 1} = iadd %s${i}, %v${i}`)}
    %out = iadd %s19, 0`);
  const compiled = compileText(text);
  expect(compiled.binary.layout.userArguments.map(({ kind }) => kind)).toEqual([
    "scratch",
    "descriptor-set-table",
  ]);
  const { expected, actual } = runBoth(text, compiled, 20);
  expect(actual).toEqual(expected);
});

test("a branch that cannot reach its target jumps through an address", () => {
  const steps = 6000;
  const text = kernel(`loop {
      %x0 = phi %in, %x${steps}
      %round = phi %id, %next
      %done = uge %round, 2
      if %done {
        break
      }
      ${lines(steps, (i) => `%m${i} = imul %x${i}, ${0x1234567 + 2 * i}\n%r${i} = ushr %m${i}, 9\n%x${i + 1} = ixor %r${i}, ${0x7654321 + i}`)}
      %next = iadd %round, 1
    }
    %out = phi %x0`);
  const compiled = compileText(text, "gfx1030", { validate: false, waveSize: 32 });
  expect(compiled.listing().match(/s_setpc_b64/g)).toHaveLength(2);
  const { expected, actual } = runBoth(text, compiled);
  expect(actual).toEqual(expected);
});

describe("occupancy", () => {
  const wavesWith = (target: string, header: string) =>
    compileText(kernel("%out = iadd %in, 1", header), target).stats.wavesPerSimd;

  // These are the figures that RADV reports for such workgroups.
  test.each([
    ["gfx1030", "workgroup=256 shared_size=8192", 16],
    ["gfx1030", "workgroup=256 shared_size=16384", 8],
    ["gfx900", "workgroup=256 shared_size=16384", 4],
    ["gfx900", "workgroup=64", 10],
    ["gfx900", "workgroup=128", 8],
    ["gfx803", "workgroup=64", 8],
  ])("%s with %s runs %i waves on a SIMD", (target, header, waves) => {
    expect(wavesWith(target, header)).toBe(waves);
  });
});

test.each([
  ["GFX12", () => compileText(kernel("%out = iadd %in, 1"), "gfx1200")],
  ["wave32", () => compileText(kernel("%out = iadd %in, 1"), "gfx900", { waveSize: 32 })],
  ["a task shader", () => compileText("shader task")],
  ["limit of 1024", () => compileText("shader compute workgroup=64,32")],
  ["shared memory", () => compileText("shader compute shared_size=40000", "gfx601")],
  ["private memory", () => compileText("shader compute scratch_size=1000000")],
  ["2 VGPRs", () => compileText("shader compute", "gfx1030", { maxVgprs: 2 })],
  ["ddx", () => compileText(kernel("%out = ddx %in"))],
])("refuses %s by name", (name, attempt) => {
  expect(attempt).toThrow(CompileError);
  expect(attempt).toThrow(name);
});

describe("what the emulator cannot see", () => {
  test.each(GENERATIONS)("on %s a load stays behind a memory barrier's wait", (target) => {
    const text = kernel(`barrier memory_scope=device semantics=acquire|release modes=ssbo
      %far = iadd %offset, 512
      %later = load_ssbo %data, %far access=coherent
      %out = iadd %in, %later`);
    expect(compileText(text, target).listing()).toMatch(/buffer_load[^]*s_waitcnt vmcnt\(0\)[^]*buffer_load/);
  });

  test("GFX6 writes narrow stores through its cache", () => {
    const text = kernel("%half = u2u16 %in\nstore_ssbo %half, %data, 1000\n%out = iadd %in, 1");
    const stores = compileText(text, "gfx601")
      .listing()
      .match(/buffer_store.*/g)!;
    expect(stores.map((store) => store.includes("glc"))).toEqual([true, false]);
  });

  test("shared VGPRs leave room for every wave of a workgroup", () => {
    const text = kernel(`%moved = shuffle %in, %in\n${manyLiveValues(140, "%moved")}`, "workgroup=1024");
    const { stats } = compileText(text);
    expect([stats.vgprs, stats.wavesPerSimd]).toEqual([120, 4]);
  });
});

test("values past a crowd are spilled before liveness", () => {
  const branch =
    "%odd = ult %in, 20\nif %odd {\n%old = ssbo_atomic %data, %offset, 1 atomic_op=iadd\n}\n%first = phi %old, %in";
  const text = kernel(manyLiveValues(600, "%first", branch));
  const spills = new Map<string, boolean>();
  const compiled = compileText(text, "gfx1030", {
    afterPass: (name, dump) => spills.set(name, dump.includes("p_spill")),
  });
  expect([spills.get("remove-dead-code"), spills.get("spill-crowds")]).toEqual([false, true]);
  const { expected, actual } = runBoth(text, compiled);
  expect(actual).toEqual(expected);
});
