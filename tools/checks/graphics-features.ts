/** Draws every graphics feature on every generation, in each wave size, and compares it with the interpreter. */
import { hasFeature, problemsWith } from "../../test/graphics/compare.ts";
import { FEATURES } from "../../test/graphics/features/index.ts";
import { configurations, R600_CLASSES } from "../support/targets.ts";

const [pattern = "", target = ["all", ...R600_CLASSES].join()] = process.argv.slice(2);
const features = FEATURES.filter(({ name }) => new RegExp(pattern).test(name));
let draws = 0;
for (const feature of features) {
  const chips = configurations({ target, wave: "both" }).filter((chip) => hasFeature(chip, feature));
  draws += chips.length;
  for (const problem of await problemsWith(feature, chips).catch((error: Error) => [error.message])) {
    console.error(`${feature.name}: ${problem}`);
    process.exitCode = 1;
  }
}
console.log(`${features.length} features compared in ${draws} draws`);
if (draws === 0) process.exitCode = 1;
