/** What can be told of a value from the few instructions that lead to it. Each answer errs on the safe side. */
import { Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import type { Shader } from "../shader.ts";

/** How many instructions back a question looks, which keeps its cost constant. */
const DEPTH = 5;
const MOST_LANES = 64;

function allOnes(bits: number): number {
  return bits >= 32 ? 0xffffffff : (1 << bits) - 1;
}

/** The bound with every bit below its highest set too. */
function smear(bound: number): number {
  return bound === 0 ? 0 : 0xffffffff >>> Math.clz32(bound);
}

function lowZeros(mask: number): number {
  return mask === 0 ? 32 : 31 - Math.clz32(mask & -mask);
}

/** A shift's count, or -1 if it is not constant. */
function shiftCount({ sources, bits }: Instr): number {
  return sources[1].isConstant ? sources[1].low % bits : -1;
}

/** The most that an integer of up to 32 bits can be, read as unsigned. */
export function upperBound(shader: Shader, value: Instr, depth = DEPTH): number {
  const most = allOnes(value.bits);
  if (value.bits > 32) return most;
  if (value.isConstant) return value.low;
  return depth === 0 ? most : Math.min(boundOfOp(shader, value, depth - 1), most);
}

/** Infinity if nothing is known. A bound past the width means that the op may wrap. */
function boundOfOp(shader: Shader, value: Instr, depth: number): number {
  const first = value.sources[0];
  const second = value.sources[1];
  switch (value.op) {
    case Op.iadd:
      return upperBound(shader, first, depth) + upperBound(shader, second, depth);
    case Op.imul:
    case Op.amul:
    case Op.umul24:
      return upperBound(shader, first, depth) * upperBound(shader, second, depth);
    case Op.iand:
    case Op.umin:
      return Math.min(upperBound(shader, first, depth), upperBound(shader, second, depth));
    case Op.umax:
      return Math.max(upperBound(shader, first, depth), upperBound(shader, second, depth));
    case Op.ior:
    case Op.ixor:
      return (possibleBits(shader, first, depth) | possibleBits(shader, second, depth)) >>> 0;
    case Op.bcsel:
      return Math.max(upperBound(shader, second, depth), upperBound(shader, value.sources[2], depth));
    case Op.ishl:
      return second.isConstant ? upperBound(shader, first, depth) * 2 ** shiftCount(value) : Infinity;
    case Op.ushr:
      return upperBound(shader, first, depth) >>> Math.max(shiftCount(value), 0);
    case Op.udiv:
      return second.isConstant && second.low > 0
        ? Math.floor(upperBound(shader, first, depth) / second.low)
        : Infinity;
    case Op.umod:
      return second.isConstant && second.low > 0 ? second.low - 1 : Infinity;
    case Op.ubfe:
      return value.sources[2].isConstant ? allOnes(value.sources[2].low % 32) : Infinity;
    case Op.bit_count:
      return first.bits;
    case Op.load_subgroup_invocation:
      return MOST_LANES - 1;
    case Op.load_local_invocation_index:
      return shader.workgroupSize.reduce((product, size) => product * size) - 1;
    case Op.extract:
      return first.op === Op.load_local_invocation_id
        ? shader.workgroupSize[value.attributes[0]] - 1
        : Infinity;
    default:
      return widensUnsigned(value) ? upperBound(shader, first, depth) : Infinity;
  }
}

function widensUnsigned({ info }: Instr): boolean {
  if (!info.conversion || info.result!.base === "float") return false;
  return info.sources[0].base === "uint" || info.sources[0].base === "bool";
}

/** The bits that may be set in an integer of up to 32 bits. */
export function possibleBits(shader: Shader, value: Instr, depth = DEPTH): number {
  if (value.bits > 32 || value.isConstant || depth === 0) return upperBound(shader, value, 0);
  return (bitsOfOp(shader, value, depth - 1) & allOnes(value.bits)) >>> 0;
}

function bitsOfOp(shader: Shader, value: Instr, depth: number): number {
  const first = value.sources[0];
  const second = value.sources[1];
  switch (value.op) {
    case Op.iand:
      return possibleBits(shader, first, depth) & possibleBits(shader, second, depth);
    case Op.ior:
    case Op.ixor:
      return possibleBits(shader, first, depth) | possibleBits(shader, second, depth);
    case Op.bcsel:
      return possibleBits(shader, second, depth) | possibleBits(shader, value.sources[2], depth);
    case Op.ishl:
      return second.isConstant ? possibleBits(shader, first, depth) << shiftCount(value) : -1;
    case Op.ushr:
      return second.isConstant ? possibleBits(shader, first, depth) >>> shiftCount(value) : -1;
    case Op.iadd: {
      const left = possibleBits(shader, first, depth);
      const right = possibleBits(shader, second, depth);
      if ((left & right) === 0) return left | right;
      return smear(Math.min(left + right, 0xffffffff)) & (-1 << lowZeros(left | right));
    }
    case Op.imul:
    case Op.amul: {
      const left = possibleBits(shader, first, depth);
      const right = possibleBits(shader, second, depth);
      const zeros = lowZeros(left) + lowZeros(right);
      return zeros >= 32 ? 0 : smear(Math.min(left * right, 0xffffffff)) & (-1 << zeros);
    }
    default:
      return smear(upperBound(shader, value, depth + 1));
  }
}

/** Whether a float is never below zero. It may be NaN, or a zero of either sign. */
export function notNegative(value: Instr, depth = DEPTH): boolean {
  if (value.isConstant) return value.floatValue >= 0;
  if (depth-- === 0) return false;
  const first = value.sources[0];
  const second = value.sources[1];
  switch (value.op) {
    case Op.fabs:
    case Op.fsat:
    case Op.fexp2:
    case Op.fsqrt:
    case Op.ffract:
      return true;
    case Op.fmul:
      return first === second || (notNegative(first, depth) && notNegative(second, depth));
    case Op.fadd:
    case Op.fmin:
      return notNegative(first, depth) && notNegative(second, depth);
    case Op.fmax:
      return second.isConstant
        ? second.floatValue >= 0
        : notNegative(first, depth) && notNegative(second, depth);
    case Op.bcsel:
      return notNegative(second, depth) && notNegative(value.sources[2], depth);
    default:
      return convertsToFloat(value, "uint") || convertsToFloat(value, "bool");
  }
}

/** Whether a float is a number from zero to one. */
export function atMostOne(value: Instr, depth = DEPTH): boolean {
  if (value.isConstant) return value.floatValue >= 0 && value.floatValue <= 1;
  if (depth-- === 0) return false;
  const first = value.sources[0];
  const second = value.sources[1];
  switch (value.op) {
    case Op.fsat:
      return true;
    case Op.fmul:
    case Op.fmin:
    case Op.fmax:
      return atMostOne(first, depth) && atMostOne(second, depth);
    case Op.bcsel:
      return atMostOne(second, depth) && atMostOne(value.sources[2], depth);
    default:
      return convertsToFloat(value, "bool");
  }
}

/** Whether rounding a float to an integer leaves it as it is. */
export function integral(value: Instr, depth = DEPTH): boolean {
  if (value.isConstant) return Number.isInteger(value.floatValue);
  if (depth-- === 0) return false;
  switch (value.op) {
    case Op.ffloor:
    case Op.fceil:
    case Op.ftrunc:
    case Op.fround_even:
      return true;
    case Op.fneg:
    case Op.fabs:
    case Op.fadd:
    case Op.fmul:
    case Op.fmin:
    case Op.fmax:
      return value.sources.every((source) => integral(source, depth));
    default:
      return value.info.conversion && value.info.result!.base === "float" && !convertsToFloat(value, "float");
  }
}

function convertsToFloat({ info }: Instr, from: string): boolean {
  return info.conversion && info.result!.base === "float" && info.sources[0].base === from;
}
