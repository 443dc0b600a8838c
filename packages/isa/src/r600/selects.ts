/** What the select of an ALU source stands for. */
import { Select } from "../generated/r600-vocabulary.ts";
import type { Chip } from "./chip.ts";

export const GPR_COUNT = 128;
export const CONSTANTS_PER_LINE = 16;
export const CONSTANTS_PER_LOCK = 2 * CONSTANTS_PER_LINE;
export const PARAMETER_COUNT = 32;

/** The select of each lock's first constant. */
export const LOCK_SELECTS: readonly Select[] = [Select.Lock0, Select.Lock1, Select.Lock2, Select.Lock3];

/** The words that need no literal. */
export const INLINE_CONSTANTS: ReadonlyMap<Select, number> = new Map([
  [Select.Zero, 0],
  [Select.One, 0x3f800000],
  [Select.IntegerOne, 1],
  [Select.IntegerMinusOne, 0xffffffff],
  [Select.Half, 0x3f000000],
]);

/** The select that reads as this word, or `Select.Literal`. */
export function selectOfWord(word: number): Select {
  for (const [select, value] of INLINE_CONSTANTS) if (value === word >>> 0) return select;
  return Select.Literal;
}

export function isGpr(select: number): boolean {
  return select < GPR_COUNT;
}

/** Which lock a select reads, or -1. */
export function lockOf(chip: Chip, select: number): number {
  for (let lock = 0; lock < chip.constantLocks; lock++) {
    if (select >= LOCK_SELECTS[lock] && select < LOCK_SELECTS[lock] + CONSTANTS_PER_LOCK) return lock;
  }
  return -1;
}

export function isConstantFile(chip: Chip, select: number): boolean {
  return chip.features.constantFile && select > Select.PreviousScalar;
}

export function isParameter(chip: Chip, select: number): boolean {
  return (
    chip.features.interpolation && select >= Select.Parameter && select < Select.Parameter + PARAMETER_COUNT
  );
}
