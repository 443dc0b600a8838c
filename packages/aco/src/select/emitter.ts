import { copyList, list, type SourcePosition } from "@wavesmith/ir";
import {
  EXEC,
  fieldPosition,
  Opcode,
  OperandKind,
  OperandType,
  Unit,
  type Generation,
  type HardwareRegister,
  type OpcodeInfo,
  type OperandInfo,
} from "@wavesmith/isa";
import { scalarField } from "../emit/encodings.ts";
import { Inst, Pseudo } from "../machine/inst.ts";
import { MachineBlock, type Program } from "../machine/program.ts";
import { constant, fixed, Kind, wideConstant, type Value } from "../machine/value.ts";
import { OperandRules } from "./operand-rules.ts";

/** How many instructions a register keeps a constant for, between two uses. */
const CONSTANT_REACH = 40;

class HeldWord {
  readonly value: Value;
  readonly block: MachineBlock;
  lastUse = 0;

  constructor(value: Value, block: MachineBlock) {
    this.value = value;
    this.block = block;
  }
}

/** Appends machine instructions to a block, copying any operand that its instruction could not take as it is. */
export class Emitter {
  readonly program: Program;
  readonly generation: Generation;
  readonly exec: Value;
  readonly operandRules: OperandRules;
  block = new MachineBlock();
  position: SourcePosition | undefined = undefined;
  /** The bank of vector results: linear while every lane is switched on. */
  vectorKind: Kind.Vector | Kind.Linear = Kind.Vector;
  private readonly heldInSgprs = new Map<number, HeldWord>();
  private readonly heldInVgprs = new Map<number, HeldWord>();

  constructor(program: Program) {
    this.program = program;
    this.generation = program.generation;
    this.operandRules = new OperandRules(this);
    this.exec = fixed(EXEC, program.maskSize);
  }

  has(opcode: Opcode): boolean {
    return this.program.instructions[opcode] !== undefined;
  }

  vgprs(size: number): Value {
    return this.program.temporary(this.vectorKind, size);
  }

  sgprs(size: number): Value {
    return this.program.temporary(Kind.Scalar, size);
  }

  /** Appends an instruction with exactly these definitions and operands. */
  add(opcode: Opcode, definitions: readonly Value[], operands: readonly Value[]): Inst {
    return this.addReal(this.program.instructions[opcode]!, copyList(definitions), copyList(operands));
  }

  pseudo(pseudo: Pseudo, definitions: readonly Value[], operands: readonly Value[]): Inst {
    return this.append(new Inst(undefined, pseudo, copyList(definitions), copyList(operands)));
  }

  /** An ALU instruction, with results as its table entry gives them. A scalar compare's is the condition code. */
  alu(opcode: Opcode, operands: readonly Value[], neg = 0, abs = 0): Value {
    return this.aluKeeping(this.program.instructions[opcode]!, copyList(operands), neg, abs);
  }

  /** As `alu`, but the instruction takes over the list. */
  aluKeeping(info: OpcodeInfo, operands: Value[], neg: number, abs: number): Value {
    if (info.unit === Unit.Salu) this.operandRules.legaliseScalar(info, operands);
    else this.operandRules.legaliseVector(info, operands, (neg | abs) !== 0);
    const results = info.definitions;
    const result =
      results.length > 0 ? this.resultFor(results[0]) : this.program.temporary(Kind.Condition, 1);
    const definitions = results.length > 1 ? list(result, this.resultFor(results[1])) : list(result);
    const inst = this.addReal(info, definitions, operands);
    if (neg | abs) {
      inst.modifiers.neg = neg;
      inst.modifiers.abs = abs;
    }
    return inst.result;
  }

  /** The carry out of the instruction that made `value`; for a scalar one, whatever it leaves in scc. */
  carry(value: Value): Value {
    return this.conditionOf(value.definer!);
  }

  conditionOf(inst: Inst): Value {
    if (inst.definitions.length === 1) {
      const condition = this.program.temporary(Kind.Condition, 1);
      condition.definer = inst;
      inst.definitions.push(condition);
    }
    return inst.definitions[1];
  }

  /** An instruction on lane masks, named by its 64-bit form. */
  mask(opcode: Opcode, ...operands: Value[]): Value {
    return this.alu(this.program.maskOpcode(opcode), operands);
  }

  setExec(opcode: Opcode, ...operands: Value[]): void {
    this.setMask(this.exec, opcode, ...operands);
  }

  /** Writes a lane mask that is not allocated. */
  setMask(register: Value, opcode: Opcode, ...operands: Value[]): Inst {
    return this.add(this.program.maskOpcode(opcode), [register], operands);
  }

  /** A lane mask with the same bit in every lane. */
  maskOf(isSet: boolean): Value {
    const word = isSet ? -1 : 0;
    return this.program.maskSize === 1 ? constant(word) : wideConstant(word, word);
  }

  /** The condition code as a lane mask. */
  spread(condition: Value, inverted = false): Value {
    return this.mask(Opcode.s_cselect_b64, this.maskOf(!inverted), this.maskOf(inverted), condition);
  }

  /** A 32-bit sum, in scalar code if both values allow. */
  sum(left: Value, right: Value): Value {
    if (left.isConstant && right.isConstant) return constant(left.low + right.low);
    if (right.isConstant && right.low === 0) return left;
    if (!left.inVgprs && !right.inVgprs) return this.alu(Opcode.s_add_u32, [left, right]);
    return this.alu(this.has(Opcode.v_add_nc_u32) ? Opcode.v_add_nc_u32 : Opcode.v_add_co_u32, [left, right]);
  }

  /** A field of a word, in scalar code if the value allows. */
  bitField(value: Value, offset: number, width: number): Value {
    if (!value.inVgprs) return this.alu(Opcode.s_bfe_u32, [value, constant(scalarField(offset, width))]);
    return this.alu(Opcode.v_bfe_u32, [value, constant(offset), constant(width)]);
  }

  /** A field of a word that the hardware provides. */
  field<Fields>(value: Value, register: HardwareRegister<Fields>, name: keyof Fields): Value {
    const { shift, width } = fieldPosition(register, this.generation, name)!;
    return this.bitField(value, shift, width);
  }

  toVgprs(value: Value): Value {
    if (value.inVgprs) return value;
    if (value.isConstant && value.size === 1 && this.vectorKind === Kind.Vector)
      return this.wordIn(Kind.Vector, value);
    const isShared = value.isAllocated && this.vectorKind === Kind.Vector;
    if (isShared && value.twinBlock === this.block) return value.twin!;
    const sources = this.split(value);
    const copy = this.pseudo(Pseudo.Join, [this.vgprs(value.size)], sources).result;
    return isShared ? this.rememberTwin(value, copy) : copy;
  }

  /** Takes a VGPR's value from the first active lane, so it must be uniform. */
  toSgprs(value: Value): Value {
    if (value.isConstant && value.size === 1) return this.wordIn(Kind.Scalar, value);
    if (value.isConstant) return this.pseudo(Pseudo.Join, [this.sgprs(value.size)], [value]).result;
    if (!value.inVgprs) return value;
    if (value.twinBlock === this.block) return value.twin!;
    const words = this.split(value).map((word) =>
      word.inVgprs ? this.alu(Opcode.v_readfirstlane_b32, [word]) : word,
    );
    return this.rememberTwin(value, this.join(words, Kind.Scalar));
  }

  /** As `toSgprs`, but a constant stays one. */
  toScalar(value: Value): Value {
    return value.inVgprs ? this.toSgprs(value) : value;
  }

  /** The values side by side in registers of one bank. */
  join(values: readonly Value[], kind: Kind): Value {
    if (values.length === 1) return kind === Kind.Scalar ? this.toSgprs(values[0]) : this.toVgprs(values[0]);
    const split = values[0].definer;
    if (
      split?.pseudo === Pseudo.Split &&
      split.operands[0].kind === kind &&
      sameValues(split.definitions, values)
    ) {
      return split.operands[0];
    }
    const operands = list<Value>();
    let size = 0;
    for (let i = 0; i < values.length; i++) {
      operands.push(kind === Kind.Scalar ? this.toScalar(values[i]) : values[i]);
      size += values[i].size;
    }
    const tuple = this.pseudo(Pseudo.Join, [this.program.temporary(kind, size)], operands).result;
    if (size === operands.length) tuple.parts = operands;
    return tuple;
  }

  /** A 64-bit value from its words, in whichever bank they allow. */
  pair(low: Value, high: Value): Value {
    if (low.isConstant && high.isConstant) return wideConstant(low.low, high.low);
    return this.join([low, high], low.inVgprs || high.inVgprs ? this.vectorKind : Kind.Scalar);
  }

  /** A value's dwords. */
  split(value: Value): readonly Value[] {
    if (value.size === 1) return list(value);
    if (value.isConstant) return list(constant(value.low), constant(value.high));
    if (!value.parts || (value.partsBlock && value.partsBlock !== this.block)) {
      const parts = list<Value>();
      for (let i = 0; i < value.size; i++) parts.push(this.program.temporary(value.kind, 1));
      value.parts = this.pseudo(Pseudo.Split, parts, [value]).definitions;
      value.partsBlock = this.block;
    }
    return value.parts;
  }

  splitInto(value: Value, sizes: readonly number[]): Value[] {
    if (sizes.length === 1) return list(value);
    const parts = list<Value>();
    for (let i = 0; i < sizes.length; i++) parts.push(this.program.temporary(value.kind, sizes[i]));
    return this.pseudo(Pseudo.Split, parts, [value]).definitions;
  }

  private addReal(info: OpcodeInfo, definitions: Value[], operands: Value[]): Inst {
    const inst = this.append(new Inst(info, Pseudo.None, definitions, operands));
    const last = info.operands.length - 1;
    if (last >= 0 && info.operands[last].tied && definitions[0].isAllocated) inst.tied = last;
    return inst;
  }

  private append(inst: Inst): Inst {
    inst.position = this.position;
    this.block.body.push(inst);
    return inst;
  }

  /** A constant in a register. One that was needed a moment ago is still there. */
  private wordIn(bank: Kind.Scalar | Kind.Vector, word: Value): Value {
    const { block } = this;
    const words = bank === Kind.Scalar ? this.heldInSgprs : this.heldInVgprs;
    let held = words.get(word.low);
    if (held?.block !== block || block.body.length - held.lastUse > CONSTANT_REACH) {
      const { result } = this.pseudo(Pseudo.Join, [this.program.temporary(bank, 1)], [word]);
      words.set(word.low, (held = new HeldWord(result, block)));
    }
    held.lastUse = block.body.length;
    return held.value;
  }

  private rememberTwin(value: Value, twin: Value): Value {
    value.twin = twin;
    value.twinBlock = this.block;
    return twin;
  }

  private resultFor({ kind, type, dwords }: OperandInfo): Value {
    if (kind === OperandKind.Vgpr) return this.vgprs(dwords);
    return this.sgprs(type === OperandType.Mask ? this.program.maskSize : dwords);
  }
}

function sameValues(left: readonly Value[], right: readonly Value[]): boolean {
  return left.length === right.length && left.every((value, i) => value === right[i]);
}
