import { CompileError } from "@wavesmith/ir";
import { findChip, type Chip } from "@wavesmith/isa";

export const DEFAULT_TARGET = "gfx1030";

export interface TargetChoice {
  /** A chip's LLVM name or an alias; `gfx1030` by default. */
  readonly target?: string;
  /** 64 by default. 32 needs GFX10 or later. */
  readonly waveSize?: 32 | 64;
}

export interface ResolvedTarget {
  readonly chip: Chip;
  readonly waveSize: 32 | 64;
}

export function resolveTarget({ target = DEFAULT_TARGET, waveSize = 64 }: TargetChoice): ResolvedTarget {
  const chip = findChip(target);
  if (!chip)
    throw new CompileError("invalid", `there is no target "${target}"; \`wavesmith targets\` lists them`);
  if (!chip.waveSizes.includes(waveSize)) {
    const sizes = chip.waveSizes.join(" or ");
    throw new CompileError("unsupported", `${chip.name} has waves of ${sizes} lanes, not ${waveSize}`);
  }
  return { chip, waveSize };
}
