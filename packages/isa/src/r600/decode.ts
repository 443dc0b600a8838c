/** Machine code to a program. Every bit of every instruction is kept, or is an error. */
import { ALU_EXTENSION } from "../generated/r600-codecs.ts";
import { ALU_OPS, CONTROL_OPS, ControlOp, FETCH_OPS, RAT_OPS } from "../generated/r600-opcodes.ts";
import { LockMode } from "../generated/r600-vocabulary.ts";
import { blankControl, blankFetch } from "./blank.ts";
import type { Chip } from "./chip.ts";
import { Frame, type Codec } from "./codec.ts";
import { CODECS, findOp, type Instruction } from "./formats.ts";
import { literalCount, SLOT_NAMES, slotOf } from "./groups.ts";
import { clauseSize, FETCH_SIZE, layOut, naturalAddress } from "./layout.ts";
import type { OpcodeInfo } from "./opcode-info.ts";
import {
  AluGroup,
  AluInstruction,
  AluSource,
  ConstantLock,
  type AluClause,
  type ControlInstruction,
  type FetchClause,
} from "./program.ts";

const MOST_SOURCES = 3;
/** The fourth word of a fetch is padding, which some compilers leave dirty. */
const MOST_CHECKED_WORDS = 3;

/** The bytes are not a program for this chip. */
export class DecodeError extends Error {
  override readonly name = "DecodeError";
  /** In bytes. */
  readonly offset: number;

  constructor(offset: number, reason: string) {
    super(`at byte 0x${offset.toString(16)}: ${reason}`);
    this.offset = offset;
  }
}

/** A clause keeps its `address` only if the encoder would choose another. Throws a `DecodeError`. */
export function decodeProgram(chip: Chip, code: Uint8Array): ControlInstruction[] {
  if (code.length === 0) throw new DecodeError(0, "there is no code");
  const excess = code.length % 8;
  if (excess !== 0) throw new DecodeError(code.length - excess, "the code ends within a 64-bit word");
  return new Decoder(chip, wordsOf(code)).decode();
}

/** A copy, since the bytes may not be aligned. */
export function wordsOf(code: Uint8Array): Uint32Array {
  return new Uint32Array(new Uint8Array(code).buffer);
}

export function endsProgram(chip: Chip, instruction: ControlInstruction): boolean {
  if (instruction.op === ControlOp.CF_END || instruction.op === ControlOp.RETURN) return true;
  return chip.features.endOfProgramBit && instruction.kind !== "alu" && instruction.endOfProgram;
}

class Decoder {
  private readonly chip: Chip;
  private readonly words: Uint32Array;
  private readonly frame = new Frame();
  private readonly repacked = new Uint32Array(2 * FETCH_SIZE);
  /** By address, whether a clause lies there. */
  private readonly taken: Uint8Array;
  /** The address of the next control-flow instruction. */
  private next = 0;

  constructor(chip: Chip, words: Uint32Array) {
    this.chip = chip;
    this.words = words;
    this.taken = new Uint8Array(words.length / 2);
  }

  decode(): ControlInstruction[] {
    const program: ControlInstruction[] = [];
    const positions = new Map([[0, 0]]);
    let furthestTarget = 0;
    // Subroutines follow the end of the main program, so it goes on as far as anything jumps.
    while (this.taken[this.next] === 0) {
      const instruction = this.control();
      positions.set(this.next, program.push(instruction));
      if (instruction.kind === "flow" && CONTROL_OPS[instruction.op].jumps)
        furthestTarget = Math.max(furthestTarget, instruction.target);
      if (endsProgram(this.chip, instruction) && furthestTarget < this.next) break;
    }

    let end = this.next;
    program.forEach((instruction, position) => {
      if (instruction.kind === "flow" && CONTROL_OPS[instruction.op].jumps) {
        instruction.target =
          positions.get(instruction.target) ??
          this.fail(
            layOut(program).addresses[position],
            `no instruction starts at address ${instruction.target}`,
          );
      } else if (instruction.kind === "alu" || instruction.kind === "fetch") {
        const address = instruction.address!;
        if (address === naturalAddress(instruction, end)) instruction.address = undefined;
        end = address + clauseSize(instruction);
      }
    });
    return program;
  }

  private control(): ControlInstruction {
    const { chip, frame } = this;
    const isExtended = ALU_EXTENSION.opcode(chip.class, this.words, 2 * this.next) === 0;
    if (isExtended) this.next++;
    const address = this.next++;
    if (this.taken[address] !== 0) this.fail(address - 1, "nothing follows ALU_EXTENDED");
    const op = this.opAt(CONTROL_OPS, address, "control-flow");
    const instruction = blankControl(op);
    if (instruction.kind === "alu") {
      instruction.locks = Array.from(
        { length: isExtended ? 4 : 2 },
        () => new ConstantLock(0, 0, LockMode.None),
      );
      if (isExtended) this.unpack(ALU_EXTENSION, instruction, address - 1);
    } else if (isExtended) this.fail(address - 1, "no ALU clause follows ALU_EXTENDED");
    this.unpack(CODECS.get(CONTROL_OPS[op].format)!, instruction, address);

    if (instruction.kind === "flow") instruction.target = frame.address;
    else if (instruction.kind === "alu") this.aluClause(instruction, address, isExtended);
    else if (instruction.kind === "fetch") this.fetchClause(instruction, address);
    else if (instruction.kind === "rat") {
      const operation = RAT_OPS.findIndex(({ numbers }) => numbers[chip.class] === frame.operation);
      if (operation < 0) this.fail(address, `${chip.name} has no RAT operation ${frame.operation}`);
      instruction.operation = operation;
    }
    return instruction;
  }

  /** Marks the words of the clause whose control-flow instruction is at `owner`. */
  private claim(owner: number, start: number, size: number): void {
    if (start + size > this.taken.length) this.fail(owner, "the clause runs past the end of the code");
    if (start < this.next || this.taken.subarray(start, start + size).includes(1))
      this.fail(owner, "the clause overlaps other code");
    this.taken.fill(1, start, start + size);
  }

  private fetchClause(clause: FetchClause, owner: number): void {
    const { address, count } = this.frame;
    if (address % FETCH_SIZE !== 0) this.fail(owner, "a fetch clause must be aligned to 16 bytes");
    if (count >= this.chip.fetchClauseLength)
      this.fail(owner, `a clause holds at most ${this.chip.fetchClauseLength} fetches, not ${count + 1}`);
    this.claim(owner, address, FETCH_SIZE * (count + 1));
    clause.address = address;
    for (let at = address; at <= address + FETCH_SIZE * count; at += FETCH_SIZE) {
      const fetch = blankFetch(this.opAt(FETCH_OPS, at, "fetch"));
      this.unpack(CODECS.get(FETCH_OPS[fetch.op].format)!, fetch, at);
      clause.fetches.push(fetch);
    }
  }

  private aluClause(clause: AluClause, owner: number, isExtended: boolean): void {
    const { address, count } = this.frame;
    const end = address + count + 1;
    this.claim(owner, address, count + 1);
    clause.address = address;

    const { locks } = clause;
    while (locks.length > 0 && isBlank(locks.at(-1)!)) locks.pop();
    // A blank third lock stands for an ALU_EXTENDED that nothing needs.
    if (isExtended && locks.every(({ indexMode }) => !indexMode)) {
      while (locks.length < 3) locks.push(new ConstantLock(0, 0, LockMode.None));
    }
    for (let at = address; at < end;) at = this.group(clause, at, end);
  }

  /** Gives the address after the group. */
  private group(clause: AluClause, start: number, end: number): number {
    const group = new AluGroup();
    let at = start;
    let previous = -1;
    do {
      if (at === end) this.fail(start, "the clause ends within this group");
      const instruction = this.alu(at);
      const { op, channel } = instruction;
      const slot = slotOf(this.chip, op, channel, group.slots[channel] !== undefined);
      if (slot <= previous)
        this.fail(
          at,
          `${ALU_OPS[op].name} needs slot ${SLOT_NAMES[slot]}, but follows slot ${SLOT_NAMES[previous]}`,
        );
      group.slots[slot] = instruction;
      previous = slot;
      at++;
    } while (!this.frame.last);

    const count = literalCount(group);
    const after = at + ((count + 1) >> 1);
    if (after > end) this.fail(start, "the clause ends before this group's literals");
    group.literals = [...this.words.subarray(2 * at, 2 * after)];
    if (group.literals[count] === 0) group.literals.pop();
    clause.groups.push(group);
    return after;
  }

  private alu(address: number): AluInstruction {
    const op = this.opAt(ALU_OPS, address, "ALU");
    const sources = Array.from({ length: MOST_SOURCES }, () => new AluSource(0));
    const instruction = new AluInstruction(op, 0, 0, sources);
    this.unpack(CODECS.get(ALU_OPS[op].format)!, instruction, address);
    while (sources.length > ALU_OPS[op].sources.length && isBlank(sources.at(-1)!)) sources.pop();
    return instruction;
  }

  private opAt(table: readonly OpcodeInfo[], address: number, kind: string): number {
    const op = findOp(table, this.chip.class, this.words, 2 * address);
    return op ?? this.fail(address, `this is no ${kind} instruction of ${this.chip.name}`);
  }

  private unpack<Record extends Instruction>(codec: Codec<Record>, record: Record, address: number): void {
    const { chip, frame, words, repacked } = this;
    codec.unpack(chip.class, record, frame, words, 2 * address);
    codec.pack(chip.class, record, frame, repacked, 0);
    for (let word = 0; word < Math.min(codec.words, MOST_CHECKED_WORDS); word++) {
      const stray = (words[2 * address + word] ^ repacked[word]) >>> 0;
      if (stray !== 0) this.fail(address, `word ${word} sets the reserved bits 0x${stray.toString(16)}`);
    }
  }

  private fail(address: number, reason: string): never {
    throw new DecodeError(8 * address, reason);
  }
}

function isBlank(record: AluSource | ConstantLock): boolean {
  return Object.values(record).every((value) => !value);
}
