/** What every part of selection shares: where nodes go, and what each IR value has become. */
import { CompileError, Op, type Instr, type Shader, type SourcePosition } from "@wavesmith/ir";
import { ALU_OPS, AluEffect, AluOp, Select, selectOfWord, ValueType, type Chip } from "@wavesmith/isa/r600";
import type { Bindings } from "../abi/bindings.ts";
import { aluNode, Node, NodeKind } from "../machine/node.ts";
import {
  ALL_CHANNELS,
  EACH_CHANNEL,
  literal,
  needsLiteral,
  OperandKind,
  register,
  TRUE,
  UNUSED,
  ZERO,
  type Operand,
  type Value,
} from "../machine/operand.ts";
import { Block, type Exit, type Program } from "../machine/program.ts";

const SIGN_BIT = 1 << 31;
/** An instruction that reads no more halves of constant vectors than this fits an empty group and clause. */
const MOST_CONSTANT_READS = 2;

export class Context {
  readonly program: Program;
  readonly chip: Chip;
  readonly shader: Shader;
  readonly bindings: Bindings;
  block = new Block();
  /** The latest block that is outside all control flow. What goes there can be used from then on. */
  outerBlock = this.block;
  position: SourcePosition | undefined = undefined;
  exact = false;
  private readonly scalars: (Operand | undefined)[];
  private readonly vectors: (readonly Operand[] | undefined)[];

  constructor(program: Program, shader: Shader, bindings: Bindings) {
    this.program = program;
    this.chip = program.chip;
    this.shader = shader;
    this.bindings = bindings;
    this.scalars = new Array<Operand | undefined>(shader.idBound);
    this.vectors = new Array<Operand[] | undefined>(shader.idBound);
    program.blocks.push(this.block);
  }

  refuse(what: string): never {
    throw new CompileError("unsupported", `${what} cannot be compiled for ${this.chip.name}`, this.position);
  }

  /** An undef reads as zero, so that no unwritten register decides anything. */
  operand(instr: Instr): Operand {
    return (this.scalars[instr.id] ??= constantOperand(instr));
  }

  components(instr: Instr): readonly Operand[] {
    if (instr.components === 1) return [this.operand(instr)];
    return this.vectors[instr.id] ?? new Array<Operand>(instr.components).fill(ZERO);
  }

  define(instr: Instr, operand: Operand): void {
    this.scalars[instr.id] = operand;
  }

  defineComponents(instr: Instr, operands: readonly Operand[]): void {
    if (instr.components === 1) this.scalars[instr.id] = operands[0];
    else this.vectors[instr.id] = operands.slice(0, instr.components);
  }

  endBlock(exit: Exit, isOutermost: boolean): void {
    this.block.exit = exit;
    this.block = new Block();
    this.program.blocks.push(this.block);
    if (isOutermost) this.outerBlock = this.block;
  }

  /** Builds something that is shared by all later code. */
  hoisted<Result>(build: () => Result): Result {
    const { block } = this;
    this.block = this.outerBlock;
    const result = build();
    this.block = block;
    return result;
  }

  add(node: Node): Node {
    this.block.nodes.push(node);
    for (const value of node.results) if (value) value.writer = node;
    return node;
  }

  alu(op: AluOp, ...sources: Operand[]): Operand {
    return this.compute(op, sources);
  }

  /** As `alu`, and keeps the array. */
  compute(op: AluOp, sources: Operand[]): Operand {
    const result = this.program.newValue();
    this.emit(op, result, sources);
    return register(result);
  }

  /** Adds an ALU node, after moves of any sources that it cannot take as they are. */
  emit(op: AluOp, result: Value | undefined, sources: Operand[]): Node {
    const { sources: types, effect } = ALU_OPS[op];
    const movesFloats = op === AluOp.MOV || types[0] === ValueType.F32;
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      const isFloat = types[i] === ValueType.F32 || (types[i] === ValueType.B32 && movesFloats);
      // An operation with three sources can negate them, but has no bits for magnitudes.
      const fitsModifiers = isFloat
        ? !source.absolute || sources.length < 3
        : !source.absolute && !source.negate;
      if (!fitsModifiers) {
        sources[i] = this.alu(AluOp.MOV, source);
      } else if (types[i] === ValueType.F32 && needsLiteral(source) && isNegatedInline(source.word)) {
        sources[i] = literal(source.word ^ SIGN_BIT).withModifiers(true, false);
      }
    }
    if (sources.length > MOST_CONSTANT_READS && constantReads(sources) > MOST_CONSTANT_READS) {
      sources[0] = this.alu(AluOp.MOV, sources[0]);
    }
    const node = aluNode(op, result, sources, this.position);
    node.exact = this.exact;
    if (effect !== AluEffect.None) node.slots = ALL_CHANNELS;
    return this.add(node);
  }

  /** An operation with two sources for each slot of a mask. It returns the result of each slot. */
  wide(op: AluOp, slots: number, sources: Operand[], written = slots): Operand[] {
    const results = EACH_CHANNEL.map((slot) =>
      written & (1 << slot) ? this.program.newValue(slot) : undefined,
    );
    const node = this.add(new Node(NodeKind.Wide, results, sources, this.position));
    node.op = op;
    node.slots = slots;
    return results.map((value) => (value ? register(value) : UNUSED));
  }

  inRegister(operand: Operand): Operand {
    return operand.isPlainRegister ? operand : this.alu(AluOp.MOV, operand);
  }

  /** A register that the hardware loads. Its GPR may be given later. */
  input(channel: number, gpr?: number): Operand {
    const value = this.program.newValue(channel);
    if (gpr !== undefined) value.gpr = gpr;
    this.program.inputs.push(value);
    return register(value);
  }

  sum(left: Operand, right: Operand): Operand {
    const isLiteral = ({ kind }: Operand): boolean => kind === OperandKind.Literal;
    if (isLiteral(left) && isLiteral(right)) return literal(left.word + right.word);
    return isLiteral(right) && right.word === 0 ? left : this.alu(AluOp.ADD_INT, left, right);
  }
}

export function negated(operand: Operand): Operand {
  if (operand.kind === OperandKind.Literal) return literal(operand.word ^ SIGN_BIT);
  return operand.withModifiers(!operand.negate, operand.absolute);
}

export function magnitude(operand: Operand): Operand {
  if (operand.kind === OperandKind.Literal) return literal(operand.word & ~SIGN_BIT);
  return operand.withModifiers(false, true);
}

/** Pads the components that a fetch, an export or a memory write reads. */
export function vector(components: readonly (Operand | undefined)[]): Operand[] {
  return EACH_CHANNEL.map((channel) => components[channel] ?? UNUSED);
}

function constantOperand(instr: Instr): Operand {
  if (instr.op === Op.undef || instr.op === Op.absent) return ZERO;
  if (!instr.isConstant) throw new Error(`${instr.info.name} is used as a word, but was not selected as one`);
  return instr.bits === 1 && instr.low ? TRUE : literal(instr.low);
}

function isNegatedInline(word: number): boolean {
  const select = selectOfWord(word ^ SIGN_BIT);
  return select === Select.One || select === Select.Half;
}

function constantReads(sources: readonly Operand[]): number {
  if (sources.some(({ kind }) => kind !== OperandKind.Constant)) return 0;
  return new Set(sources.map(({ word, channel }) => 2 * word + (channel >> 1))).size;
}
