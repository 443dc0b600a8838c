/** Computes 64-bit integer ops on pairs of words. Sums and shifts stay whole. */
import { Op, type Builder, type Instr } from "@wavesmith/ir";
import { high, join, low, negateIf, signMask } from "./words.ts";

export function splitInteger(b: Builder, op: Op, sources: readonly Instr[]): Instr | undefined {
  const [x, y] = sources;
  switch (op) {
    case Op.iand:
    case Op.ior:
    case Op.ixor:
      return join(b, b.alu(op, [low(b, x), low(b, y)]), b.alu(op, [high(b, x), high(b, y)]));
    case Op.inot:
      return join(b, b.inot(low(b, x)), b.inot(high(b, x)));
    case Op.bcsel:
      return join(b, b.bcsel(x, low(b, y), low(b, sources[2])), b.bcsel(x, high(b, y), high(b, sources[2])));
    case Op.ishl:
    case Op.ishr:
    case Op.ushr:
      return y.isConstant && y.low & 32 ? shiftPastWord(b, op, x, b.int(y.low & 31)) : undefined;

    case Op.isub:
      return subtract(b, x, y);
    case Op.ineg:
      return subtract(b, b.int(0, 64), x);
    case Op.iabs:
      return negateIf(b, x, signMask(b, x));
    case Op.uadd_carry:
      return b.b2i64(b.ult(b.iadd(x, y), x));
    case Op.usub_borrow:
      return b.b2i64(b.ult(x, y));
    case Op.imul:
      return multiply(b, x, y);
    case Op.umul_high:
      return multiplyHigh(b, x, y);
    case Op.imul_high:
      // Read as unsigned, a negative factor is 2^64 too large, which adds the other factor to the high half.
      return subtract(b, multiplyHigh(b, x, y), b.iadd(b.iand(signMask(b, x), y), b.iand(signMask(b, y), x)));

    case Op.ieq:
      return b.iand(b.ieq(low(b, x), low(b, y)), b.ieq(high(b, x), high(b, y)));
    case Op.ine:
      return b.ior(b.ine(low(b, x), low(b, y)), b.ine(high(b, x), high(b, y)));
    case Op.ilt:
    case Op.ult:
      return compare(b, op, Op.ult, x, y);
    case Op.ige:
    case Op.uge:
      return compare(b, op, Op.uge, x, y);
    case Op.imin:
      return b.bcsel(b.ilt(x, y), x, y);
    case Op.imax:
      return b.bcsel(b.ilt(x, y), y, x);
    case Op.umin:
      return b.bcsel(b.ult(x, y), x, y);
    case Op.umax:
      return b.bcsel(b.ult(x, y), y, x);

    case Op.bitfield_reverse:
      return join(b, b.bitfieldReverse(high(b, x)), b.bitfieldReverse(low(b, x)));
    case Op.bit_count:
      return b.iadd(b.bitCount(low(b, x)), b.bitCount(high(b, x)));
    // Setting bit 5 moves a position into the high word, and leaves -1 as it is.
    case Op.find_lsb:
      return b.umin(b.findLsb(low(b, x)), b.ior(b.findLsb(high(b, x)), b.int(32)));
    case Op.ufind_msb:
      return b.imax(b.ufindMsb(low(b, x)), b.ior(b.ufindMsb(high(b, x)), b.int(32)));
    case Op.ifind_msb:
      return b.ufindMsb(b.ixor(x, signMask(b, x)));
    default:
      return undefined;
  }
}

function shiftPastWord(b: Builder, op: Op, value: Instr, rest: Instr): Instr {
  if (op === Op.ishl) return join(b, b.int(0), b.ishl(low(b, value), rest));
  const word = high(b, value);
  return join(b, b.alu(op, [word, rest]), op === Op.ishr ? signMask(b, word) : b.int(0));
}

function subtract(b: Builder, x: Instr, y: Instr): Instr {
  const borrow = b.usubBorrow(low(b, x), low(b, y));
  return join(b, b.isub(low(b, x), low(b, y)), b.isub(b.isub(high(b, x), high(b, y)), borrow));
}

/** The high words decide, unless they are equal. */
function compare(b: Builder, highOp: Op, lowOp: Op, x: Instr, y: Instr): Instr {
  const byHigh = b.alu(highOp, [high(b, x), high(b, y)]);
  if (y.isConstant && y.low === 0) return byHigh;
  return b.bcsel(b.ieq(high(b, x), high(b, y)), b.alu(lowOp, [low(b, x), low(b, y)]), byHigh);
}

function multiply(b: Builder, x: Instr, y: Instr): Instr {
  const xLow = low(b, x);
  const yLow = low(b, y);
  if (isSignExtended(x) && isSignExtended(y)) return join(b, b.imul(xLow, yLow), b.imulHigh(xLow, yLow));
  const crossed = b.iadd(b.imul(xLow, high(b, y)), b.imul(high(b, x), yLow));
  return join(b, b.imul(xLow, yLow), b.iadd(b.umulHigh(xLow, yLow), crossed));
}

function isSignExtended(value: Instr): boolean {
  if (value.isConstant) return (value.high | 0) === value.low >> 31;
  if (value.op !== Op.pack_64_2x32_split) return false;
  const [lowWord, { op, sources }] = value.sources;
  return op === Op.ishr && sources[0] === lowWord && sources[1].isConstant && sources[1].low === 31;
}

/** Long multiplication. A product of two words leaves room to add a third. */
function multiplyHigh(b: Builder, x: Instr, y: Instr): Instr {
  const productPlus = (left: Instr, right: Instr, addend: Instr): Instr =>
    b.iadd(join(b, b.imul(left, right), b.umulHigh(left, right)), b.u2u64(addend));
  const firstRow = productPlus(high(b, x), low(b, y), b.umulHigh(low(b, x), low(b, y)));
  const middle = productPlus(low(b, x), high(b, y), low(b, firstRow));
  const top = productPlus(high(b, x), high(b, y), high(b, firstRow));
  return b.iadd(top, b.u2u64(high(b, middle)));
}
