/** ALU groups as text, in both directions. */
import type { Scanner } from "../../assembly/scanner.ts";
import { ALU_OPS, Format, type AluOp } from "../../generated/r600-opcodes.ts";
import {
  Select,
  Slot,
  TRANS_READ_CYCLES,
  ValueType,
  VECTOR_READ_CYCLES,
} from "../../generated/r600-vocabulary.ts";
import type { Chip } from "../chip.ts";
import { SLOT_NAMES, usedSources } from "../groups.ts";
import { AluGroup, AluInstruction, AluSource } from "../program.ts";
import { assignBankSwizzles, findReadMistake } from "../rules/bank-swizzles.ts";
import { selectOfWord } from "../selects.ts";
import { parseModifier, printModifiers } from "./modifiers.ts";
import {
  CHANNELS,
  parseChannel,
  parseRegister,
  parseSource,
  printRegister,
  printSource,
  printWord,
  tryWord,
} from "./operands.ts";

const NUMBER_WIDTH = 5;
const NAME_WIDTH = 14;
export const CLAUSE_INDENT = " ".repeat(NUMBER_WIDTH + 1);

type Line = [text: string, instruction: AluInstruction];

export function printGroup(chip: Chip, group: AluGroup, number: number): Line[] {
  const inPlace = hasImpliedLiterals(group) ? group.literals : [];
  const lines: Line[] = [];
  group.slots.forEach((instruction, slot) => {
    if (!instruction) return;
    const margin = lines.length === 0 ? `${String(number).padStart(NUMBER_WIDTH)} ` : CLAUSE_INDENT;
    lines.push([`${margin}${SLOT_NAMES[slot]}: ${printAlu(chip, instruction, slot, inPlace)}`, instruction]);
  });
  if (inPlace.length < group.literals.length) {
    const values = group.literals.map((word) => printWord(word, true));
    lines.at(-1)![0] += `\n${CLAUSE_INDENT}literals ${values.join(", ")}`;
  }
  return lines;
}

/** Whether the assembler would make this list of literals from their values: each once, in order of use. */
function hasImpliedLiterals({ slots, literals }: AluGroup): boolean {
  const sources = slots.flatMap((instruction) => (instruction ? usedSources(instruction) : []));
  const read = sources.filter(({ select }) => select === Select.Literal);
  const implied = [...new Set(read.map(({ channel }) => literals[channel]))];
  const isInOrder = implied.join() === literals.join();
  return (
    isInOrder &&
    read.every(({ relative }) => !relative) &&
    literals.every((word) => selectOfWord(word) === Select.Literal)
  );
}

function printAlu(chip: Chip, instruction: AluInstruction, slot: Slot, literals: readonly number[]): string {
  const { name, format, sources: types } = ALU_OPS[instruction.op];
  const sources = instruction.sources.map((source, index) => {
    const word = index < types.length ? literals[source.channel] : undefined;
    const isFloat =
      types[index] === ValueType.F32 || (types[index] === ValueType.B32 && looksLikeFloat(word ?? 0));
    return printSource(chip, source, word === undefined ? undefined : printWord(word, isFloat));
  });

  const blank = new AluInstruction(instruction.op, 0, 0, []);
  const swizzle = instruction.bankSwizzle === 0 ? undefined : swizzleNames(slot)[instruction.bankSwizzle];
  if (swizzle) blank.bankSwizzle = instruction.bankSwizzle;
  const operands = [printDestination(instruction), ...sources].join(", ");
  const modifiers = printModifiers(format, instruction, blank).concat(swizzle ?? []);
  return [name.padEnd(NAME_WIDTH), operands, ...modifiers].join(" ");
}

/** Between about 1e-9 and 1e9 in size. */
function looksLikeFloat(word: number): boolean {
  return Math.abs(((word >>> 23) & 0xff) - 127) <= 30;
}

/** A result that is not written is `_.x`, or is in brackets if the unused register number is not 0. */
function printDestination({ gpr, channel, relative, write }: AluInstruction): string {
  const register = `${printRegister(gpr, relative, "AR")}.${CHANNELS[channel]}`;
  if (write) return register;
  return gpr === 0 && !relative ? `_.${CHANNELS[channel]}` : `(${register})`;
}

function swizzleNames(slot: Slot): string[] {
  const [prefix, table] = slot === Slot.Trans ? ["SCL", TRANS_READ_CYCLES] : ["VEC", VECTOR_READ_CYCLES];
  return table.map((cycles) => `${prefix}_${cycles.join("")}`);
}

/** Collects the lines of one group. */
export class GroupParser {
  readonly group = new AluGroup();
  private readonly chip: Chip;
  /** Sources that were written as numbers, which wait for any `literals` line. */
  private readonly numbers: { source: AluSource; word: number; scanner: Scanner; position: number }[] = [];
  private statesSwizzle = false;

  constructor(chip: Chip) {
    this.chip = chip;
  }

  /** Reads what follows the opcode. */
  addInstruction(scanner: Scanner, op: AluOp, slot: Slot): AluInstruction {
    const { name, format, sources: types } = ALU_OPS[op];
    const instruction = parseDestination(scanner, op);
    while (scanner.take(",")) instruction.sources.push(this.source(scanner));
    const count = instruction.sources.length;
    if (count < types.length || count > Math.max(types.length, format === Format.Op2 ? 2 : 3))
      scanner.fail(`${name} takes ${types.length} source${types.length === 1 ? "" : "s"}, not ${count}`);

    while (!scanner.atEnd) {
      const start = scanner.position;
      const swizzle = scanner.match(/(VEC|SCL)_\w*/iy)?.[0].toUpperCase();
      if (swizzle !== undefined) {
        instruction.bankSwizzle = swizzleNames(slot).indexOf(swizzle);
        if (instruction.bankSwizzle < 0)
          scanner.fail(`slot ${SLOT_NAMES[slot]} takes one of ${swizzleNames(slot).join(", ")}`, start);
      }
      if (swizzle !== undefined || parseModifier(scanner, format, instruction) === "bankSwizzle")
        this.statesSwizzle = true;
    }
    this.group.slots[slot] = instruction;
    return instruction;
  }

  addLiterals(scanner: Scanner): void {
    do this.group.literals.push(tryWord(scanner) ?? scanner.expected("a number"));
    while (scanner.take(","));
  }

  /** With `choosesSwizzles`, a group that states none gets those that it needs. */
  finish(choosesSwizzles: boolean): void {
    const { chip, group } = this;
    for (const { source, word, scanner, position } of this.numbers) {
      if (!group.literals.includes(word)) group.literals.push(word);
      source.channel = group.literals.indexOf(word);
      if (source.channel >= chip.literalsPerGroup)
        scanner.fail(`a group has at most ${chip.literalsPerGroup} literals`, position);
    }
    if (!choosesSwizzles || this.statesSwizzle) return;
    const hasFixed = group.slots.some((instruction) => instruction && ALU_OPS[instruction.op].bankSwizzle);
    if (hasFixed || findReadMistake(chip, group) !== undefined) assignBankSwizzles(chip, group);
  }

  private source(scanner: Scanner): AluSource {
    const { position } = scanner;
    return parseSource(this.chip, scanner, (word) => {
      const source = new AluSource(selectOfWord(word));
      if (source.select === Select.Literal) this.numbers.push({ source, word, scanner, position });
      return source;
    });
  }
}

function parseDestination(scanner: Scanner, op: AluOp): AluInstruction {
  const isDiscarded = scanner.take("_");
  const isBracketed = !isDiscarded && scanner.take("(");
  const { index, relative } = isDiscarded ? { index: 0, relative: false } : parseRegister(scanner, "AR");
  const instruction = new AluInstruction(op, index, parseChannel(scanner), []);
  if (isBracketed) scanner.expect(")");
  instruction.relative = relative;
  instruction.write = !isDiscarded && !isBracketed;
  return instruction;
}
