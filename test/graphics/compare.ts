/** Draws a feature on chips and on the interpreter. */
import { CompileError, describeError } from "@wavesmith/compiler";
import { findChip } from "@wavesmith/isa";
import { ChipClass, findChip as findR600Chip } from "@wavesmith/isa/r600";
import { describeConfiguration, type Configuration } from "../../tools/support/targets.ts";
import { engineFor } from "./engines.ts";
import { translate, type Feature } from "./feature.ts";
import { drawFeature, type Outcome } from "./scene.ts";

/** What the R600 family may refuse, and what it may only before Evergreen. */
const R600_LACKS = /from a vertex shader|64-bit|sparse|subgroup/;
const EARLY_R600_LACKS = /write to a buffer|fine derivative|array of cubes|gather|early fragment tests with/;

function isFairRefusal(error: unknown, { target }: Configuration): boolean {
  const chip = findR600Chip(target);
  if (!chip || !(error instanceof CompileError) || error.kind !== "unsupported") return false;
  return (
    R600_LACKS.test(error.message) ||
    (chip.class < ChipClass.evergreen && EARLY_R600_LACKS.test(error.message))
  );
}

export function hasFeature({ target }: Configuration, { since }: Feature): boolean {
  return since === undefined || (findChip(target)?.generation ?? -1) >= findChip(since)!.generation;
}

/** A line for each chip that draws something else than the interpreter. */
export async function problemsWith(feature: Feature, chips: readonly Configuration[]): Promise<string[]> {
  const modules = await translate(feature);
  const wanted = drawFeature(feature, engineFor(feature, modules, { target: "ir", waveSize: 64 }));
  if (wanted.stencil.every((value) => value === 0)) return ["the interpreter draws nothing"];
  const problemOn = (chip: Configuration, seed: number): string | undefined => {
    try {
      return difference(drawFeature(feature, engineFor(feature, modules, chip), seed), wanted, feature);
    } catch (error) {
      return isFairRefusal(error, chip) ? undefined : describeError(error, feature.name);
    }
  };
  return chips.flatMap((chip, seed) => {
    const problem = problemOn(chip, seed);
    return problem === undefined ? [] : [`${describeConfiguration(chip)}: ${problem}`];
  });
}

/** The first place where two outcomes differ. Only colours and depths may be inexact. */
function difference(found: Outcome, wanted: Outcome, { tolerance = 2e-4 }: Feature): string | undefined {
  for (const [name, values] of Object.entries(wanted)) {
    const margin = ["colour", "third", "depth"].includes(name) ? tolerance : 0;
    const at = values.findIndex(
      (value, index) =>
        !Object.is(value, found[name][index]) &&
        !(Math.abs(value - found[name][index]) <= margin * Math.max(1, Math.abs(value))),
    );
    if (at >= 0) return `${name}[${at}] is ${found[name][at]}, but ${values[at]} on the interpreter`;
  }
  return undefined;
}
