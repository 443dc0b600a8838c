/** Exact integer division and remainder, at 32 and 64 bits. */
import { Op, type Builder, type Instr } from "@wavesmith/ir";
import { divideSignedByConstant, divideUnsignedByConstant } from "./constant-division.ts";
import { negateIf, signMask } from "./words.ts";

/**
 * Scales a float reciprocal down by several times the error of the steps that make it: a conversion,
 * an frcp that may be an ulp off, and a product. So the estimate is never too large.
 */
const UNDERESTIMATE = 1 - 2 ** -20;

/** Undefined if the op is no division. */
export function expandDivision(b: Builder, op: Op, sources: readonly Instr[]): Instr | undefined {
  if (sources.length !== 2) return undefined;
  const dividend = sources[0];
  const divisor = sources[1];
  switch (op) {
    case Op.udiv:
      if (divisor.isConstant) return divideUnsignedByConstant(b, dividend, divisor);
      return divideUnsigned(b, dividend, divisor, "quotient");
    case Op.umod:
      if (isPowerOfTwo(b, divisor)) return lowBits(b, dividend, divisor);
      if (divisor.isConstant) return b.isub(dividend, b.imul(b.udiv(dividend, divisor), divisor));
      return divideUnsigned(b, dividend, divisor, "remainder");
    case Op.idiv: {
      if (divisor.isConstant) return divideSignedByConstant(b, dividend, divisor);
      const magnitude = b.udiv(b.iabs(dividend), b.iabs(divisor));
      return negateIf(b, magnitude, signMask(b, b.ixor(dividend, divisor)));
    }
    case Op.irem:
      if (divisor.isConstant) return b.isub(dividend, b.imul(b.idiv(dividend, divisor), divisor));
      return negateIf(b, b.umod(b.iabs(dividend), b.iabs(divisor)), signMask(b, dividend));
    case Op.imod:
      return floorRemainder(b, dividend, divisor);
    default:
      return undefined;
  }
}

function isPowerOfTwo(b: Builder, value: Instr): boolean {
  return value.isConstant && b.bitCount(value).low === 1;
}

function lowBits(b: Builder, value: Instr, powerOfTwo: Instr): Instr {
  return b.iand(value, b.isub(powerOfTwo, b.int(1, value.bits)));
}

function floorRemainder(b: Builder, dividend: Instr, divisor: Instr): Instr {
  const isPositive = divisor.isConstant && divisor.signedValue > 0;
  if (isPositive && isPowerOfTwo(b, divisor)) return lowBits(b, dividend, divisor);
  const zero = b.int(0, dividend.bits);
  const remainder = b.irem(dividend, divisor);
  const hasWrongSign = isPositive
    ? b.ilt(remainder, zero)
    : b.iand(b.ine(remainder, zero), b.ilt(b.ixor(remainder, divisor), zero));
  return b.bcsel(hasWrongSign, b.iadd(remainder, divisor), remainder);
}

/** A product with the divisor's inverse falls short of the quotient by at most two, which two steps make up. */
function divideUnsigned(
  b: Builder,
  dividend: Instr,
  divisor: Instr,
  wanted: "quotient" | "remainder",
): Instr {
  let quotient = b.umulHigh(dividend, inverseOf(b, divisor));
  let remainder = b.isub(dividend, b.imul(quotient, divisor));
  for (let step = 0; step < 2; step++) {
    const fitsAgain = b.uge(remainder, divisor);
    if (wanted === "quotient")
      quotient = b.iadd(quotient, b.convert(fitsAgain, "bool", "uint", divisor.bits));
    remainder = b.bcsel(fitsAgain, b.isub(remainder, divisor), remainder);
  }
  return wanted === "quotient" ? quotient : remainder;
}

/**
 * A little less than 2^bits / divisor. The float estimate has 19 good bits; each Newton step doubles them
 * and stays below the true value, so that the wrapping product is the estimate's shortfall.
 */
function inverseOf(b: Builder, divisor: Instr): Instr {
  const { bits } = divisor;
  const estimate = b.fmul(b.frcp(b.u2f32(divisor)), b.float(2 ** bits * UNDERESTIMATE));
  let inverse = b.convert(estimate, "float", "uint", bits);
  const negated = b.ineg(divisor);
  for (let goodBits = 19; goodBits < bits; goodBits *= 2) {
    inverse = b.iadd(inverse, b.umulHigh(inverse, b.imul(negated, inverse)));
  }
  return inverse;
}
