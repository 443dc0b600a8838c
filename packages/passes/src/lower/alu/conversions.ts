/** Builds every conversion from those to and from 32 bits, with no extra rounding. */
import { opInfo, type Builder, type Instr, type Op } from "@wavesmith/ir";
import { anyExtend, extend, high, join, low, negateIf, signMask, truncate } from "./words.ts";

export function expandConversion(b: Builder, op: Op, value: Instr): Instr | undefined {
  const { sources, result } = opInfo(op);
  const from = sources[0].base!;
  const to = result!.base!;
  const bits = result!.bits!;
  if (from === "bool") return fromBoolean(b, value, to === "float", bits);
  if (from === "float")
    return to === "float" ? resizeFloat(b, value, bits) : toInteger(b, value, to === "int", bits);
  return to === "float"
    ? toFloat(b, value, from === "int", bits)
    : resizeInteger(b, value, from === "int", bits);
}

function fromBoolean(b: Builder, value: Instr, toFloat: boolean, bits: number): Instr | undefined {
  if (bits === 32) return undefined;
  if (bits === 64)
    return join(b, toFloat ? b.int(0) : b.b2i32(value), toFloat ? oneOrZeroHigh(b, value) : b.int(0));
  return truncate(b, toFloat ? b.bcsel(value, b.int(b.float(1, 16).low), b.int(0)) : b.b2i32(value), bits);
}

function oneOrZeroHigh(b: Builder, condition: Instr): Instr {
  return b.bcsel(condition, b.int(b.float(1, 64).high), b.int(0));
}

function resizeInteger(b: Builder, value: Instr, signed: boolean, bits: number): Instr | undefined {
  if (value.bits === bits) return value;
  if (value.bits === 64) return truncate(b, low(b, value), bits);
  if (bits === 32 || (value.bits === 32 && bits < 32 && !signed)) return undefined;
  if (bits < value.bits) return truncate(b, anyExtend(b, value), bits);
  const word = extend(b, value, signed);
  return bits === 64 ? join(b, word, signed ? signMask(b, word) : b.int(0)) : truncate(b, word, bits);
}

function resizeFloat(b: Builder, value: Instr, bits: number): Instr | undefined {
  if (value.bits === bits) return value;
  if (value.bits === 32 || bits === 32) return undefined;
  if (bits === 64) return b.f2f64(b.f2f32(value));
  // The high word fits a float exactly, and has bits to spare below a half's last.
  return b.f2f16(b.f2f32(join(b, b.int(0), stickyHighWord(b, value))));
}

/** The high word, made odd if the low word is not zero, so that it rounds as the whole would. */
function stickyHighWord(b: Builder, value: Instr): Instr {
  return b.ior(high(b, value), b.umin(low(b, value), b.int(1)));
}

function toFloat(b: Builder, value: Instr, signed: boolean, bits: number): Instr | undefined {
  const convert = (integer: Instr, width: number): Instr =>
    b.convert(integer, signed ? "int" : "uint", "float", width);
  // An integer that a float must round is beyond the range of halves.
  if (bits === 16) return b.f2f16(convert(value, 32));
  if (value.bits < 32) return convert(extend(b, value, signed), bits);
  if (value.bits === 32) return undefined;

  b.exact = true;
  if (bits === 64) return b.ffma(convert(high(b, value), 64), b.float(2 ** 32, 64), b.u2f64(low(b, value)));
  if (signed) return b.ior(b.u2f32(b.iabs(value)), b.iand(high(b, value), b.int(1 << 31)));
  const highBits = b.iadd(b.ufindMsb(high(b, value)), b.int(1));
  const normalised = b.ishl(value, b.isub(b.int(32), highBits));
  return b.ldexp(b.u2f32(stickyHighWord(b, normalised)), highBits);
}

function toInteger(b: Builder, value: Instr, signed: boolean, bits: number): Instr | undefined {
  const base = signed ? "int" : "uint";
  if (bits < 32) return truncate(b, b.convert(value, "float", base, 32), bits);
  if (value.bits === 16) return b.convert(b.convert(b.f2f32(value), "float", base, 32), base, base, bits);
  if (bits === 32) return undefined;

  b.exact = true;
  if (signed) return negateIf(b, b.f2u64(b.fabs(value)), signMask64(b, value));
  const scaled = (float: Instr, factor: number): Instr => b.fmul(float, b.float(factor, value.bits));
  const highWord = b.f2u32(scaled(value, 2 ** -32));
  const rest = b.fadd(value, scaled(b.convert(highWord, "uint", "float", value.bits), -(2 ** 32)));
  return join(b, b.f2u32(rest), highWord);
}

function signMask64(b: Builder, float: Instr): Instr {
  const mask = signMask(b, float);
  return float.bits === 64 ? mask : join(b, mask, mask);
}
