/** Moves values between their bit patterns and JavaScript numbers. Words are unsigned. */

const view = new DataView(new ArrayBuffer(8));

// Halves are converted by hand: a library's checked accessors made the emulator a hundred times slower on them.
/** The weight of a half's lowest bit, by its exponent field. */
const HALF_UNITS = Float64Array.from({ length: 31 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 25));
/** Half way from the largest half to the next power of two. */
const HALF_OVERFLOW = 65520;
/** Adding this to a small positive number rounds it to an integer, ties to even. */
const ROUNDER = 2 ** 52;

export function f32FromBits(bits: number): number {
  view.setUint32(0, bits);
  return view.getFloat32(0);
}

/** Rounds to nearest, ties to even. */
export function f32ToBits(value: number): number {
  view.setFloat32(0, value);
  return view.getUint32(0);
}

/** Reads the low 16 bits. */
export function f16FromBits(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 0x3ff;
  if (exponent === 31 && fraction !== 0) return NaN;
  const significand = exponent === 0 ? fraction : fraction + 0x400;
  const magnitude = exponent === 31 ? Infinity : significand * HALF_UNITS[exponent];
  return bits & 0x8000 ? -magnitude : magnitude;
}

/** Rounds to nearest, ties to even. */
export function f16ToBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const high = f64HighWord(value);
  const sign = (high >>> 16) & 0x8000;
  if (Math.abs(value) >= HALF_OVERFLOW) return sign | 0x7c00;
  const exponent = Math.max(((high >>> 20) & 0x7ff) - 1023 + 15, 1);
  const significand = Math.abs(value) / HALF_UNITS[exponent] + ROUNDER - ROUNDER;
  // The significand's leading bit, or a carry out of it, adds to the exponent field.
  return sign | (((exponent - 1) << 10) + significand);
}

export function f64FromWords(low: number, high: number): number {
  view.setUint32(0, high);
  view.setUint32(4, low);
  return view.getFloat64(0);
}

export function f64LowWord(value: number): number {
  view.setFloat64(0, value);
  return view.getUint32(4);
}

export function f64HighWord(value: number): number {
  view.setFloat64(0, value);
  return view.getUint32(0);
}

export function u64FromWords(low: number, high: number): bigint {
  view.setUint32(0, high);
  view.setUint32(4, low);
  return view.getBigUint64(0);
}

export function i64FromWords(low: number, high: number): bigint {
  return BigInt.asIntN(64, u64FromWords(low, high));
}

export function lowWord(value: bigint): number {
  return Number(BigInt.asUintN(32, value));
}

export function highWord(value: bigint): number {
  return lowWord(value >> 32n);
}

/** The low `bits` bits of a word, for 1 to 32 bits. */
export function zeroExtend(word: number, bits: number): number {
  return (word << (32 - bits)) >>> (32 - bits);
}

/** The low `bits` bits of a word as a signed number, for 1 to 32 bits. */
export function signExtend(word: number, bits: number): number {
  return (word << (32 - bits)) >> (32 - bits);
}

/** A float of 16, 32 or 64 bits. Only a 64-bit one reads `high`. */
export function floatFromWords(low: number, high: number, bits: number): number {
  if (bits === 32) return f32FromBits(low);
  return bits === 16 ? f16FromBits(low) : f64FromWords(low, high);
}

export function floatLowWord(value: number, bits: number): number {
  if (bits === 32) return f32ToBits(value);
  return bits === 16 ? f16ToBits(value) : f64LowWord(value);
}

export function floatHighWord(value: number, bits: number): number {
  return bits === 64 ? f64HighWord(value) : 0;
}

/** The nearest float of 16, 32 or 64 bits. */
export function roundFloat(value: number, bits: number): number {
  if (bits === 32) return Math.fround(value);
  return bits === 16 ? f16FromBits(f16ToBits(value)) : value;
}
