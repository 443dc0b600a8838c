import { expect, test } from "@jest/globals";
import { findFault } from "./compare.ts";
import { mixedFeatures } from "./features.ts";
import { generateProgram } from "./generate.ts";
import { dialectOf, IR_TARGETS, MACHINE_TARGETS } from "./targets.ts";

const PROGRAMS = 140;
const FRAGMENT_PROGRAMS = 40;
const TARGETS = [...IR_TARGETS, ...MACHINE_TARGETS].map((target, firstSeed) => ({ ...target, firstSeed }));

// The targets share out the seeds. tools/random-programs.ts runs larger batches, and shrinks a failure.
test.each(TARGETS)("random programs keep their results on $name in wave$waveSize", (target) => {
  const faults: string[] = [];
  for (let seed = target.firstSeed; seed < PROGRAMS; seed += TARGETS.length) {
    const fault = findFault(generateProgram(seed), target);
    if (fault)
      faults.push(`--target ${target.name} --wave ${target.waveSize} --seeds ${seed}: ${fault.message}`);
  }
  expect(faults).toEqual([]);
});

test.each(TARGETS)("random fragment programs keep their colours on $name in wave$waveSize", (target) => {
  for (let seed = target.firstSeed; seed < FRAGMENT_PROGRAMS; seed += TARGETS.length) {
    const program = generateProgram(seed, mixedFeatures(seed), dialectOf(target, "fragment"));
    expect([seed, findFault(program, target)]).toEqual([seed, undefined]);
  }
});
