/** What particular AMD instructions compute. The meanings in defs/amd/opcodes/ call these. */
import { f16FromBits, f16ToBits, f32FromBits, highWord, lowWord, roundFloat, u64FromWords } from "./bits.ts";
import { maxNumber, minNumber, roundEven, roundHalfTowardZero, saturate, truncateInto } from "./float.ts";
import { extractSigned, extractUnsigned, highestBit64 } from "./integer.ts";

export function leadingZerosOrNone(word: number): number {
  return word === 0 ? -1 : Math.clz32(word);
}

export function leadingZerosOrNone64(value: bigint): number {
  return value === 0n ? -1 : 63 - highestBit64(value);
}

export function doubleEachBit(word: number): bigint {
  let doubled = 0n;
  for (let bit = 31; bit >= 0; bit--) doubled = (doubled << 2n) | ((word >>> bit) & 1 ? 3n : 0n);
  return doubled;
}

/** Fills each group of four bits that has any set. */
export function wholeQuads(mask: number): number {
  return Math.imul((mask | (mask >>> 1) | (mask >>> 2) | (mask >>> 3)) & 0x11111111, 15) >>> 0;
}

export function wholeQuads64(mask: bigint): bigint {
  return u64FromWords(wholeQuads(lowWord(mask)), wholeQuads(highWord(mask)));
}

/** One bit for each group of four, set if any of them is. */
export function quadMask(mask: number): number {
  let quads = 0;
  for (let quad = 0; quad < 8; quad++) quads |= (mask >>> (4 * quad)) & 15 ? 1 << quad : 0;
  return quads;
}

export function quadMask64(mask: bigint): bigint {
  return BigInt(quadMask(lowWord(mask)) | (quadMask(highWord(mask)) << 8));
}

/** The low word of `high:low` shifted right by 0 to 31 bits. */
export function funnelShiftRight(high: number, low: number, count: number): number {
  return (count === 0 ? low : (low >>> count) | (high << (32 - count))) >>> 0;
}

export function insertByte(word: number, position: number, byte: number): number {
  const shift = (position & 3) * 8;
  return ((word & ~(0xff << shift)) | (byte << shift)) >>> 0;
}

/** Each selector byte picks a byte of `high:low` (0 to 7), the sign of a half (8 to 11), zero (12) or ones. */
export function permuteBytes(high: number, low: number, selectors: number): number {
  let result = 0;
  for (let position = 0; position < 4; position++) {
    const selector = extractUnsigned(selectors, 8 * position, 8);
    let byte = selector === 12 ? 0 : 0xff;
    if (selector < 8) byte = extractUnsigned(selector < 4 ? low : high, 8 * (selector & 3), 8);
    else if (selector < 12) byte &= extractSigned(selector < 10 ? low : high, selector & 1 ? 31 : 15, 1);
    result = insertByte(result, position, byte);
  }
  return result;
}

export function averageBytes(a: number, b: number, rounding: number): number {
  let result = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const sum = extractUnsigned(a, shift, 8) + extractUnsigned(b, shift, 8) + ((rounding >>> shift) & 1);
    result |= (sum >> 1) << shift;
  }
  return result >>> 0;
}

/** The sum of the absolute differences between unsigned parts of `width` bits. */
export function sumOfDifferences(a: number, b: number, width: number): number {
  let sum = 0;
  for (let shift = 0; shift < 32; shift += width)
    sum += Math.abs(extractUnsigned(a, shift, width) - extractUnsigned(b, shift, width));
  return sum;
}

/** The sum of the absolute differences between bytes, skipping those where `reference` is zero. */
export function maskedSumOfDifferences(a: number, reference: number): number {
  let sum = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const byte = extractUnsigned(reference, shift, 8);
    if (byte !== 0) sum += Math.abs(extractUnsigned(a, shift, 8) - byte);
  }
  return sum;
}

/** The dot product of parts of `width` bits. Bits 0 and 1 of `signs` say that those of `a` and `b` are signed. */
export function dotIntegers(a: number, b: number, width: number, signs: number): number {
  const partOfA = signs & 1 ? extractSigned : extractUnsigned;
  const partOfB = signs & 2 ? extractSigned : extractUnsigned;
  let sum = 0;
  for (let shift = 0; shift < 32; shift += width) sum += partOfA(a, shift, width) * partOfB(b, shift, width);
  return sum;
}

export function dotSigned(a: number, b: number, width: number): number {
  return dotIntegers(a, b, width, 3);
}

export function dotUnsigned(a: number, b: number, width: number): number {
  return dotIntegers(a, b, width, 0);
}

export function dotHalfFloats(a: number, b: number): number {
  return f16FromBits(a) * f16FromBits(b) + f16FromBits(a >>> 16) * f16FromBits(b >>> 16);
}

export function dotBfloats(a: number, b: number): number {
  return (
    f32FromBits(a << 16) * f32FromBits(b << 16) + f32FromBits(a & 0xffff0000) * f32FromBits(b & 0xffff0000)
  );
}

export function packHalves(low: number, high: number): number {
  return ((low & 0xffff) | (high << 16)) >>> 0;
}

export function packHalvesTowardZero(low: number, high: number): number {
  return packHalves(f16ToBits(roundHalfTowardZero(low)), f16ToBits(roundHalfTowardZero(high)));
}

export function packSaturated(low: number, high: number, lowest: number, highest: number): number {
  return packHalves(truncateInto(low, lowest, highest), truncateInto(high, lowest, highest));
}

export function toSnorm16(value: number): number {
  return truncateInto(roundEven(value * 0x7fff), -0x7fff, 0x7fff);
}

export function toUnorm16(value: number): number {
  return roundEven(saturate(value) * 0xffff);
}

export function smallestNormal(bits: number): number {
  if (bits === 32) return 2 ** -126;
  return bits === 16 ? 2 ** -14 : 2 ** -1022;
}

/** One bit, from 0: signalling and quiet NaN; negative infinity, normal, denormal and zero; then their mirror. */
export function floatClass(value: number, bits: number): number {
  // A JavaScript number does not keep the difference between NaNs, so every one counts as quiet.
  if (Number.isNaN(value)) return 1 << 1;
  const magnitude = Math.abs(value);
  const rank =
    Number(magnitude > 0) + Number(magnitude >= smallestNormal(bits)) + Number(magnitude === Infinity);
  return 1 << (value < 0 || Object.is(value, -0) ? 5 - rank : 6 + rank);
}

export function clampToFinite(value: number, bits: number): number {
  const largest = bits === 64 ? Number.MAX_VALUE : f32FromBits(0x7f7fffff);
  return Math.min(Math.max(value, -largest), largest);
}

/** A product in which zero times anything, even infinity or NaN, is zero. */
export function legacyMultiply(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b;
}

/** `a * b + c` with the product rounded too, and every denormal flushed. */
export function unfusedMultiplyAdd(a: number, b: number, c: number, bits: number): number {
  const product = roundAndFlush(roundAndFlush(a, bits) * roundAndFlush(b, bits), bits);
  return roundAndFlush(product + roundAndFlush(c, bits), bits);
}

function roundAndFlush(value: number, bits: number): number {
  const rounded = roundFloat(value, bits);
  return Math.abs(rounded) < smallestNormal(bits) ? rounded * 0 : rounded;
}

/** The middle value, or the smallest number if any is NaN. */
export function medianNumber(a: number, b: number, c: number): number {
  if (Number.isNaN(a) || Number.isNaN(b) || Number.isNaN(c)) return minNumber(minNumber(a, b), c);
  return maxNumber(minNumber(a, b), minNumber(maxNumber(a, b), c));
}

/** 0 to 5, for +x, -x, +y, -y, +z and -z. Ties go to the later axis. */
export function cubeFaceIndex(x: number, y: number, z: number): number {
  if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) return z < 0 ? 5 : 4;
  if (Math.abs(y) >= Math.abs(x)) return y < 0 ? 3 : 2;
  return x < 0 ? 1 : 0;
}

export function cubeFaceS(x: number, y: number, z: number): number {
  return [-z, z, x, x, x, -x][cubeFaceIndex(x, y, z)];
}

export function cubeFaceT(x: number, y: number, z: number): number {
  return [-y, -y, z, -z, -y, -y][cubeFaceIndex(x, y, z)];
}

export function cubeMajorAxis(x: number, y: number, z: number): number {
  return [x, y, z][cubeFaceIndex(x, y, z) >> 1];
}
