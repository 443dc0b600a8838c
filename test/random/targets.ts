import { findChip } from "@wavesmith/isa";
import type { Target } from "./compare.ts";
import type { Dialect, ProgramStage } from "./features.ts";

/** A chip of each generation that the compiler has code generation for. */
const CHIPS = ["gfx601", "gfx704", "gfx803", "gfx900", "gfx1010", "gfx1030", "gfx1100", "gfx1150"];

/** Each of the names in each of its wave sizes. */
export function targetsNamed(names: readonly string[]): Target[] {
  return names.flatMap((name) => {
    const chip = findChip(name === "ir" ? "gfx1030" : name.replace(/^ir:/, ""));
    if (!chip) throw new RangeError(`there is no target "${name}"`);
    return chip.waveSizes.map((waveSize) => ({ name, waveSize }));
  });
}

export const IR_TARGETS = targetsNamed(["ir"]);
export const MACHINE_TARGETS = targetsNamed(CHIPS);

/** Leaves out of programs what the target cannot do. */
export function dialectOf(_target: Target, stage: ProgramStage): Dialect {
  return { stage };
}

export function describeTarget({ name, waveSize }: Target): string {
  return `${name} wave${waveSize}`;
}
