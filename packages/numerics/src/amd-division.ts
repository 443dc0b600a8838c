/** The steps of AMD's exact division, and of its reduction of large angles. `bits` is 32 or 64. */
import { smallestNormal } from "./amd.ts";
import { f64HighWord } from "./bits.ts";
import { frexpExponent, fusedMultiplyAdd, ldexp } from "./float.ts";

/** The powers of two by which to scale each side, so that the division's steps neither overflow nor underflow. */
function scaling(
  denominator: number,
  numerator: number,
  bits: number,
): [denominator: number, numerator: number] {
  const step = 2 * bits;
  const isTiny = (value: number): boolean => Math.abs(value) < smallestNormal(bits);
  if (!Number.isFinite(denominator) || !Number.isFinite(numerator)) return [0, 0];
  if (frexpExponent(numerator) - frexpExponent(denominator) >= (bits === 32 ? 96 : 768)) return [step, 0];
  if (isTiny(denominator)) return [step, step];
  if (isTiny(1 / denominator)) return [-step, isTiny(numerator / denominator) ? 0 : -step];
  if (isTiny(numerator / denominator)) return [0, step];
  return isTiny(numerator / 2 ** (bits === 32 ? 23 : 53)) ? [step, step] : [0, 0];
}

/** `value`, which is the denominator or the numerator, scaled. */
export function divideScale(value: number, denominator: number, numerator: number, bits: number): number {
  if (denominator === 0 || numerator === 0) return NaN;
  return ldexp(value, scaling(denominator, numerator, bits)[value === denominator ? 0 : 1]);
}

/** Whether scaling changes the quotient. */
export function divideScaleFlag(denominator: number, numerator: number, bits: number): boolean {
  if (denominator === 0 || numerator === 0) return false;
  const [below, above] = scaling(denominator, numerator, bits);
  return below !== above;
}

/** `a * b + quotient`, rounded once. If `scaled`, a large quotient is scaled back up and a small one back down. */
export function divideMultiplyAdd(
  a: number,
  b: number,
  quotient: number,
  scaled: number,
  bits: number,
): number {
  const sum = fusedMultiplyAdd(a, b, quotient, bits);
  if (!scaled) return sum;
  const step = Math.abs(quotient) >= 1 ? 2 * bits : -2 * bits;
  const result = ldexp(sum, step);
  if (bits === 32 || step > 0) return result;

  // A double that lands halfway between two denormals has been rounded twice; the first rounding's error decides.
  const dropped = sum - ldexp(result, -step);
  const error = fusedMultiplyAdd(a, b, quotient - sum, bits);
  const isTie = Math.abs(dropped) === ldexp(Number.MIN_VALUE, -step - 1);
  return isTie && Math.sign(error) === Math.sign(dropped)
    ? result + Math.sign(dropped) * Number.MIN_VALUE
    : result;
}

/** The quotient with the right sign, or the special value that the operands call for. */
export function divideFixup(quotient: number, denominator: number, numerator: number): number {
  const isOrdinary = (value: number): boolean => value !== 0 && Number.isFinite(value);
  if (!isOrdinary(denominator) || !isOrdinary(numerator)) return numerator / denominator;
  const sign = Math.sign(numerator) * Math.sign(denominator);
  if (Number.isFinite(quotient)) return sign * Math.abs(quotient);
  return sign * (Math.abs(numerator) > Math.abs(denominator) ? Infinity : 0);
}

const FRACTION_BITS = 1201n;
let twoOverPi: bigint | undefined;

/** `2/pi` with `FRACTION_BITS` bits after the point, from Machin's formula. */
function computeTwoOverPi(): bigint {
  const one = 1n << (FRACTION_BITS + 64n);
  const arctangentOfInverse = (x: bigint): bigint => {
    let sum = 0n;
    for (let power = one / x, n = 1n; power !== 0n; power /= -x * x, n += 2n) sum += power / n;
    return sum;
  };
  const pi = 16n * arctangentOfInverse(5n) - 4n * arctangentOfInverse(239n);
  return (one << (FRACTION_BITS + 1n)) / pi;
}

/** 53 bits of `2/pi`, in their place. Those that a large angle would only turn into whole turns are skipped. */
export function twoOverPiSegment(angle: number, segment: number): number {
  twoOverPi ??= computeTwoOverPi();
  const exponent = (f64HighWord(angle) >>> 20) & 0x7ff;
  const skipped = (segment & 31) * 53 + Math.max(exponent - 1077, 0);
  const digits = BigInt.asUintN(53, twoOverPi >> (FRACTION_BITS - BigInt(skipped + 53)));
  return ldexp(Number(digits), (exponent >= 1968 ? 128 : 0) - 53 - skipped);
}
