/** Selects ALU ops by the patterns in defs/amd/selection. The generated matchers call back into this class. */
import { copyList, Instr, Op, opInfo } from "@wavesmith/ir";
import { Opcode, OperandType, State } from "@wavesmith/isa";
import { bitCount } from "@wavesmith/numerics";
import { scalarField } from "../emit/encodings.ts";
import { selectScalar, selectVector } from "../generated/patterns.ts";
import { constant, Kind, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";
import { selectSubwords } from "./subwords.ts";

/** An IR value, which a pattern can look into, or a machine value, which it cannot. */
export type Source = Instr | Value;

/** The width at which an operand's modifiers change the sign. A select takes them for its untyped words. */
const SIGN_WIDTHS = new Map([
  [OperandType.B32, 32],
  [OperandType.F16, 16],
  [OperandType.F32, 32],
  [OperandType.F64, 64],
]);

export class AluSelector {
  readonly waveSize: number;
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
    this.waveSize = context.program.waveSize;
  }

  select(instr: Instr): void {
    const result = this.inScalarCode(instr) ?? this.inVectorCode(instr.op, sharedWidth(instr), instr.sources);
    this.context.define(instr, result.kind === Kind.Condition ? this.context.spread(result) : result);
  }

  inVectorCode(op: Op, bits: number, sources: readonly Source[]): Value {
    return (
      selectVector(this, op, bits, sources) ?? this.context.refuse(`the ${bits}-bit op ${opInfo(op).name}`)
    );
  }

  /** An op on machine values, in scalar code if they allow. */
  compute(op: Op, bits: number, values: readonly Value[]): Value {
    const scalar = values.some((value) => value.inVgprs) ? undefined : selectScalar(this, op, bits, values);
    return scalar ?? this.inVectorCode(op, bits, values);
  }

  /** Sets scc from a uniform boolean. A scalar compare is repeated, which costs no more than testing its mask. */
  condition(source: Source): Value {
    const isCompare = source instanceof Instr && source.info.result?.base === "bool";
    const value = (isCompare ? this.inScalarCode(source) : undefined) ?? this.value(source);
    if (value.kind === Kind.Condition) return value;
    // A mask that was spread from scc just now has left it as it was.
    const last = this.context.block.body.at(-1);
    const spread = last && last === value.definer ? last.operands : [];
    if (spread[2]?.kind === Kind.Condition && this.isWord(spread[0], -1) && this.isWord(spread[1], 0))
      return spread[2];
    return this.context.carry(this.context.mask(Opcode.s_and_b64, value, this.context.exec));
  }

  private inScalarCode(instr: Instr): Value | undefined {
    const { context } = this;
    if (!context.isUniform(instr)) return undefined;
    const { sources } = instr;
    for (let i = 0; i < sources.length; i++)
      if (sources[i].block && context.value(sources[i]).inVgprs) return undefined;
    return selectScalar(this, instr.op, sharedWidth(instr), instr.sources);
  }

  // What the generated matchers ask:

  has(opcode: Opcode): boolean {
    return this.context.has(opcode);
  }

  /** Whether a source is an op that would vanish into its user, without being pulled into a loop. */
  absorbs(source: Source, op: Op, bits?: number): boolean {
    if (!(source instanceof Instr) || source.op !== op) return false;
    if (bits !== undefined && sharedWidth(source) !== bits) return false;
    return op === Op.fneg || (source.useCount === 1 && source.block === this.context.scope);
  }

  sourceOf(source: Source, position: number): Instr {
    return (source as Instr).sources[position];
  }

  isWord(source: Source, word: number): boolean {
    return source.isConstant && (source.low | 0) === (word | 0);
  }

  /** Whether two float constants are in order. */
  floatsAscend(low: Source, high: Source): boolean {
    return low instanceof Instr && high instanceof Instr && low.floatValue <= high.floatValue;
  }

  intsAscend(low: Source, high: Source): boolean {
    return (low.low | 0) <= (high.low | 0);
  }

  uintsAscend(low: Source, high: Source): boolean {
    return low.low >>> 0 <= high.low >>> 0;
  }

  isOneBit(source: Source): boolean {
    return bitCount(source.low) === 1;
  }

  isOneBitPlusOne(source: Source): boolean {
    return (source.low & 1) !== 0 && bitCount(source.low) === 2;
  }

  // What they emit:

  /** The number of the highest bit. */
  bitNumber(source: Source): Value {
    return constant(31 - Math.clz32(source.low));
  }

  value(source: Source): Value {
    return source instanceof Instr ? this.context.value(source) : source;
  }

  emit(opcode: Opcode, sources: Source[]): Value {
    const info = this.context.program.instructions[opcode]!;
    const operands = copyList(sources) as Value[];
    let neg = 0;
    let abs = 0;
    for (let i = 0; i < info.operands.length; i++) {
      let source = sources[i];
      while (source instanceof Instr && (source.op === Op.fneg || source.op === Op.fabs)) {
        if (!(info.inputModifiers & (1 << i)) || SIGN_WIDTHS.get(info.operands[i].type) !== source.bits)
          break;
        // The hardware takes the magnitude first, which hides any negation beneath it.
        if (source.op === Op.fabs) abs |= 1 << i;
        else neg ^= ~abs & (1 << i);
        source = source.sources[0];
      }
      operands[i] = this.value(source);
    }
    if (info.reads & State.Scc)
      operands[info.operands.length] = this.condition(sources[info.operands.length]);
    const selected = info.hasSdwa && selectSubwords(this.context, info, sources, operands, neg, abs);
    return selected || this.context.aluKeeping(info, operands, neg, abs);
  }

  pair(low: Source, high: Source): Value {
    return this.context.pair(this.value(low), this.value(high));
  }

  low(source: Source): Value {
    return this.context.split(this.value(source))[0];
  }

  high(source: Source): Value {
    return this.context.split(this.value(source))[1];
  }

  carry(value: Value): Value {
    return this.context.carry(value);
  }

  /** A constant offset and width as the one operand of a scalar bit-field extract. */
  field(offset: Source, width: Source): Value {
    return constant(scalarField(offset.low & 31, width.low & 31));
  }

  /** Saturates a source: in the instruction that made it, if only this op reads that, and otherwise in `copy`. */
  clamp(source: Source, copy: Value): Value {
    const value = this.value(source);
    const producer = value.definer;
    const isOwn = source instanceof Instr && source.useCount === 1 && source.info.result?.base === "float";
    const hasRoom = producer !== undefined && this.context.operandRules.fitsLongForm(producer);
    const clamped = isOwn && hasRoom && producer?.info?.outputModifiers ? value : copy;
    clamped.definer!.modifiers.clamp = true;
    return clamped;
  }
}

function sharedWidth(instr: Instr): number {
  return instr.sources[instr.info.widthSource].bits;
}
