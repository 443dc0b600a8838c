/** Integer operations that JavaScript lacks. Arguments are 32-bit words unless they are bigints. */
import { highWord, lowWord, signExtend, zeroExtend } from "./bits.ts";

export function mulHighUnsigned(a: number, b: number): number {
  // The product is off by less than 2^12 as a double, so subtracting its exact low word and rounding is exact.
  const low = Math.imul(a, b) >>> 0;
  return Math.round(((a >>> 0) * (b >>> 0) - low) / 2 ** 32);
}

export function mulHighSigned(a: number, b: number): number {
  const low = Math.imul(a, b) >>> 0;
  return Math.round(((a | 0) * (b | 0) - low) / 2 ** 32) | 0;
}

export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function reverseBits(word: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((word >>> bit) & 1);
  return reversed >>> 0;
}

/** The position of the lowest set bit, or -1. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The position of the highest set bit, or -1. */
export function highestBit(word: number): number {
  return 31 - Math.clz32(word);
}

export function bitCount64(value: bigint): number {
  return bitCount(lowWord(value)) + bitCount(highWord(value));
}

export function reverseBits64(value: bigint): bigint {
  return (BigInt(reverseBits(lowWord(value))) << 32n) | BigInt(reverseBits(highWord(value)));
}

export function lowestBit64(value: bigint): number {
  return highestBit64(value & -value);
}

export function highestBit64(value: bigint): number {
  const high = highWord(value);
  return high === 0 ? highestBit(lowWord(value)) : 32 + highestBit(high);
}

/** `width` bits from `offset`, for a width of 0 to 32. Bits past the top read as zero. */
export function extractUnsigned(word: number, offset: number, width: number): number {
  return width === 0 ? 0 : zeroExtend(word >>> offset, width);
}

/** `width` bits from `offset`, sign-extended. Bits past the top repeat the sign. */
export function extractSigned(word: number, offset: number, width: number): number {
  return width === 0 ? 0 : signExtend(word >> offset, width);
}

/** The remainder with the sign of the divisor, which must not be zero. */
export function floorModulo(a: number, b: number): number {
  return ((a % b) + b) % b;
}

export function floorModulo64(a: bigint, b: bigint): bigint {
  return ((a % b) + b) % b;
}
