/** What the code looks like, and what is refused. */
import { describe, expect, test } from "@jest/globals";
import { parseShader } from "@wavesmith/ir";
import { ALU_OPS, AluEffect, AluOp, findChip, Select, type AluInstruction } from "@wavesmith/isa/r600";
import { r600Pipeline } from "@wavesmith/r600";
import { runPasses } from "@wavesmith/passes";
import { Program } from "../src/machine/program.ts";
import { removeDeadCode } from "../src/optimise/dead-code.ts";
import { formTuples } from "../src/optimise/tuples.ts";
import { allocateRegisters } from "../src/regalloc/allocate.ts";
import { checkAllocation } from "../src/regalloc/check.ts";
import { schedule } from "../src/schedule/schedule.ts";
import { selectInstructions } from "../src/select/select.ts";
import { CLASSES, compileText, fragment, indexedArray, kernel, lines, manyLiveValues } from "./support.ts";

/** The instructions of each group of each ALU clause. */
function clausesOf(text: string, target: string) {
  return compileText(text, target)
    .program()
    .flatMap((clause) => (clause.kind === "alu" ? [clause.groups] : []))
    .map((groups) => groups.map(({ slots }) => slots.filter((slot) => slot !== undefined)));
}

/** A vertex shader with `%v0` to `%v7`, that exports four values. */
function vertex(body: string, results: string) {
  return `shader vertex
    %in0 = load_input:32x4 0 slot=0
    %in1 = load_input:32x4 0 slot=1
    ${lines(8, (i) => `%v${i} = extract %in${i >> 2} component=${i & 3}`)}
    ${body}
    %position = vec ${results}
    store_output %position, 0 built_in=position`;
}

describe("the scheduler", () => {
  test.each(["r600", ...CLASSES])(
    "never loads the address register in a group that uses it, on %s",
    (target) => {
      const loads = ({ op }: AluInstruction) => ALU_OPS[op].effect === AluEffect.Address;
      const uses = ({ relative, sources }: AluInstruction) =>
        relative || sources.some((source) => source.relative);
      let relativeGroups = 0;
      for (const groups of clausesOf(indexedArray(68), target)) {
        groups.forEach((group, position) => {
          if (!group.some(uses)) return;
          relativeGroups++;
          expect(group.some(loads)).toBe(false);
          expect(groups.slice(0, position).flat().some(loads)).toBe(true);
        });
      }
      expect(relativeGroups).toBeGreaterThanOrEqual(4);
    },
  );

  test.each([
    ["rv670", [5]],
    ["cypress", [5]],
    ["cayman", [4, 3]],
  ])("fills the slots of %s", (target, sizes) => {
    const body = `${lines(4, (i) => `%s${i} = fadd %v${i}, %v${i + 4}`)}\n%r = frcp %v0\nstore_output %r, 0 slot=0`;
    const [groups] = clausesOf(vertex(body, "%s0, %s1, %s2, %s3"), target);
    expect(groups.map((group) => group.length).sort()).toEqual(sizes.toSorted());
  });

  test("passes a chain of values through PV and PS, and writes only the last", () => {
    const text = vertex("%a = ffloor %v0\n%b = frsq %a\n%c = fmul %b, %v1", "%c, %c, 0.0, 1.0");
    const [[[floor], [root], [product]]] = clausesOf(text, "rv770");
    expect([floor.write, root.write, product.write]).toEqual([false, false, true]);
    expect(root.sources[0].select).toBe(Select.PreviousVector);
    expect(product.sources.map(({ select }) => select)).toContain(Select.PreviousScalar);
  });

  test.each(CLASSES)("takes one group for a dot product, unless it is exact, on %s", (target) => {
    const groups = (flag: string) =>
      compileText(vertex(`%d = fdot3 %v0, %v1, %v2, %v4, %v5, %v6 ${flag}`, "%d, %d, %d, %d"), target).stats
        .aluGroups;
    expect([groups(""), groups("exact")]).toEqual([1, 3]);
  });

  test("exports an input with no moves, whatever its order", () => {
    expect(compileText(vertex("", "%v3, %v0, 0.0, 1.0"), "cypress").stats.aluGroups).toBe(0);
  });

  test.each([
    ["rv770", true],
    ["rv730", false],
  ])("waits after a relative write on %s: %s", (target, waits) => {
    const ops = clausesOf(indexedArray(12), target)
      .flat(2)
      .map(({ op }) => op);
    expect(ops.includes(AluOp.NOP)).toBe(waits);
  });
});

test("the allocation checker finds a value that is overwritten while it is live", () => {
  const chip = findChip("cypress")!;
  const shader = parseShader(manyLiveValues(8));
  const program = new Program(chip);
  runPasses(shader, r600Pipeline(chip));
  selectInstructions(program, shader, {});
  removeDeadCode(program);
  formTuples(program);
  schedule(program, { far: 64, near: 64, crowd: 64 });
  allocateRegisters(program);
  checkAllocation(program);
  for (const value of program.blocks[0].nodes.flatMap(({ results }) => results)) if (value) value.gpr = 2;
  expect(() => checkAllocation(program)).toThrow("may hold something else");
});

test("the source map gives each instruction its line", () => {
  const text = vertex(
    'line "a.vert" 7 0\n%a = ffloor %v0\nline "a.vert" 9 0\n%b = frsq %a',
    "%b, %b, %b, %b",
  );
  const { binary, stats } = compileText(text, "cypress");
  const first = 8 * stats.cfInstructions;
  expect(binary.sourceMap.slice(-2)).toEqual([
    { offset: first, file: "a.vert", line: 7 },
    { offset: first + 8, file: "a.vert", line: 9 },
  ]);
});

test("a fragment shader's RATs follow its colour targets", () => {
  const text = fragment(
    "%work = resource_index @work, 0\n%out = ssbo_atomic %work, %offset, %in atomic_op=iadd",
  );
  expect(compileText(text, "cypress").binary.layout.bindings).toEqual([
    { set: 0, binding: 1, count: 1, kind: "storage-buffer", resource: 18, rat: 1, returnResource: 160 },
    { set: 0, binding: 4, count: 1, kind: "uniform-buffer", constantBuffer: 0 },
  ]);
});

test.each([
  ["a compute shader", "rv770", kernel("%out = iadd %in, 1")],
  ["the subgroup operation reduce", "cayman", kernel("%out = reduce %in reduction=iadd")],
  [
    "64-bit integers",
    "cypress",
    kernel("%wide = u2u64 %in\n%square = imul %wide, %wide\n%out = u2u32 %square"),
  ],
  ["64-bit floats", "cypress", kernel("%wide = u2f64 %in\n%out = f2f32 %wide")],
  [
    "a write to a buffer",
    "rv770",
    fragment("%work = resource_index @work, 0\nstore_ssbo 1, %work, 0\n%out = iadd %in, 1"),
  ],
  [
    "both gradients and a level of detail",
    "cypress",
    fragment(
      `%texture = resource_index @texture, 0
      %at = vec %x, %y
      %texel = tex_sample_grad:32x4 texture: %texture, sampler: %texture, coord: %at, lod: %x, ddx: %at, ddy: %at dim=2d
      %out = extract %texel component=0`,
      "var @texture uniform combined(2d) set=0 binding=9",
    ),
  ],
  ["a fine derivative", "rv670", fragment("%out = ddx_fine %in")],
  ["more registers than the 124", "cypress", manyLiveValues(500)],
  ["private arrays need 150 registers", "cypress", indexedArray(600, 1)],
  ["flushes the denormals of halves", "cypress", "shader compute float16_controls=denorm_flush"],
])("refuses %s on %s", (what, target, text) => {
  expect(() => compileText(text, target)).toThrow(
    expect.objectContaining({ name: "CompileError", message: expect.stringContaining(what) }),
  );
});
