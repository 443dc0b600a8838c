/** Turns byte offsets into the element numbers that fetches, RATs and the address register take. */
import { matching, Op, type Instr, type Shader } from "@wavesmith/ir";
import { AluOp } from "@wavesmith/isa/r600";
import { literal, type Operand } from "../machine/operand.ts";
import type { Context } from "./context.ts";

export const WORD_SHIFT = 2;
export const VECTOR_SHIFT = 4;

/** How many instructions back an offset is looked at. */
const DEPTH = 6;

/** How many of an offset's low bits are known, up to those of a vector. Those of a word always are. */
export function knownLowBits(shader: Shader, offset: Instr): number {
  return Math.max(lowBits(shader, offset, DEPTH).count, WORD_SHIFT);
}

function lowBits(shader: Shader, value: Instr, depth: number): { count: number; bits: number } {
  if (value.isConstant) return { count: VECTOR_SHIFT, bits: value.low };
  const [first, second] = value.sources;
  if (depth > 0 && value.op === Op.iadd) {
    const [left, right] = [lowBits(shader, first, depth - 1), lowBits(shader, second, depth - 1)];
    return { count: Math.min(left.count, right.count), bits: (left.bits + right.bits) | 0 };
  }
  const isProduct = value.op === Op.imul || value.op === Op.umul24;
  const possible = isProduct && second.isConstant ? second.low : matching.possibleBits(shader, value);
  return { count: Math.min(trailingZeros(possible), VECTOR_SHIFT), bits: 0 };
}

function trailingZeros(word: number): number {
  return word === 0 ? 32 : 31 - Math.clz32(word & -word);
}

/** An offset as `(index << shift) + bytes`. */
export interface Element {
  /** Undefined for a constant offset. */
  readonly index: Operand | undefined;
  readonly bytes: number;
  /** The most that the index can be. */
  readonly bound: number;
}

/** The offset's low `shift` bits go to `bytes` if they are known, and are otherwise left out. */
export function splitOffset(context: Context, offset: Instr, shift: number): Element {
  const { shader } = context;
  if (offset.isConstant || offset.op === Op.undef) {
    return { index: undefined, bytes: offset.isConstant ? offset.low : 0, bound: 0 };
  }
  const { count, bits } = lowBits(shader, offset, DEPTH);
  const isKnown = count >= shift;
  const [rest, constant] = offset.sources;
  if (isKnown && offset.op === Op.iadd && constant.isConstant) {
    const cannotWrap = matching.upperBound(shader, rest) + constant.low < 2 ** 31;
    if (cannotWrap) {
      const inner = splitOffset(context, rest, shift);
      return { ...inner, bytes: inner.bytes + constant.low };
    }
  }
  return {
    index: shiftedDown(context, offset, shift),
    bytes: isKnown ? bits & ((1 << shift) - 1) : 0,
    bound: matching.upperBound(shader, offset) >>> shift,
  };
}

function shiftedDown(context: Context, offset: Instr, shift: number): Operand {
  const [value, count] = offset.sources;
  if (offset.op !== Op.ishl || !count.isConstant || count.low !== shift) {
    return context.alu(AluOp.LSHR_INT, context.operand(offset), literal(shift));
  }
  const mask = -1 >>> shift;
  if (matching.upperBound(context.shader, value) <= mask) return context.operand(value);
  return context.alu(AluOp.AND_INT, context.operand(value), literal(mask));
}

/** The word of a run that a computed index picks; the index is less than their number, which is at most four. */
export function pickWord(context: Context, index: Operand, words: readonly Operand[]): Operand {
  return words.reduce((others, word, position) =>
    context.alu(AluOp.CNDE_INT, context.sum(index, literal(-position)), word, others),
  );
}

/** Of an offset whose low bits are not known: the vector that holds the word `bytes` after it, and the channel in that. */
export function locateWord(
  context: Context,
  offset: Instr,
  bytes: number,
): [vector: Operand, channel: Operand] {
  const place = context.sum(context.operand(offset), literal(bytes));
  const word = context.alu(AluOp.LSHR_INT, place, literal(WORD_SHIFT));
  return [
    context.alu(AluOp.LSHR_INT, place, literal(VECTOR_SHIFT)),
    context.alu(AluOp.AND_INT, word, literal(3)),
  ];
}
