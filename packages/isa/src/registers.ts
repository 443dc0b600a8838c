/** Register codes. They are the same on every generation; the encoder maps them to the chip's. SGPR n is n. */

export const VCC = 106;
export const VCC_HI = 107;
export const M0 = 124;
/** Reads as zero and discards writes, from GFX10. */
export const NULL = 125;
export const EXEC = 126;
export const EXEC_HI = 127;
/** The inline constant 0. See `inlineConstant` for the others. */
export const ZERO = 128;
export const FLAT_SCRATCH = 210;
/** On GFX9 and GFX10, the id of the ordered fragment wave that leaves its section next. */
export const POPS_EXITING_WAVE_ID = 239;
export const SCC = 253;
/** Stands for the instruction's `literal`. */
export const LITERAL = 255;
/** VGPR n is `VGPR0 + n`. */
export const VGPR0 = 256;
/** An optional operand or definition that is left out. */
export const OFF = 512;

export function isVgpr(code: number): boolean {
  return code >= VGPR0 && code < OFF;
}
