/** Selects ALU ops by the patterns of defs/r600/selection, whose generated matchers call back into this class. */
import { Instr, Op } from "@wavesmith/ir";
import { ALU_OPS, AluEffect, AluOp, hasOpcode, ValueType } from "@wavesmith/isa/r600";
import { selectKill, selectPredicate, selectValue } from "../generated/patterns.ts";
import { NodeKind, Order, type Node } from "../machine/node.ts";
import { floatLiteral, ONE, UNUSED, ZERO, type Operand } from "../machine/operand.ts";
import { magnitude, negated, type Context } from "./context.ts";

export type Source = Instr;

export class AluSelector {
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  select(instr: Instr): void {
    const { context } = this;
    const { op, sources, info } = instr;
    const inTurns = op === Op.fsin_amd || op === Op.fcos_amd;
    if (inTurns && context.chip.features.radians) {
      // Only without r600-lower-trig.
      const angle = this.emit(AluOp.MUL_IEEE, [sources[0], floatLiteral(2 * Math.PI)]);
      return context.define(instr, this.emit(op === Op.fsin_amd ? AluOp.SIN : AluOp.COS, [angle]));
    }
    const isWrongUnit = (op === Op.fsin_r600 || op === Op.fcos_r600) && !context.chip.features.radians;
    const bits = widthOf(instr);
    const result = isWrongUnit ? undefined : selectValue(this, op, bits, sources);
    return context.define(instr, result ?? context.refuse(`${info.name} on ${bits} bits`));
  }

  /** The node that keeps active the lanes where the condition is as wanted. It belongs to no block yet. */
  predicate(condition: Instr, wanted: boolean): Node {
    if (!wanted || !selectPredicate(this, condition.op, widthOf(condition), condition.sources)) {
      this.emit(wanted ? AluOp.PRED_SETNE_INT : AluOp.PRED_SETE_INT, [condition, ZERO]);
    }
    return this.context.block.nodes.pop()!;
  }

  kill(condition: Instr | undefined): void {
    if (!condition) this.emit(AluOp.KILLGT, [ONE, ZERO]);
    else if (!selectKill(this, condition.op, widthOf(condition), condition.sources)) {
      this.emit(AluOp.KILLNE_INT, [condition, ZERO]);
    }
    this.context.block.nodes.at(-1)!.order = Order.Writes;
  }

  has(op: AluOp): boolean {
    return hasOpcode(this.context.chip, ALU_OPS[op]);
  }

  /** An inner op that nothing else needs is removed afterwards, with all other dead nodes. */
  absorbs(source: Source, op: Op, bits?: number): boolean {
    return source.op === op && (bits === undefined || widthOf(source) === bits);
  }

  sourceOf(source: Source, position: number): Source {
    return source.sources[position];
  }

  isWord(source: Source, word: number): boolean {
    return source.isConstant && source.low === word >>> 0;
  }

  value(source: Source | Operand): Operand {
    return source instanceof Instr ? this.context.operand(source) : source;
  }

  emit(op: AluOp, sources: (Source | Operand)[]): Operand {
    const operands = sources.map(this.value, this);
    if (ALU_OPS[op].effect === AluEffect.None) return this.context.compute(op, operands);
    this.context.emit(op, undefined, operands);
    return UNUSED;
  }

  neg(source: Source): Operand {
    return negated(this.value(source));
  }

  abs(source: Source): Operand {
    return magnitude(this.value(source));
  }

  /** The instruction that computes the source clamps it, if nothing else needs it as it is. */
  clamp(source: Source): Operand {
    const operand = this.value(source);
    const isOwnResult = source.useCount === 1 && source.info.kind === "alu" && source.op !== Op.fneg;
    const writer = isOwnResult && operand.isPlainRegister ? operand.value!.writer : undefined;
    const isFloat = writer?.kind === NodeKind.Alu && ALU_OPS[writer.op].result === ValueType.F32;
    const result = isFloat ? operand : this.emit(AluOp.MOV, [operand]);
    result.value!.writer!.clamp = true;
    return result;
  }
}

function widthOf({ info, sources }: Instr): number {
  return info.kind === "alu" ? sources[info.widthSource].bits : 0;
}
