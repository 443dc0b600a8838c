/** Division by a constant as a multiplication by its scaled inverse (Granlund and Montgomery, 1994). */
import type { Builder, Instr } from "@wavesmith/ir";
import { signMask } from "./words.ts";

/** `n / d` is `(n * multiplier) >> (bits + shift)`. */
interface Inverse {
  readonly multiplier: bigint;
  readonly shift: number;
}

export function divideUnsignedByConstant(b: Builder, dividend: Instr, constant: Instr): Instr {
  const { bits } = dividend;
  const divisor = valueOf(constant);
  if (divisor === 0n) return b.int(0, bits);
  const twos = b.findLsb(constant).low;
  if (divisor === 1n << BigInt(twos)) return b.ushr(dividend, b.int(twos));

  const scale = (value: Instr, { multiplier, shift }: Inverse): Instr =>
    b.ushr(b.umulHigh(value, constantOf(b, multiplier, bits)), b.int(shift));
  const inverse = findInverse(divisor, bits, bits);
  if (inverse.multiplier >> BigInt(bits) === 0n) return scale(dividend, inverse);
  // Dividing by the factors of two first leaves a narrower dividend, for which a multiplier does fit.
  if (twos > 0)
    return scale(b.ushr(dividend, b.int(twos)), findInverse(divisor >> BigInt(twos), bits, bits - twos));

  // The multiplier's extra bit adds the dividend once more; halving first keeps that sum from overflowing.
  const product = b.umulHigh(dividend, constantOf(b, inverse.multiplier, bits));
  const halfSum = b.iadd(b.ushr(b.isub(dividend, product), b.int(1)), product);
  return b.ushr(halfSum, b.int(inverse.shift - 1));
}

export function divideSignedByConstant(b: Builder, dividend: Instr, constant: Instr): Instr {
  const quotient = divideByMagnitude(b, dividend, b.iabs(constant));
  return constant.signedValue < 0 ? b.ineg(quotient) : quotient;
}

function divideByMagnitude(b: Builder, dividend: Instr, magnitude: Instr): Instr {
  const { bits } = dividend;
  const divisor = valueOf(magnitude);
  if (divisor <= 1n) return dividend;
  const twos = b.findLsb(magnitude).low;
  if (divisor === 1n << BigInt(twos)) {
    const towardsZero = b.ushr(signMask(b, dividend), b.int(bits - twos));
    return b.ishr(b.iadd(dividend, towardsZero), b.int(twos));
  }
  const { multiplier, shift } = findInverse(divisor, bits, bits - 1);
  const product = b.imulHigh(dividend, constantOf(b, multiplier, bits));
  // A multiplier with its top bit set reads as 2^bits too small.
  const scaled = multiplier >> BigInt(bits - 1) ? b.iadd(product, dividend) : product;
  return b.isub(b.ishr(scaled, b.int(shift)), signMask(b, dividend));
}

/** The least shift at which rounding the inverse up cannot change the quotient of any dividend up to 2^dividendBits. */
function findInverse(divisor: bigint, bits: number, dividendBits: number): Inverse {
  for (let shift = 0; ; shift++) {
    const scale = 1n << BigInt(bits + shift);
    const multiplier = scale / divisor + 1n;
    const excess = multiplier * divisor - scale;
    if (excess << BigInt(dividendBits) <= scale) return { multiplier, shift };
  }
}

function valueOf(constant: Instr): bigint {
  return (BigInt(constant.high) << 32n) | BigInt(constant.low);
}

function constantOf(b: Builder, value: bigint, bits: number): Instr {
  return b.shader.constant(bits, Number(BigInt.asUintN(32, value)), Number(BigInt.asUintN(32, value >> 32n)));
}
