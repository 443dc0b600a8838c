/** Float operations with one rounding. Values are JavaScript numbers; `bits` is 16, 32 or 64. */
import { f16FromBits, f16ToBits, f64FromWords, f64HighWord, f64LowWord, roundFloat } from "./bits.ts";

/** Multiplying by this splits a double after a float's 24 bits and the one that rounds them (Veltkamp). */
const SPLITTER = 2 ** 28 + 1;

/** `a * b + c`, as a number that rounds correctly to `bits`. */
export function fusedMultiplyAdd(a: number, b: number, c: number, bits: number): number {
  if (bits === 64) return fusedMultiplyAdd64(a, b, c);
  const sum = a * b + c;
  // Narrowing can go two ways only at a narrower float, or midway between two, and those have nothing past the split.
  const scaled = sum * SPLITTER;
  return scaled - (scaled - sum) === sum ? sumToOdd(a * b, c) : sum;
}

function sumToOdd(product: number, c: number): number {
  const sum = product + c;
  const addend = sum - product;
  const error = product - (sum - addend) + (c - addend);
  // An inexact sum is rounded to odd, so that narrowing it cannot round twice.
  if (error === 0 || !Number.isFinite(sum)) return sum;
  return stepDouble(sum, error > 0 === sum > 0 ? 1 : -1);
}

/** The double `steps` places further from zero. */
function stepDouble(value: number, steps: 1 | -1): number {
  const low = f64LowWord(value) + steps;
  return f64FromWords(low, f64HighWord(value) + Math.floor(low / 2 ** 32));
}

function fusedMultiplyAdd64(a: number, b: number, c: number): number {
  if (!Number.isFinite(a) || !Number.isFinite(b) || a === 0 || b === 0) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const productExponent = frexpExponent(a) + frexpExponent(b) - 106;
  const addendExponent = frexpExponent(c) - 53;
  const exponent = Math.min(productExponent, addendExponent);
  const product = (significand(a) * significand(b)) << BigInt(productExponent - exponent);
  const addend = significand(c) << BigInt(addendExponent - exponent);
  return roundScaled(product + addend, exponent, 53, -1074);
}

function significand(value: number): bigint {
  return BigInt(frexpSignificand(value) * 2 ** 53);
}

/** `integer * 2^exponent`, rounded to `precision` bits of which none weighs less than `2^lowestExponent`. */
function roundScaled(integer: bigint, exponent: number, precision: number, lowestExponent: number): number {
  const magnitude = integer < 0n ? -integer : integer;
  const dropped = Math.max(magnitude.toString(2).length - precision, lowestExponent - exponent, 0);
  let kept = magnitude >> BigInt(dropped);
  const twiceRest = (magnitude - (kept << BigInt(dropped))) * 2n;
  const unit = 1n << BigInt(dropped);
  if (twiceRest > unit || (twiceRest === unit && kept & 1n)) kept++;
  const rounded = ldexp(Number(kept), exponent + dropped);
  return integer < 0n ? -rounded : rounded;
}

/** A 64-bit integer as a number that rounds correctly to `bits`. */
export function floatFromBigInt(value: bigint, bits: number): number {
  return bits === 32 ? roundScaled(value, 0, 24, 0) : Number(value);
}

/** `value * 2^exponent`, rounded once. */
export function ldexp(value: number, exponent: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const total = Math.max(Math.min(frexpExponent(value) + exponent, 1100), -1100);
  const half = total >> 1;
  return frexpSignificand(value) * powerOfTwo(half) * powerOfTwo(total - half);
}

function powerOfTwo(exponent: number): number {
  return f64FromWords(0, (exponent + 1023) << 20);
}

/** The exponent that scales the value into [0.5, 1); 0 for zero, infinity and NaN. */
export function frexpExponent(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return 0;
  const biased = (f64HighWord(value) >>> 20) & 0x7ff;
  return biased === 0 ? frexpExponent(value * 2 ** 64) - 64 : biased - 1022;
}

/** The value scaled into [0.5, 1); zero, infinity and NaN are unchanged. */
export function frexpSignificand(value: number): number {
  const exponent = frexpExponent(value);
  const half = exponent >> 1;
  return value * powerOfTwo(-half) * powerOfTwo(half - exponent);
}

export function roundEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** The smaller number; a NaN loses to a number, and -0 is below +0. */
export function minNumber(a: number, b: number): number {
  if (Number.isNaN(a)) return b;
  return Number.isNaN(b) ? a : Math.min(a, b);
}

/** The larger number; a NaN loses to a number, and +0 is above -0. */
export function maxNumber(a: number, b: number): number {
  if (Number.isNaN(a)) return b;
  return Number.isNaN(b) ? a : Math.max(a, b);
}

/** Clamps to [0, 1]; NaN becomes 0. */
export function saturate(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

/** `value - floor(value)`, kept below 1 after rounding to `bits`. */
export function fract(value: number, bits: number): number {
  const precision = bits === 64 ? 53 : bits === 32 ? 24 : 11;
  return Math.min(roundFloat(value - Math.floor(value), bits), 1 - 2 ** -precision);
}

/** Truncates towards zero and clamps to `[lowest, highest]`; NaN becomes 0. */
export function truncateInto(value: number, lowest: number, highest: number): number {
  return Number.isNaN(value) ? 0 : Math.min(Math.max(Math.trunc(value), lowest), highest) + 0;
}

export function truncateInto64(value: number, lowest: bigint, highest: bigint): bigint {
  const integer = BigInt(truncateInto(value, -(2 ** 64), 2 ** 64));
  if (integer < lowest) return lowest;
  return integer > highest ? highest : integer;
}

/** The nearest half float that is no further from zero. */
export function roundHalfTowardZero(value: number): number {
  const bits = f16ToBits(value);
  return f16FromBits(Math.abs(f16FromBits(bits)) > Math.abs(value) ? bits - 1 : bits);
}

/** The sine of an angle in turns, exact at every quarter turn. */
export function sinTurns(turns: number): number {
  if (turns === 0) return turns;
  const angle = turns - Math.round(turns);
  const folded = Math.abs(angle) > 0.25 ? Math.sign(angle) / 2 - angle : angle;
  return Math.sin(2 * Math.PI * folded);
}

export function cosTurns(turns: number): number {
  return sinTurns(0.25 - Math.abs(turns - Math.round(turns)));
}

/** By width. */
export const SMALLEST_NORMAL: Readonly<Record<number, number>> = {
  16: 2 ** -14,
  32: 2 ** -126,
  64: 2 ** -1022,
};
