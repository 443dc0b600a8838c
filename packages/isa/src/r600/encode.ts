/** A program to machine code. It refuses what has no encoding; `checkProgram` knows the other rules. */
import { EncodingError } from "../encoding-error.ts";
import { ALU_EXTENSION } from "../generated/r600-codecs.ts";
import { ALU_OPS, CONTROL_OPS, FETCH_OPS, RAT_OPS } from "../generated/r600-opcodes.ts";
import { Slot } from "../generated/r600-vocabulary.ts";
import type { Chip } from "./chip.ts";
import { Frame } from "./codec.ts";
import { CODECS, type Instruction } from "./formats.ts";
import { literalCount, SLOT_NAMES, slotOf } from "./groups.ts";
import { clauseSize, FETCH_SIZE, layOut, needsExtension, type ProgramLayout } from "./layout.ts";
import type { OpcodeInfo } from "./opcode-info.ts";
import type { AluClause, AluGroup, AluInstruction, FetchClause, Program } from "./program.ts";

/** An `EncodingError` that knows its instruction. */
export class InstructionError extends EncodingError {
  readonly instruction: Instruction;

  constructor(instruction: Instruction, message: string) {
    super(message);
    this.instruction = instruction;
  }
}

/** Throws an `EncodingError`. */
export function encodeProgram(chip: Chip, program: Program): Uint8Array {
  return new Encoder(chip, program).encode();
}

class Encoder {
  private readonly chip: Chip;
  private readonly program: Program;
  private readonly layout: ProgramLayout;
  private readonly words: Uint32Array;
  /** By address. Clauses that state their addresses could collide. */
  private readonly taken: Uint8Array;
  private readonly frame = new Frame();

  constructor(chip: Chip, program: Program) {
    this.chip = chip;
    this.program = program;
    this.layout = layOut(program);
    this.words = new Uint32Array(2 * this.layout.size);
    this.taken = new Uint8Array(this.layout.size).fill(1, 0, this.layout.addresses[program.length]);
  }

  encode(): Uint8Array {
    const { program, layout, frame } = this;
    program.forEach((instruction, position) => {
      const info = CONTROL_OPS[instruction.op];
      if (instruction.kind === "alu" || instruction.kind === "fetch") {
        this.clause(instruction, layout.clauseAddresses[position]);
      } else if (instruction.kind === "flow") {
        frame.address = info.jumps ? layout.addresses[instruction.target] : instruction.target;
        if (frame.address === undefined)
          throw new InstructionError(instruction, `${info.name} leaves the program`);
      } else if (instruction.kind === "rat") {
        frame.operation = this.numberOf(instruction, RAT_OPS[instruction.operation]);
      }
      this.pack(instruction, info, layout.addresses[position + 1] - 1);
      if (instruction.kind === "alu") this.extension(instruction, layout.addresses[position]);
    });
    return new Uint8Array(this.words.buffer);
  }

  private clause(clause: AluClause | FetchClause, address: number): void {
    const size = clauseSize(clause);
    const count = clause.kind === "alu" ? size : clause.fetches.length;
    const limit = clause.kind === "alu" ? this.chip.aluClauseSlots : this.chip.fetchClauseLength;
    if (count < 1 || count > limit) {
      const unit = clause.kind === "alu" ? "instructions and pairs of literals" : "fetches";
      throw new InstructionError(clause, `a clause holds 1 to ${limit} ${unit}, not ${count}`);
    }
    if (this.taken.subarray(address, address + size).includes(1))
      throw new InstructionError(clause, `the clause at address ${address} overlaps other code`);
    this.taken.fill(1, address, address + size);

    if (clause.kind === "alu")
      clause.groups.reduce((next, group) => this.group(clause, group, next), address);
    else {
      if (address % FETCH_SIZE !== 0)
        throw new InstructionError(clause, "a fetch clause needs an even address");
      clause.fetches.forEach((fetch, index) =>
        this.pack(fetch, FETCH_OPS[fetch.op], address + FETCH_SIZE * index),
      );
    }
    this.frame.address = address;
    this.frame.count = count - 1;
  }

  /** Gives the address after the group. */
  private group(clause: AluClause, group: AluGroup, address: number): number {
    const { slots, literals } = group;
    const last = slots.findLastIndex((instruction) => instruction !== undefined);
    if (last < 0) throw new InstructionError(clause, "a group is empty");
    for (let slot = 0; slot <= last; slot++) {
      const instruction = slots[slot];
      if (!instruction) continue;
      this.frame.last = slot === last;
      this.pack(instruction, ALU_OPS[instruction.op], address++);
      const mistake = findPlacementMistake(this.chip, group, instruction, slot);
      if (mistake !== undefined) throw new InstructionError(instruction, mistake);
    }

    const needed = literalCount(group);
    if (literals.length < needed || literals.length > needed + (needed % 2))
      throw new InstructionError(
        slots[last]!,
        `the group reads ${needed} literals but has ${literals.length}`,
      );
    for (let index = 0; index < literals.length; index++) this.words[2 * address + index] = literals[index];
    return address + ((literals.length + 1) >> 1);
  }

  private extension(clause: AluClause, address: number): void {
    const { chip } = this;
    if (clause.locks.length > chip.constantLocks)
      throw new InstructionError(clause, `a clause has at most ${chip.constantLocks} locks on ${chip.name}`);
    if (!needsExtension(clause)) return;
    if (chip.indexableConstantBuffers === 0)
      throw new InstructionError(clause, `${chip.name} cannot index constant buffers`);
    try {
      ALU_EXTENSION.pack(chip.class, clause, this.frame, this.words, 2 * address);
    } catch (error) {
      throw this.blame(error, clause, CONTROL_OPS[clause.op]);
    }
  }

  private pack(instruction: Instruction, info: OpcodeInfo, address: number): void {
    this.frame.opcode = this.numberOf(instruction, info);
    try {
      CODECS.get(info.format)!.pack(this.chip.class, instruction, this.frame, this.words, 2 * address);
    } catch (error) {
      throw this.blame(error, instruction, info);
    }
  }

  private blame(error: unknown, instruction: Instruction, info: OpcodeInfo): unknown {
    if (!(error instanceof EncodingError)) return error;
    return new InstructionError(instruction, `${info.name} on ${this.chip.name}: ${error.message}`);
  }

  private numberOf(instruction: Instruction, { name, numbers }: OpcodeInfo): number {
    const number = numbers[this.chip.class];
    if (number === undefined) throw new InstructionError(instruction, `${this.chip.name} has no ${name}`);
    return number;
  }
}

/** Why the hardware would not read the instruction as being in this slot, if it would not. */
export function findPlacementMistake(
  chip: Chip,
  group: AluGroup,
  { op, channel, sources }: AluInstruction,
  slot: Slot,
): string | undefined {
  const { name, sources: types } = ALU_OPS[op];
  if (sources.length < types.length) return `${name} needs ${types.length} sources`;
  const actual = slotOf(chip, op, channel, slot === Slot.Trans && group.slots[channel] !== undefined);
  if (actual === slot) return undefined;
  if (actual === Slot.Trans) return `${name} runs only in slot t on ${chip.name}`;
  if (slot !== Slot.Trans) return `slot ${SLOT_NAMES[slot]} cannot write channel ${SLOT_NAMES[channel]}`;
  if (!chip.features.transSlot) return `${chip.name} has no slot t`;
  if (slotOf(chip, op, channel, true) !== Slot.Trans) return `${name} cannot run in slot t`;
  return `${name} goes to slot t only when slot ${SLOT_NAMES[channel]}, its channel's, is taken`;
}
