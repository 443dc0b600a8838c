import { expect, test } from "@jest/globals";
import { findFault } from "./compare.ts";
import { generateProgram } from "./generate.ts";
import { shrunkReport } from "./report.ts";
import { IR_TARGETS, MACHINE_TARGETS } from "./targets.ts";

const PROGRAMS_FOR_EACH_TARGET = 20;

/** Each target has seeds of its own. tools/random-programs.ts runs larger batches. */
const BATCHES = [...IR_TARGETS, ...MACHINE_TARGETS].map((target, index) => ({
  ...target,
  firstSeed: 1000 * index,
}));

test.each(BATCHES)("random programs keep their results on $name in wave$waveSize", (batch) => {
  for (let seed = batch.firstSeed; seed < batch.firstSeed + PROGRAMS_FOR_EACH_TARGET; seed++) {
    const program = generateProgram(seed);
    const fault = findFault(program, batch);
    expect(fault && shrunkReport(program, batch, fault)).toBeUndefined();
  }
});
