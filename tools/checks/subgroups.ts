/**
 * Runs every subgroup operation, type and cluster size against a lane-by-lane model, on the optimised IR
 * and on every generation in each wave size. Arguments choose other targets: `subgroups.ts gfx900 ir`.
 */
import { compiledEngine, faultOf } from "../../test/random/compare.ts";
import {
  allSubgroupCases,
  describeCase,
  subgroupFault,
  subgroupShader,
} from "../../test/random/subgroup-matrix.ts";
import { describeTarget, IR_TARGETS, MACHINE_TARGETS, targetsNamed } from "../../test/random/targets.ts";

const MOST_SHOWN = 12;
const names = process.argv.slice(2);
const cases = allSubgroupCases();

for (const target of names.length > 0 ? targetsNamed(names) : [...IR_TARGETS, ...MACHINE_TARGETS]) {
  const { waveSize } = target;
  const failures = cases.flatMap((subject, seed) => {
    const fault = faultOf(() =>
      subgroupFault(subject, compiledEngine(subgroupShader(subject, waveSize), target), waveSize, seed),
    );
    return fault ? [`  ${describeCase(subject)}: ${fault.message}`] : [];
  });
  console.log(`${describeTarget(target)}: ${cases.length - failures.length} of ${cases.length} cases pass`);
  // Failures come in runs with one cause, so an even spread of them says more than the first few.
  const step = Math.ceil(failures.length / MOST_SHOWN);
  for (let index = 0; index < failures.length; index += step) console.log(failures[index]);
  if (failures.length > 0) process.exitCode = 1;
}
