/** Bit patterns to test with, as bigints. */
import { evaluateAlu, opInfo, type Op } from "@wavesmith/ir";
import {
  floatFromWords,
  floatHighWord,
  floatLowWord,
  highWord,
  lowWord,
  u64FromWords,
} from "@wavesmith/numerics";
import type { Random } from "../../../../test/random/random.ts";

export const floatBits = (value: number, bits: number) =>
  u64FromWords(floatLowWord(value, bits), floatHighWord(value, bits));

export const floatOf = (pattern: bigint, bits: number) =>
  floatFromWords(lowWord(pattern), highWord(pattern), bits);

export function edgeIntegers(bits: number): bigint[] {
  const top = 1n << BigInt(bits - 1);
  const half = 1n << BigInt(bits >> 1);
  // The last two lie just past a tie when they are rounded to a float and to a double.
  const edges = [
    0n,
    1n,
    2n,
    3n,
    7n,
    31n,
    32n,
    33n,
    -1n,
    -2n,
    -7n,
    top,
    top - 1n,
    top + 1n,
    half,
    half - 1n,
    half + 1n,
  ];
  edges.push(top + (top >> 24n) + 1n, top + (top >> 53n) + 1n);
  return [...new Set(edges.map((value) => BigInt.asUintN(bits, value)))];
}

export function edgeFloats(bits: number): bigint[] {
  const magnitudes = [
    0,
    2 ** -24,
    0.5,
    0.5 - 2 ** -54,
    1,
    1.5,
    2.5,
    65520,
    2 ** 31,
    2 ** 32,
    2 ** 52 - 0.5,
    Infinity,
  ];
  // Rounding this to a float first would turn it into a tie between two halves.
  magnitudes.push(1 + 2 ** -11 + 2 ** -40);
  return [...magnitudes.flatMap((value) => [value, -value]), NaN]
    .map((value) => floatBits(value, bits))
    .concat(1n);
}

/** Of any length, so that small values are as likely as large ones. */
export function randomInteger(random: Random, bits: number): bigint {
  const value =
    BigInt.asUintN(bits, u64FromWords(random.word(), random.word())) >> BigInt(random.below(bits));
  return BigInt.asUintN(bits, random.below(4) === 0 ? -value : value);
}

export function randomFloat(random: Random, bits: number, exponents = bits === 16 ? 15 : 66): bigint {
  const significand = (random.word() + random.word() / 2 ** 32) / 2 ** 31 - 1;
  return floatBits(significand * 2 ** (random.below(2 * exponents) - exponents), bits);
}

const words = new Uint32Array(16);

/** `width` is the op's shared width, and `bits` that of its result. */
export function evaluate(op: Op, width: number, sources: readonly bigint[]): bigint {
  sources.forEach((source, i) => {
    words[2 * i] = lowWord(source);
    words[2 * i + 1] = highWord(source);
  });
  evaluateAlu(op, width, words);
  return BigInt.asUintN(opInfo(op).result!.bits ?? width, u64FromWords(words[0], words[1]));
}
