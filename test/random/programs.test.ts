import { expect, test } from "@jest/globals";
import { findFault } from "./compare.ts";
import { generateProgram } from "./generate.ts";
import { IR_TARGETS, MACHINE_TARGETS } from "./targets.ts";

const PROGRAMS = 200;
const TARGETS = [...IR_TARGETS, ...MACHINE_TARGETS];

// The targets share out the seeds. tools/random-programs.ts runs larger batches, and shrinks a failure.
test.each(TARGETS.map((target, firstSeed) => ({ ...target, firstSeed })))(
  "random programs keep their results on $name in wave$waveSize",
  (target) => {
    const faults: string[] = [];
    for (let seed = target.firstSeed; seed < PROGRAMS; seed += TARGETS.length) {
      const fault = findFault(generateProgram(seed), target);
      if (fault)
        faults.push(`--target ${target.name} --wave ${target.waveSize} --seeds ${seed}: ${fault.message}`);
    }
    expect(faults).toEqual([]);
  },
);
