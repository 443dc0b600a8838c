/** Float ops that some targets lack: half arithmetic, the rounding of doubles, and wide-range sines. */
import { Op, opInfo, type Builder, type Instr } from "@wavesmith/ir";
import type { TargetOptions } from "../../frame/target.ts";
import { high, join } from "./words.ts";

const DOUBLE_FRACTION_BITS = 52;
const DOUBLE_EXPONENT_BITS = 11;
const DOUBLE_BIAS = 1023;
const LARGEST_HALF_BELOW_ONE = 1 - 2 ** -11;

export function expandFloat(
  b: Builder,
  op: Op,
  sources: readonly Instr[],
  target: TargetOptions,
): Instr | undefined {
  const value = sources[0];
  if (value.bits === 16 && !target.halfArithmetic) return widenHalf(b, op, sources);
  if (value.bits === 64 && !target.roundsDoubles) return roundDouble(b, op, value);
  if (target.narrowTrigRange && (op === Op.fsin_amd || op === Op.fcos_amd) && value.op !== Op.ffract) {
    return b.alu(op, [b.ffract(value)]);
  }
  return undefined;
}

/** A float has over twice a half's precision, so rounding twice does no harm, except to a fused sum. */
function widenHalf(b: Builder, op: Op, sources: readonly Instr[]): Instr {
  const bits = op === Op.ffma ? 64 : 32;
  const widened = sources.map((source) =>
    source.bits === 16 ? b.convert(source, "float", "float", bits) : source,
  );
  let result = b.alu(op, widened);
  if (opInfo(op).result!.base !== "float") return result;
  if (op === Op.ffract) {
    // Exact, lest it become an fmin, which would drop a NaN.
    b.exact = true;
    const limit = b.float(LARGEST_HALF_BELOW_ONE);
    result = b.bcsel(b.flt(limit, result), limit, result);
  }
  return b.f2f16(result);
}

function roundDouble(b: Builder, op: Op, value: Instr): Instr | undefined {
  switch (op) {
    case Op.ftrunc:
      return truncateDouble(b, value);
    case Op.ffloor:
    case Op.fceil:
    case Op.fround_even: {
      b.exact = true;
      const whole = b.ftrunc(value);
      const awayFromZero = b.fadd(whole, withSignOf(b, value, 1));
      return b.bcsel(roundsAway(b, op, value, whole), awayFromZero, whole);
    }
    default:
      return undefined;
  }
}

function roundsAway(b: Builder, op: Op, value: Instr, whole: Instr): Instr {
  if (op === Op.ffloor) return b.flt(value, whole);
  if (op === Op.fceil) return b.flt(whole, value);
  const half = b.float(0.5, 64);
  const fraction = b.fabs(b.fsub(value, whole));
  const halved = b.fmul(whole, half);
  const isOdd = b.fneu(b.ftrunc(halved), halved);
  return b.ior(b.flt(half, fraction), b.iand(b.feq(fraction, half), isOdd));
}

/** Clears the bits that weigh less than one. */
function truncateDouble(b: Builder, value: Instr): Instr {
  const biased = b.ubfe(high(b, value), b.int(DOUBLE_FRACTION_BITS - 32), b.int(DOUBLE_EXPONENT_BITS));
  const exponent = b.isub(biased, b.int(DOUBLE_BIAS));
  const wholeBits = b.ishr(
    b.int(-(2 ** DOUBLE_FRACTION_BITS), 64),
    b.imin(exponent, b.int(DOUBLE_FRACTION_BITS)),
  );
  return b.bcsel(b.ilt(exponent, b.int(0)), withSignOf(b, value, 0), b.iand(value, wholeBits));
}

/** `magnitude` must fit the high word of a double. */
function withSignOf(b: Builder, value: Instr, magnitude: number): Instr {
  const sign = b.iand(high(b, value), b.int(1 << 31));
  return join(b, b.int(0), b.ior(sign, b.int(b.float(magnitude, 64).high)));
}
