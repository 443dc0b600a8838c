/** Draws a feature on chips and on the interpreter. */
import { CompileError, describeError } from "@wavesmith/compiler";
import { findChip } from "@wavesmith/isa";
import { describeConfiguration, type Configuration } from "../../tools/support/targets.ts";
import { difference, drawFeature, translate, type Feature } from "./scene.ts";

/** What some or all of the R600 family may refuse. */
const R600_LACKS =
  /write to a buffer|64-bit|fine derivative|array of cubes|gather|sparse|subgroup|early fragment tests with/;

export function hasFeature({ target }: Configuration, { since }: Feature): boolean {
  return since === undefined || (findChip(target)?.generation ?? -1) >= findChip(since)!.generation;
}

/** A line for each chip that draws something else than the interpreter. */
export async function problemsWith(feature: Feature, chips: readonly Configuration[]): Promise<string[]> {
  const modules = await translate(feature);
  const wanted = drawFeature(feature, modules, { target: "ir", waveSize: 64 });
  if (wanted.stencil.every((value) => value === 0)) return ["the interpreter draws nothing"];
  const problemOn = (chip: Configuration, seed: number): string | undefined => {
    try {
      return difference(drawFeature(feature, modules, chip, seed), wanted, feature);
    } catch (error) {
      const isLacked =
        error instanceof CompileError && error.kind === "unsupported" && !findChip(chip.target);
      return isLacked && R600_LACKS.test(error.message) ? undefined : describeError(error, feature.name);
    }
  };
  return chips.flatMap((chip, seed) => {
    const problem = problemOn(chip, seed);
    return problem === undefined ? [] : [`${describeConfiguration(chip)}: ${problem}`];
  });
}
