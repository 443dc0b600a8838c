/** Inline constants: the values that an operand can have without a literal. */
import { Generation } from "./generated/chips.ts";
import { ZERO } from "./registers.ts";

const LAST_POSITIVE = ZERO + 64;
const LAST_NEGATIVE = LAST_POSITIVE + 16;
export const FIRST_FLOAT = 240;
export const INVERSE_TWO_PI = 248;

// 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1/(2 pi).
const HALVES = [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118];
const FLOATS = [
  0x3f000000, 0xbf000000, 0x3f800000, 0xbf800000, 0x40000000, 0xc0000000, 0x40800000, 0xc0800000, 0x3e22f983,
];
const SIGNED_FLOATS = Int32Array.from(FLOATS);
const DOUBLE_HIGH_WORDS = [
  0x3fe00000, 0xbfe00000, 0x3ff00000, 0xbff00000, 0x40000000, 0xc0000000, 0x40100000, 0xc0100000, 0x3fc45f30,
];
const INVERSE_TWO_PI_LOW_WORD = 0x6dc9c882;

/**
 * The code of the inline constant with these bits, if there is one. `high` is the top word of a 64-bit value.
 * The 16-bit floats suit only float operands: a 16-bit integer operand reads the low half of the 32-bit float.
 */
export function inlineConstant(
  generation: Generation,
  width: number,
  low: number,
  high = 0,
): number | undefined {
  const integer = width === 16 ? (low << 16) >> 16 : low | 0;
  if (integer >= -16 && integer <= 64 && (width < 64 || (high | 0) === integer >> 31))
    return integer >= 0 ? ZERO + integer : LAST_POSITIVE - integer;

  let index: number;
  if (width === 16) index = HALVES.indexOf(low & 0xffff);
  else index = width === 32 ? floatIndex(low | 0) : DOUBLE_HIGH_WORDS.indexOf(high >>> 0);
  const code = FIRST_FLOAT + index;
  if (index < 0 || (code === INVERSE_TWO_PI && generation < Generation.gfx8)) return undefined;
  return width < 64 || inlineConstantLow(code, 64) === low >>> 0 ? code : undefined;
}

/** Signed words compare as small integers, which is far quicker than a search among doubles. */
function floatIndex(word: number): number {
  for (let i = 0; i < SIGNED_FLOATS.length; i++) if (SIGNED_FLOATS[i] === word) return i;
  return -1;
}

export function isInlineConstant(code: number): boolean {
  return (code >= ZERO && code <= LAST_NEGATIVE) || (code >= FIRST_FLOAT && code <= INVERSE_TWO_PI);
}

/** The bits of an inline constant read at `width` 16, 32 or 64, as an unsigned number; at 64, the low word. */
export function inlineConstantLow(code: number, width: number): number {
  if (code < FIRST_FLOAT) {
    const integer = code <= LAST_POSITIVE ? code - ZERO : LAST_POSITIVE - code;
    return width === 16 ? integer & 0xffff : integer >>> 0;
  }
  if (width === 64) return code === INVERSE_TWO_PI ? INVERSE_TWO_PI_LOW_WORD : 0;
  return (width === 16 ? HALVES : FLOATS)[code - FIRST_FLOAT];
}

/** The top word of an inline constant read at 64 bits. */
export function inlineConstantHigh(code: number): number {
  if (code >= FIRST_FLOAT) return DOUBLE_HIGH_WORDS[code - FIRST_FLOAT];
  return code > LAST_POSITIVE ? 0xffffffff : 0;
}
