/** What the kernels that are generated from the opcode tables are built on. */
import { SMALLEST_NORMAL } from "@wavesmith/numerics";
import type { Rows } from "../rows.ts";

/** Applies an opcode's meaning to rows, in every lane, whether it is active or not. */
export type Kernel = (rows: Rows, sources: readonly number[], result: number) => void;

/** What an access leaves in a word of memory. Its parameters are unsigned. */
export type Update = (old: number, a: number, b: number) => number;

const QUIET_NAN = 0x7fc00000;

/** Float arithmetic neither reads nor gives denormals. */
export function flush(value: number): number {
  return Math.abs(value) < SMALLEST_NORMAL[32] ? value * 0 : value;
}

/** JavaScript leaves a NaN's bits open. */
export function storeFloat(rows: Rows, index: number, value: number): void {
  if (Number.isNaN(value)) rows.i32[index] = QUIET_NAN;
  else rows.f32[index] = flush(Math.fround(value));
}
