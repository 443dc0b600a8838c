/** The helpers that expressions in defs/spirv may call: what is too long, or too conditional, for one line. */
import { opInfo, type Builder, type Instr, type Op } from "@wavesmith/ir";
import { invalid } from "./errors.ts";

/** An odd polynomial within 2e-6 of the arctangent on [0, 1]; Hastings, Approximations for Digital Computers. */
const ATAN_COEFFICIENTS = [0.99997726, -0.33262347, 0.19354346, -0.11643287, 0.05265332, -0.0117212];
/** Within 7e-5 of acos(x) / sqrt(1 - x) on [0, 1]; Abramowitz and Stegun, 4.4.45. */
const ACOS_COEFFICIENTS = [1.5707288, -0.2121144, 0.074261, -0.0187293];
/** Any exponent past this takes every float to zero or infinity. */
const SATURATING_EXPONENT = 1 << 12;

/** Applies whichever of a conversion's ops gives `bits`. Between integers of one width, it does nothing. */
export function convert(
  b: Builder,
  value: Instr,
  bits: number,
  to8: Op | undefined,
  to16: Op | undefined,
  to32: Op | undefined,
  to64: Op | undefined,
): Instr {
  const op = bits === 32 ? to32 : bits === 64 ? to64 : bits === 16 ? to16 : bits === 8 ? to8 : undefined;
  if (op === undefined) throw invalid("the result has the wrong width");
  return value.bits === bits && keepsKind(op) ? value : b.alu(op, [value]);
}

function keepsKind(op: Op): boolean {
  const { sources, result } = opInfo(op);
  return sources[0].base === result!.base;
}

/** An unsigned integer of any width, as 32 bits. */
export function word(b: Builder, value: Instr): Instr {
  return value.bits === 32 ? value : b.u2u32(value);
}

/** A power of two of any width, as 32 bits. */
export function exponent(b: Builder, value: Instr): Instr {
  if (value.bits <= 32) return value.bits === 32 ? value : b.i2i32(value);
  return b.i2i32(b.imin(b.imax(value, b.int(-SATURATING_EXPONENT, 64)), b.int(SATURATING_EXPONENT, 64)));
}

export function insertField(b: Builder, base: Instr, insert: Instr, offset: Instr, count: Instr): Instr {
  const { bits } = base;
  const shifted = b.ishl(insert, offset);
  let merged: Instr;
  if (bits === 32) merged = b.bitfieldSelect(b.bfm(count, offset), shifted, base);
  else {
    const mask = b.ishl(b.inot(b.ishl(b.int(-1, bits), count)), offset);
    merged = b.ior(b.iand(mask, shifted), b.iand(b.inot(mask), base));
  }
  return unlessWhole(b, count, insert, merged);
}

export function extractUnsigned(b: Builder, base: Instr, offset: Instr, count: Instr): Instr {
  if (base.bits === 32) return unlessWhole(b, count, base, b.ubfe(base, offset, count));
  const mask = b.inot(b.ishl(b.int(-1, base.bits), count));
  return unlessWhole(b, count, base, b.iand(b.ushr(base, offset), mask));
}

export function extractSigned(b: Builder, base: Instr, offset: Instr, count: Instr): Instr {
  if (base.bits === 32) return unlessWhole(b, count, base, b.ibfe(base, offset, count));
  const spare = b.isub(b.int(base.bits), count);
  const field = b.ishr(b.ishl(base, b.isub(spare, offset)), spare);
  return b.bcsel(b.ieq(count, b.int(0)), b.int(0, base.bits), field);
}

/** The IR takes a field's size modulo the width, so a field of every bit needs a case of its own. */
function unlessWhole(b: Builder, count: Instr, whole: Instr, field: Instr): Instr {
  if (count.isConstant) return count.low < whole.bits ? field : whole;
  return b.bcsel(b.ult(count, b.int(whole.bits)), field, whole);
}

export function atan(b: Builder, x: Instr): Instr {
  const angle = quadrantAngle(b, b.fabs(x), b.float(1, x.bits));
  return withSignOf(b, angle, x);
}

export function atan2(b: Builder, y: Instr, x: Instr): Instr {
  const angle = quadrantAngle(b, b.fabs(y), b.fabs(x));
  return withSignOf(b, mirrorIfNegative(b, angle, x), y);
}

export function acos(b: Builder, x: Instr): Instr {
  const magnitude = b.fabs(x);
  const root = b.fsqrt(b.fsub(b.float(1, x.bits), magnitude));
  return mirrorIfNegative(b, b.fmul(root, polynomial(b, magnitude, ACOS_COEFFICIENTS)), x);
}

/** The angle of a point with no negative coordinate. It is 0 at the origin, and NaN if a coordinate is. */
function quadrantAngle(b: Builder, y: Instr, x: Instr): Instr {
  const { bits } = x;
  const isSteep = b.flt(x, y);
  // A minimum and a maximum would drop a NaN.
  const smaller = b.bcsel(isSteep, x, y);
  const larger = b.bcsel(isSteep, y, x);
  const isTame = x.isConstant && x.low !== 0;
  const ratio = isTame ? b.fdiv(smaller, larger) : ratioOfAnySize(b, smaller, larger);
  const octant = b.fmul(ratio, polynomial(b, b.fmul(ratio, ratio), ATAN_COEFFICIENTS));
  return b.bcsel(isSteep, b.fsub(b.float(Math.PI / 2, bits), octant), octant);
}

/** Two zeros give 0, and two infinities 1. */
function ratioOfAnySize(b: Builder, smaller: Instr, larger: Instr): Instr {
  const one = b.float(1, 32);
  // The reciprocal of a huge divisor would be flushed to zero.
  const scale = b.bcsel(b.fge(larger, b.float(2 ** 96, 32)), b.float(2 ** -32, 32), one);
  const ratio = b.fmulz(b.fmul(smaller, scale), b.frcp(b.fmul(larger, scale)));
  return b.bcsel(b.feq(smaller, b.float(Infinity, 32)), one, ratio);
}

/** The IR's own op is only an estimate for a double. */
export function inverseRoot(b: Builder, x: Instr): Instr {
  return x.bits === 64 ? b.fdiv(b.float(1, 64), b.fsqrt(x)) : b.frsq(x);
}

/** What is left of a float without its whole part, which for an infinity is zero. */
export function fractionalPart(b: Builder, x: Instr): Instr {
  const isInfinite = b.feq(b.fabs(x), b.float(Infinity, x.bits));
  return b.bcsel(isInfinite, b.float(0, x.bits), b.fsub(x, b.ftrunc(x)));
}

function mirrorIfNegative(b: Builder, angle: Instr, x: Instr): Instr {
  return b.bcsel(b.flt(x, b.float(0, x.bits)), b.fsub(b.float(Math.PI, x.bits), angle), angle);
}

function withSignOf(b: Builder, magnitude: Instr, model: Instr): Instr {
  return b.bitfieldSelect(b.int(0x7fffffff), magnitude, model);
}

/** The coefficients start with the constant one. */
function polynomial(b: Builder, x: Instr, coefficients: readonly number[]): Instr {
  let sum = b.float(coefficients[coefficients.length - 1], x.bits);
  for (let i = coefficients.length - 2; i >= 0; i--)
    sum = b.fadd(b.fmul(sum, x), b.float(coefficients[i], x.bits));
  return sum;
}

export function lane(b: Builder): Instr {
  return b.loadSubgroupInvocation();
}

/** A 64-bit mask with a bit for each lane that the subgroup has. */
export function presentLanes(b: Builder): Instr {
  return b.ushr(b.int(-1, 64), b.isub(b.int(64), b.loadSubgroupSize()));
}

export function shuffleXor(b: Builder, value: Instr, mask: Instr): Instr {
  if (mask.isConstant && mask.low < 32) return b.maskedSwizzle(value, { pattern: 0x1f | (mask.low << 10) });
  return b.shuffle(value, b.ixor(lane(b), mask));
}
