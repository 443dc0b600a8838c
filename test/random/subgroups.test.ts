import { expect, test } from "@jest/globals";
import { IrEngine, type Engine } from "@wavesmith/emulator";
import { ALL_OPS, opInfo, type Shader } from "@wavesmith/ir";
import { compiledEngine, faultOf } from "./compare.ts";
import { Random } from "./random.ts";
import { allSubgroupCases, describeCase, subgroupFault, subgroupShader } from "./subgroup-matrix.ts";
import { IR_TARGETS, MACHINE_TARGETS } from "./targets.ts";

const CASES = allSubgroupCases();

/** The faults in one case of each op and a seeded sample of the rest. tools/checks/subgroups.ts runs them all. */
function sampleFaults(seed: number, waveSize: 32 | 64, engineFor: (shader: Shader) => Engine) {
  const random = new Random(seed);
  const ofEachOp = [...new Set(CASES.map(({ op }) => op))].map((name) =>
    random.pick(CASES.filter(({ op }) => op === name)),
  );
  return [...ofEachOp, ...Array.from({ length: 16 }, () => random.pick(CASES))].flatMap((subject) => {
    const fault = faultOf(() =>
      subgroupFault(subject, engineFor(subgroupShader(subject, waveSize)), waveSize, seed),
    );
    return fault ? [`${describeCase(subject)}: ${fault.message}`] : [];
  });
}

test("the matrix has every subgroup op of the tables", () => {
  const covered = new Set(CASES.map(({ op }) => op));
  const subgroupOps = ALL_OPS.map(opInfo).filter(({ info }) => info.includes("subgroup"));
  expect(subgroupOps.map(({ name }) => name).filter((name) => !covered.has(name))).toEqual([]);
});

test("the model tells an exclusive scan from an inclusive one", () => {
  const subject = { op: "exclusive_scan", bits: 32, uniform: false, reduction: "iadd" };
  const engine = new IrEngine(subgroupShader({ ...subject, op: "inclusive_scan" }, 64));
  expect(subgroupFault(subject, engine, 64, 0)).toMatch(/^lane 0 should have 0x0/);
});

test.each([32, 64] as const)("the interpreter agrees with the model in wave%d", (waveSize) => {
  expect(sampleFaults(waveSize, waveSize, (shader) => new IrEngine(shader, { waveSize }))).toEqual([]);
});

test.each([...IR_TARGETS, ...MACHINE_TARGETS].map((target, seed) => ({ ...target, seed })))(
  "$name agrees with the model in wave$waveSize",
  (target) => {
    expect(sampleFaults(target.seed, target.waveSize, (shader) => compiledEngine(shader, target))).toEqual(
      [],
    );
  },
);
