import { CompileError } from "@wavesmith/ir";
import { findChip, type Chip } from "@wavesmith/isa";
import type { Chip as R600Chip, ChipName } from "@wavesmith/isa/r600";
import { r600Isa } from "./r600/load.ts";

/** The name or an alias of a chip of the R600 family. */
export type R600Target = ChipName;

export const DEFAULT_TARGET = "gfx1030";

export interface TargetChoice {
  /** A chip's LLVM name or an alias; `gfx1030` by default. */
  readonly target?: string;
  /** 64 by default. 32 needs GFX10 or later. A chip of the R600 family has just one size. */
  readonly waveSize?: 32 | 64;
}

/** Options that are typed `any` match the first overload, so that one takes this and gives GCN's types. */
export interface UntypedChoice {
  readonly target: typeof DEFAULT_TARGET;
}

export interface ResolvedTarget {
  readonly chip: Chip;
  readonly waveSize: 32 | 64;
}

/** For GCN and RDNA. */
export function resolveTarget({ target = DEFAULT_TARGET, waveSize = 64 }: TargetChoice): ResolvedTarget {
  const chip = findChip(target);
  if (!chip && resolveR600Target({ target }))
    throw new CompileError(
      "unsupported",
      `this needs a GCN or RDNA target, and ${target} is of the R600 family`,
    );
  if (!chip)
    throw new CompileError("invalid", `there is no target "${target}"; \`wavesmith targets\` lists them`);
  if (!chip.waveSizes.includes(waveSize)) {
    const sizes = chip.waveSizes.join(" or ");
    throw new CompileError("unsupported", `${chip.name} has waves of ${sizes} lanes, not ${waveSize}`);
  }
  return { chip, waveSize };
}

/** Undefined unless the target is of the R600 family. */
export function resolveR600Target({ target = DEFAULT_TARGET, waveSize }: TargetChoice): R600Chip | undefined {
  const chip = findChip(target) ? undefined : r600Isa().findChip(target);
  if (chip && waveSize !== undefined && waveSize !== chip.waveSize)
    throw new CompileError(
      "unsupported",
      `${chip.name} has waves of ${chip.waveSize} lanes, not ${waveSize}`,
    );
  return chip;
}

/** The chip's own name, in either family. Throws if there is no such target. */
export function targetName(choice: TargetChoice): string {
  return (resolveR600Target(choice) ?? resolveTarget(choice).chip).name;
}
