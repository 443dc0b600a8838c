/** Which registers an instruction touches. */
import type { Target } from "../chip.ts";
import type { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { Behaviour, OperandKind, OperandType, SizeRule, State } from "../generated/vocabulary.ts";
import type { OpcodeInfo, OperandInfo } from "../opcode-info.ts";
import { operandDwords } from "../operand-size.ts";
import { EXEC, EXEC_HI, FLAT_SCRATCH, isVgpr, M0, NULL, SCC, VCC, VCC_HI } from "../registers.ts";
import { instructionSet } from "../tables.ts";

export enum Registers {
  /** With the implicit ones. */
  Reads,
  Writes,
  ReadsAndWrites,
  Operands,
  FirstOperand,
  SecondOperand,
  FirstTwoOperands,
  /** What a store or an atomic sends to memory. */
  Data,
  LaneMask,
}

export enum RegisterKind {
  Any,
  Vgpr,
  /** An SGPR, VCC, M0 or EXEC. */
  Scalar,
  /** An SGPR or VCC. */
  Sgpr,
  NumberedSgpr,
  Vcc,
  M0,
  Exec,
}

export function isOfKind(code: number, kind: RegisterKind): boolean {
  switch (kind) {
    case RegisterKind.Any:
      return true;
    case RegisterKind.Vgpr:
      return isVgpr(code);
    case RegisterKind.Scalar:
      return code <= EXEC_HI;
    case RegisterKind.Sgpr:
      return code <= VCC_HI;
    case RegisterKind.NumberedSgpr:
      return code < VCC;
    case RegisterKind.Vcc:
      return code === VCC || code === VCC_HI;
    case RegisterKind.M0:
      return code === M0;
    case RegisterKind.Exec:
      return code === EXEC || code === EXEC_HI;
  }
}

/** False if no instruction with this opcode has a register of that kind among these. */
export function mayHave(info: OpcodeInfo, which: Registers, kind: RegisterKind): boolean {
  // Half of a pair answers for its partner too.
  if (kind === RegisterKind.Any || info.format === Format.Vopd) return true;
  const canBe = (operand: OperandInfo): boolean =>
    operand.kind === OperandKind.Any || (operand.kind === OperandKind.Vgpr) === (kind === RegisterKind.Vgpr);
  const reads = which === Registers.Reads || which === Registers.ReadsAndWrites;
  const writes = which === Registers.Writes || which === Registers.ReadsAndWrites;
  return (
    (kind !== RegisterKind.Vgpr && ((reads && info.reads !== 0) || (writes && info.writes !== 0))) ||
    (writes && info.definitions.some(canBe)) ||
    (which !== Registers.Writes &&
      info.operands.some((operand, i) => includesOperand(which, operand, i) && canBe(operand)))
  );
}

/** An instruction with its table entry. Register lists have a code for each dword, and cover a VOPD partner. */
export class InstructionFacts {
  readonly instruction: MachineInstruction;
  readonly info: OpcodeInfo;
  readonly generation: Generation;
  private readonly target: Target;
  private readonly waveSize: number;
  private lists: (number[] | undefined)[] | undefined = undefined;

  constructor(instruction: MachineInstruction, target: Target, waveSize: number) {
    this.instruction = instruction;
    this.info = instructionSet(target)[instruction.opcode]!;
    this.generation = typeof target === "number" ? target : target.generation;
    this.target = target;
    this.waveSize = waveSize;
  }

  get reads(): readonly number[] {
    return this.registers(Registers.Reads);
  }

  get writes(): readonly number[] {
    return this.registers(Registers.Writes);
  }

  registers(which: Registers): readonly number[] {
    this.lists ??= new Array<number[] | undefined>(Registers.LaneMask + 1);
    return (this.lists[which] ??= this.list(which));
  }

  has(which: Registers, kind: RegisterKind): boolean {
    for (const code of this.registers(which)) if (isOfKind(code, kind)) return true;
    return false;
  }

  private list(which: Registers): number[] {
    const { instruction, info } = this;
    const codes = instruction.partner
      ? new InstructionFacts(instruction.partner, this.target, this.waveSize).list(which)
      : [];
    const { definitions, operands } = info;
    for (let i = 0; i < operands.length && which !== Registers.Writes; i++) {
      if (includesOperand(which, operands[i], i))
        this.addRegisters(codes, instruction.operands[i], operands[i]);
    }
    if (which === Registers.Reads || which === Registers.ReadsAndWrites) this.addState(codes, info.reads);
    if (which === Registers.Writes || which === Registers.ReadsAndWrites) {
      for (let i = 0; i < definitions.length; i++)
        this.addRegisters(codes, instruction.definitions[i], definitions[i]);
      if (info.behaviour === Behaviour.Swap) codes.push(instruction.operands[0]);
      this.addState(codes, info.writes);
    }
    return codes;
  }

  private addRegisters(codes: number[], first: number, operand: OperandInfo): void {
    const isRegister =
      (first <= EXEC_HI && first !== NULL) || first >> 1 === FLAT_SCRATCH >> 1 || isVgpr(first);
    if (!isRegister) return;
    const separate = operand.size === SizeRule.ImageAddress ? this.instruction.addresses : undefined;
    const dwords = operandDwords(this.instruction, operand, this.target, this.waveSize);
    for (let word = 0; word < dwords; word++)
      codes.push(separate?.[word] ?? (word === 0 ? first : codes[codes.length - 1] + 1));
  }

  private addState(codes: number[], state: number): void {
    if (state & State.Scc) codes.push(SCC);
    if (state & State.M0) codes.push(M0);
    for (let half = 0; 32 * half < this.waveSize; half++) {
      if (state & State.Exec) codes.push(EXEC + half);
      if (state & State.Vcc) codes.push(VCC + half);
    }
  }
}

function includesOperand(which: Registers, operand: OperandInfo, index: number): boolean {
  switch (which) {
    case Registers.FirstOperand:
      return index === 0;
    case Registers.SecondOperand:
      return index === 1;
    case Registers.FirstTwoOperands:
      return index < 2;
    case Registers.Data:
      return operand.name === "data";
    case Registers.LaneMask:
      return operand.type === OperandType.Mask;
    default:
      return true;
  }
}
