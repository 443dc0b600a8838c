import { Op } from "@wavesmith/ir";
import { findChip } from "@wavesmith/isa";
import { findChip as findR600Chip } from "@wavesmith/isa/r600";
import { GENERATIONS } from "../../tools/support/targets.ts";
import type { Target } from "./compare.ts";
import type { Dialect, ProgramStage } from "./features.ts";

/** Each of the names in each of its wave sizes. */
export function targetsNamed(names: readonly string[]): Target[] {
  return names.flatMap((name): Target[] => {
    // The family has no subgroup operations, so its wave size does not show.
    if (findR600Chip(name)) return [{ name, waveSize: 64 }];
    const chip = findChip(name === "ir" ? "gfx1030" : name.replace(/^ir:/, ""));
    if (!chip) throw new RangeError(`there is no target "${name}"`);
    return chip.waveSizes.map((waveSize) => ({ name, waveSize }));
  });
}

export const IR_TARGETS = targetsNamed(["ir"]);
export const MACHINE_TARGETS = targetsNamed(GENERATIONS);

/** Leaves out of programs what the target cannot do. */
export function dialectOf({ name }: Target, stage: ProgramStage): Dialect {
  const chip = findR600Chip(name);
  if (!chip) return { stage };
  const { compute: isEvergreenOrLater, doubles } = chip.features;
  return {
    stage,
    lackedFeatures: [
      "wide",
      "pointers",
      "subgroups",
      "scalar-pressure",
      ...(isEvergreenOrLater ? [] : (["atomics", "descriptors"] as const)),
    ],
    lackedOps: [
      ...(isEvergreenOrLater && doubles ? [] : [Op.ffma]),
      ...(isEvergreenOrLater ? [] : [Op.ddx_fine, Op.ddy_fine]),
    ],
    lackedHalfOps: [Op.ffma],
    finiteOnlyOps: [Op.frexp_sig, Op.frexp_exp],
    flushesDenormals: true,
    lacksStorageBuffers: !isEvergreenOrLater,
  };
}

export function describeTarget({ name, waveSize }: Target): string {
  return `${name} wave${waveSize}`;
}
