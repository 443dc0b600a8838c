/** The control-flow stack. `loops` counts whole-quad pushes too, and `pushes` only plain ones. */
import type { Chip } from "../chip.ts";

const ELEMENTS_PER_UNIT = 4;

function stackElements(chip: Chip, loops: number, pushes: number): number {
  if (loops + pushes === 0) return 0;
  const reserve = chip.stackReserve + (pushes > 0 ? chip.stackPushReserve : 0);
  return loops * chip.stackEntrySize + pushes + reserve;
}

/** The `stackSize` of `SQ_PGM_RESOURCES_*` that this depth needs. A vertex shader's is at least 1. */
export function stackSize(chip: Chip, loops: number, pushes: number): number {
  return Math.ceil(stackElements(chip, loops, pushes) / ELEMENTS_PER_UNIT);
}

/** Whether PUSH and ALU must stand in for an ALU_PUSH_BEFORE. `pushes` includes its own. */
export function isPushBeforeBroken(chip: Chip, loops: number, pushes: number): boolean {
  if (chip.features.nestedLoopPushBug) return loops > 1;
  return chip.features.stackBoundaryBug && stackElements(chip, loops, pushes) % chip.stackEntrySize <= 1;
}
