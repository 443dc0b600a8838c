/** Makes an approximate instruction as wrong as the manuals let it be. */
import { frexpExponent, ldexp } from "@wavesmith/numerics";

const PRECISIONS = { 32: 24, 64: 53 };

/**
 * The float furthest from `value`, the true result for `source`, that is within `ulps` of it: larger in magnitude if
 * they are positive. Results that are powers of two stay exact, and so do the logarithms of those.
 */
export function withError(value: number, source: number, ulps: number, bits: 32 | 64): number {
  if (ulps === 0 || value === 0 || !Number.isFinite(value)) return value;
  if (isPowerOfTwo(value) || (isPowerOfTwo(source) && Number.isInteger(value))) return value;
  const lastPlace = frexpExponent(value) - PRECISIONS[bits];
  const units = ldexp(Math.abs(value), -lastPlace);
  const furthest = (ulps > 0 ? Math.floor(units) : Math.ceil(units)) + ulps;
  return Math.sign(value) * ldexp(furthest, lastPlace);
}

function isPowerOfTwo(value: number): boolean {
  return Math.abs(value) === ldexp(1, frexpExponent(value) - 1);
}
