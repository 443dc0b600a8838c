/** Rewrites allocated machine IR as real instructions: pseudo-ops and the allocator's copies are expanded. */
import { alignUp, list } from "@wavesmith/ir";
import {
  EXEC,
  Format,
  Generation,
  inlineConstant,
  LITERAL,
  Opcode,
  OperandKind,
  SizeRule,
  VCC,
  VGPR0,
  ZERO,
  type MachineInstruction,
  type OperandInfo,
} from "@wavesmith/isa";
import { Guard, Move, Pseudo, type Inst } from "../machine/inst.ts";
import type { MachineBlock, Program } from "../machine/program.ts";
import { shortInstruction } from "../machine/short-instruction.ts";
import { Above, Kind, type Value } from "../machine/value.ts";
import { CodeBlock, type Code } from "./code.ts";
import { findConstantData } from "./constant-data.ts";
import { emitParallelCopy, type DwordCopy } from "./copies.ts";
import { chooseEncoding, inlineCode } from "./encodings.ts";
import { setUpScratch, transferLanes, transferScratch } from "./scratch.ts";
import { drainMemory } from "./waits.ts";

/** The VGPRs that a wave names, those above the allocated ones included. */
export function vgprsNamed({ allocated, spillVgprs }: Program): number {
  return allocated[Kind.Vector] + allocated[Kind.Linear] + spillVgprs;
}

export function expand(code: Code): void {
  new Expander(code).run();
}

class Expander {
  private readonly program: Program;
  private readonly code: Code;
  /** The end of the last guard against helper lanes, which a guard that follows at once need not undo. */
  private helpersBackOn: MachineInstruction | undefined = undefined;

  constructor(code: Code) {
    this.program = code.program;
    this.code = code;
  }

  run(): void {
    const { code, program } = this;
    for (let i = 0; i < program.blocks.length; i++) code.blocks.push(new CodeBlock());
    code.block = code.blocks[0];
    if (program.scratchBytes > 0) setUpScratch(code);
    for (const block of program.blocks) {
      code.block = code.blocks[block.index];
      const hasBranch = block.linearSuccessors.length === 2;
      for (let i = 0; i < block.body.length - Number(hasBranch); i++) this.inst(block.body[i]);
      this.leave(block);
    }
  }

  private leave(block: MachineBlock): void {
    const { code } = this;
    const next = block.linearSuccessors.at(0);
    const taken = block.linearSuccessors.at(1);
    const from = code.block;
    this.moves(block.logicalMoves);
    if (block.clearsExec) code.add(this.program.maskOpcode(Opcode.s_mov_b64), [EXEC], [ZERO]);
    if (!next) return;
    from.next = code.blocks[next.index];
    if (!taken) {
      this.moves(block.linearMoves[0]);
      return;
    }
    from.branch = this.branchOnVcc(block) ?? block.body[block.body.length - 1].info!.opcode;
    from.next = this.throughCopies(block.linearMoves[0], code.blocks[next.index]);
    from.taken = this.throughCopies(block.linearMoves[1], code.blocks[taken.index]);
  }

  /**
   * A compare leaves inactive lanes clear, so one into VCC can be branched on without first being tested against exec.
   * Before GFX8, a scalar load can corrupt what that branch reads.
   */
  private branchOnVcc({ body }: MachineBlock): Opcode | undefined {
    const { instructions } = this.code.block;
    if (body.length < 3) return undefined;
    const [compare, test, branch] = body.slice(-3);
    if (this.program.generation < Generation.gfx8 || compare.info?.format !== Format.Vopc) return undefined;
    const isTest = test.info?.opcode === this.program.maskOpcode(Opcode.s_and_b64) && test.leavesUnused(0);
    if (!isTest || branch.operands[0]?.definer !== test || instructions.at(-1) !== test.machine || test.moves)
      return undefined;
    if (
      test.operands[0] !== compare.result ||
      test.operandRegisters[0] !== VCC ||
      test.operandRegisters[1] !== EXEC
    )
      return undefined;
    instructions.pop();
    return branch.info!.opcode === Opcode.s_cbranch_scc0 ? Opcode.s_cbranch_vccz : Opcode.s_cbranch_vccnz;
  }

  /** Copies on an edge out of a branch get a block of their own, out of line. */
  private throughCopies(moves: readonly Move[], target: CodeBlock): CodeBlock {
    if (moves.length === 0) return target;
    const block = (this.code.block = new CodeBlock());
    block.next = target;
    this.code.blocks.push(block);
    this.moves(moves);
    return block;
  }

  private inst(inst: Inst): void {
    this.code.position = inst.position;
    if (this.code.demands) this.code.demand = { sgprs: inst.sgprDemand, vgprs: inst.vgprDemand };
    if (inst.moves) this.moves(inst.moves);
    switch (inst.pseudo) {
      case Pseudo.None:
        return inst.guard === Guard.None ? this.real(inst) : this.guarded(inst);
      case Pseudo.Join:
        return this.join(inst);
      case Pseudo.Split:
        return this.split(inst);
      case Pseudo.WholeWave:
        return this.wholeWave(inst);
      case Pseudo.ConstantAddress:
        return findConstantData(this.code, inst.definitionRegisters[0]);
      case Pseudo.Spill:
        return this.transfer(inst, inst.operands[0], inst.operandRegisters[0]);
      case Pseudo.Reload:
        return this.transfer(inst, inst.result, inst.definitionRegisters[0]);
      default:
        return undefined;
    }
  }

  private guarded(inst: Inst): void {
    const { code } = this;
    if (inst.guard !== Guard.LiveLanes) {
      drainMemory(code, inst.guard === Guard.AccessesDone);
      this.real(inst);
      return;
    }
    const { instructions } = code.block;
    const saveExec = this.program.maskOpcode(Opcode.s_and_saveexec_b64);
    if (instructions.length > 0 && instructions.at(-1) === this.helpersBackOn) instructions.pop();
    else code.add(saveExec, [code.spareSgprs], [code.keptMasks]);
    this.real(inst);
    this.helpersBackOn = code.add(this.program.maskOpcode(Opcode.s_mov_b64), [EXEC], [code.spareSgprs]);
  }

  private real(inst: Inst): void {
    const info = inst.info!;
    if (info.format === Format.Mimg) this.noteImageAddresses(inst);
    const definitions = this.settle(inst.definitionRegisters, info.definitions.length);
    const operands = this.settle(inst.operandRegisters, info.operands.length);
    const instruction = (inst.machine ??= shortInstruction(info.opcode, definitions, operands));
    instruction.definitions = definitions;
    instruction.operands = operands;
    for (let i = 0; i < operands.length; i++)
      if (inst.operands[i].isConstant)
        operands[i] = this.constant(instruction, inst.operands[i], info.operands[i]);
    chooseEncoding(this.program, instruction);
    this.code.push(instruction);
    if (inst.operands.length === 1 && inst.killsOperand(0) && instruction.definitions[0] === EXEC) {
      this.code.lastUses.add(instruction);
    }
  }

  private noteImageAddresses({ info, operands, operandRegisters, modifiers, tied }: Inst): void {
    const position = info!.operands.findIndex(({ size }) => size === SizeRule.ImageAddress);
    const first = operandRegisters[position];
    const addresses: number[] = [];
    for (let i = 0; i < operands[position].size; i++) addresses.push(first + i);
    // A sparse read's last operand is the zeros that its result starts as.
    const end = modifiers.tfe ? tied : operands.length;
    for (let i = info!.operands.length; i < end; i++) {
      if (operandRegisters[i] !== first + addresses.length) modifiers.addresses = addresses;
      addresses.push(operandRegisters[i]);
    }
    this.code.imageAddresses.set(modifiers, addresses);
  }

  /** The first `count` registers as they are encoded. The allocator's list is taken over where it fits. */
  private settle(registers: number[], count: number): number[] {
    const settled = registers.length === count ? registers : registers.slice(0, count);
    for (let i = 0; i < count; i++)
      if (settled[i] >= Above.LinearVgprs) settled[i] = this.register(settled[i]);
    return settled;
  }

  private constant(instruction: MachineInstruction, value: Value, wanted: OperandInfo): number {
    const inline =
      wanted.kind === OperandKind.Literal ? undefined : inlineCode(this.program.generation, value, wanted);
    if (inline === undefined) instruction.literal = value.low >>> 0;
    return inline ?? LITERAL;
  }

  private join({ operands, operandRegisters, definitionRegisters }: Inst): void {
    const moves = list<Move>();
    for (let i = 0, to = definitionRegisters[0]; i < operands.length; to += operands[i++].size) {
      if (operands[i].isConstant || operandRegisters[i] !== to)
        moves.push(new Move(operands[i], operandRegisters[i], to));
    }
    this.moves(moves);
  }

  private split(inst: Inst): void {
    const moves = list<Move>();
    const { definitions, definitionRegisters, operandRegisters } = inst;
    for (let i = 0, from = operandRegisters[0]; i < definitions.length; from += definitions[i++].size) {
      const to = definitionRegisters[i];
      if (!inst.leavesUnused(i) && from !== to) moves.push(new Move(definitions[i], from, to));
    }
    this.moves(moves);
  }

  private wholeWave({ operands, operandRegisters, definitions, definitionRegisters }: Inst): void {
    const { code, program } = this;
    const saved = definitionRegisters[0];
    const saveExec = this.program.maskOpcode(Opcode.s_or_saveexec_b64);
    code.addWithConstant(saveExec, saved, [], -1);
    for (let i = 1; i < definitions.length; i++) {
      const filler = operands[2 * i - 1];
      for (let dword = 0; dword < definitions[i].size; dword++) {
        const to = this.register(definitionRegisters[i]) + dword;
        const word = dword === 0 ? filler.low : filler.high;
        const inline = inlineConstant(program.generation, 32, word);
        if (inline === undefined) code.addWithConstant(Opcode.v_mov_b32, to, [], word);
        chooseEncoding(
          program,
          code.add(Opcode.v_cndmask_b32, [to], [inline ?? to, operandRegisters[2 * i - 2] + dword, saved]),
        );
      }
    }
  }

  private transfer(inst: Inst, { kind, size }: Value, register: number): void {
    if (kind === Kind.Vector) transferScratch(this.code, inst, register, size);
    else transferLanes(this.code, inst, register, size, this.register(Above.SpillVgprs));
  }

  private moves(moves: readonly Move[]): void {
    if (moves.length === 0) return;
    const copies = list<DwordCopy>();
    for (const { value, from, to } of moves) {
      if (value.kind === Kind.Undefined || (!value.isConstant && from === to)) continue;
      for (let i = 0; i < value.size; i++) {
        const source = value.isConstant ? undefined : this.register(from) + i;
        copies.push({ to: this.register(to) + i, from: source, word: i === 0 ? value.low : value.high });
      }
    }
    if (copies.length > 0) emitParallelCopy(this.code, copies);
  }

  /** Settles the registers that sit above the allocated ones. */
  private register(code: number): number {
    if (code < Above.LinearVgprs) return code;
    const { allocated, chip } = this.program;
    if (code < Above.SpillVgprs) return VGPR0 + allocated[Kind.Vector] + code - Above.LinearVgprs;
    if (code < Above.SharedVgprs)
      return VGPR0 + allocated[Kind.Vector] + allocated[Kind.Linear] + code - Above.SpillVgprs;
    if (code >= Above.KeptMasks) return this.code.keptMasks + code - Above.KeptMasks;
    if (code === Above.ScratchDescriptor) return this.code.scratchDescriptor;
    return VGPR0 + alignUp(vgprsNamed(this.program), chip.wave64.vgprGranule) + code - Above.SharedVgprs;
  }
}
