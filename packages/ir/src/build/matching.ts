/** What the generated rule matchers call. */
import { f32ToBits, roundFloat, zeroExtend } from "@wavesmith/numerics";
import { Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import { ALL_OPS } from "../ops.ts";
import type { Shader } from "../shader.ts";

export { atMostOne, integral, notNegative, possibleBits, upperBound } from "./facts.ts";
export { evaluateConstants as evaluate } from "./fold.ts";

/** A table with a place for every op, from the entries for some of them. */
export function byOp<Entry>(entries: Partial<Record<Op, Entry>>): readonly (Entry | undefined)[] {
  return ALL_OPS.map((op) => entries[op]);
}

/** Whether a constant has these signed words, as far as its width goes. */
export function isInteger(constant: Instr, low: number, high: number): boolean {
  if (constant.bits < 32) return constant.low === zeroExtend(low, constant.bits);
  return (constant.low | 0) === low && (constant.bits === 32 || (constant.high | 0) === high);
}

export function isFloat(constant: Instr, value: number): boolean {
  if (constant.bits === 32) return constant.low === f32ToBits(value) >>> 0;
  return Object.is(constant.floatValue, roundFloat(value, constant.bits));
}

export function isConstant(value: Instr): boolean {
  return value.isConstant;
}

/** A bound as a constant. Bounds are not tracked at 64 bits, where this gives all ones. */
export function asConstant(shader: Shader, bound: number, bits: number): Instr {
  return bits === 64 ? shader.constant(64, -1, -1) : shader.constant(bits, bound);
}

/** Past this many uses, listing them again for each of them would cost too much. */
const MOST_USES_LISTED = 16;

/** Whether every use of a value, or of its negation, is in a float sum that need not be exact. */
export function isOnlyAdded(value: Instr): boolean {
  if (value.useCount > MOST_USES_LISTED) return false;
  for (const user of value.users()) {
    if (user.op === Op.fneg ? !isOnlyAdded(user) : user.op !== Op.fadd || user.exact) return false;
  }
  return true;
}

/** Whether a value is a short chain of multiply-adds, used nowhere else, whose innermost link adds nothing yet. */
export function endsInProduct(value: Instr, links = 3): boolean {
  if (value.useCount !== 1 || value.exact) return false;
  if (value.op === Op.fneg) return endsInProduct(value.sources[0], links);
  if (value.op !== Op.ffma && value.op !== Op.fmad) return value.op === Op.fmul;
  return links > 0 && endsInProduct(value.sources[2], links - 1);
}

/** Whether a product that has this factor may fold, lose its sign, or be regrouped with the factor's own. */
export function mayRegroup(factor: Instr): boolean {
  return factor.op === Op.fneg || factor.op === Op.fmul || factor.isConstant;
}
