/** Assembly text to machine code. */
import { AssemblyError, forEachLine, type Scanner } from "../../assembly/scanner.ts";
import {
  ALU_OPS,
  CONTROL_OPS,
  FETCH_OPS,
  RAT_OPS,
  type ControlOp,
  type FetchOp,
} from "../../generated/r600-opcodes.ts";
import { ExportType } from "../../generated/r600-vocabulary.ts";
import { blankControl, blankFetch } from "../blank.ts";
import type { Chip } from "../chip.ts";
import { wordsOf } from "../decode.ts";
import { encodeProgram, InstructionError } from "../encode.ts";
import type { Instruction } from "../formats.ts";
import { SLOT_NAMES } from "../groups.ts";
import type { OpcodeInfo } from "../opcode-info.ts";
import type { ControlInstruction, Fetch, FlowInstruction } from "../program.ts";
import { checkProgram } from "../rules/check-program.ts";
import { GroupParser } from "./alu.ts";
import { hint, MAX_ADDRESS, parseModifier, parseValue } from "./modifiers.ts";
import { parseChannel, parseLocks, parseMask, parseRegister, parseSwizzle } from "./operands.ts";

const ALU_LINE = /(?:(\d+)\s+)?([xyzwt])\s*:/iy;
const LABEL = /([a-z_.$][\w.$]*)\s*:/iy;

interface Place {
  readonly line: number;
  readonly column: number;
}

/** Throws an `AssemblyError` at the first mistake, which may be a broken rule of the hardware's. */
export function assemble(chip: Chip, text: string): Uint8Array {
  const assembler = new Assembler(chip);
  forEachLine(text, (scanner) => assembler.addLine(scanner));
  return assembler.finish();
}

const positionsByName = new Map<readonly OpcodeInfo[], Map<string, number>>();

function namesOf(table: readonly OpcodeInfo[]): Map<string, number> {
  if (!positionsByName.has(table))
    positionsByName.set(table, new Map(table.map(({ name }, op) => [name, op])));
  return positionsByName.get(table)!;
}

function placeOf({ line, position }: Scanner): Place {
  return { line, column: position + 1 };
}

function failAt({ line, column }: Place, reason: string): never {
  throw new AssemblyError(line, column, reason);
}

class Assembler {
  private readonly chip: Chip;
  private readonly program: ControlInstruction[] = [];
  private readonly places = new Map<Instruction, Place>();
  private readonly labels = new Map<string, number>();
  private readonly jumps: { jump: FlowInstruction; label: string; place: Place }[] = [];
  private readonly strayWords: { index: number; word: number }[] = [];
  /** The instruction whose clause the next line may add to. */
  private open: ControlInstruction | undefined;
  private group: GroupParser | undefined;
  private isChecked = true;

  constructor(chip: Chip) {
    this.chip = chip;
  }

  addLine(scanner: Scanner): void {
    if (scanner.atEnd) return;
    const place = placeOf(scanner);
    const slot = scanner.match(ALU_LINE);
    if (slot) this.addAlu(scanner, place, SLOT_NAMES.indexOf(slot[2].toLowerCase()), slot[1] !== undefined);
    else if (scanner.match(/literals\b(?!\s*:)/iy)) {
      (this.group ?? failAt(place, "literals must follow the instructions of a group")).addLiterals(scanner);
    } else {
      this.endGroup();
      for (let label; (label = scanner.match(LABEL));) this.addLabel(label[1], place);
      if (scanner.sees(".")) this.addDirective(scanner);
      else if (!scanner.atEnd) this.addControlOrFetch(scanner);
    }
    if (!scanner.atEnd) scanner.expected("the end of the line");
  }

  finish(): Uint8Array {
    this.endGroup();
    if (this.program.length === 0) failAt({ line: 1, column: 1 }, "there are no instructions");
    for (const { jump, label, place } of this.jumps) {
      jump.target = this.labels.get(label) ?? failAt(place, `there is no label "${label}"`);
    }
    const encoded = wordsOf(this.encode());
    const [violation] = this.isChecked ? checkProgram(this.chip, this.program) : [];
    if (violation) failAt(this.places.get(violation.instruction)!, violation.message);

    const length = this.strayWords.reduce(
      (most, { index }) => Math.max(most, (index | 1) + 1),
      encoded.length,
    );
    const words = new Uint32Array(length);
    words.set(encoded);
    for (const { index, word } of this.strayWords) words[index] = word;
    return new Uint8Array(words.buffer);
  }

  private encode(): Uint8Array {
    try {
      return encodeProgram(this.chip, this.program);
    } catch (error) {
      if (!(error instanceof InstructionError)) throw error;
      return failAt(this.places.get(error.instruction)!, error.message);
    }
  }

  private addLabel(name: string, place: Place): void {
    if (this.labels.has(name)) failAt(place, `the label "${name}" is defined twice`);
    this.labels.set(name, this.program.length);
    this.open = undefined;
  }

  private addDirective(scanner: Scanner): void {
    if (scanner.match(/\.unchecked\b/iy)) this.isChecked = false;
    else if (scanner.match(/\.word\b/iy)) {
      const index = scanner.integer(0, 4 * MAX_ADDRESS + 3);
      scanner.expect(",");
      this.strayWords.push({ index, word: scanner.integer(0, 2 ** 32 - 1) });
    } else scanner.expected(".unchecked or .word");
  }

  private addAlu(scanner: Scanner, place: Place, slot: number, startsGroup: boolean): void {
    const clause = this.open;
    if (clause?.kind !== "alu") failAt(place, "an ALU instruction must come under ALU or one of its kin");
    if (startsGroup || !this.group) {
      this.endGroup();
      this.group = new GroupParser(this.chip);
      clause.groups.push(this.group.group);
    }
    if (this.group.group.slots[slot])
      failAt(
        place,
        `this group already has a slot ${SLOT_NAMES[slot]}; a number before the slot starts a new group`,
      );
    const start = placeOf(scanner);
    const op = this.opcode(scanner, ALU_OPS, "an ALU instruction");
    this.places.set(this.group.addInstruction(scanner, op, slot), start);
  }

  private endGroup(): void {
    this.group?.finish(this.isChecked);
    this.group = undefined;
  }

  private addControlOrFetch(scanner: Scanner): void {
    const place = placeOf(scanner);
    const name = /^\w*/.exec(scanner.rest)![0].toUpperCase();
    const clause = this.open;
    const isControl = namesOf(CONTROL_OPS).has(name);
    if (!isControl && namesOf(ALU_OPS).has(name))
      failAt(place, `${name} needs a slot before it, as in "0 x: ${name}"`);
    if (!isControl && clause?.kind === "fetch") {
      const fetch = parseFetch(scanner, this.opcode(scanner, FETCH_OPS, "a fetch"));
      clause.fetches.push(fetch);
      this.places.set(fetch, place);
      return;
    }
    if (namesOf(FETCH_OPS).has(name)) failAt(place, `${name} must come under TEX, VTX or GDS`);
    this.open = this.control(scanner, this.opcode(scanner, CONTROL_OPS, "a control-flow instruction"));
    this.program.push(this.open);
    this.places.set(this.open, place);
  }

  private opcode(scanner: Scanner, table: readonly OpcodeInfo[], what: string): number {
    const start = scanner.position;
    const name = (scanner.match(/[a-z]\w*/iy) ?? scanner.expected(what))[0].toUpperCase();
    const names = namesOf(table);
    const op = names.get(name) ?? scanner.fail(`${name} is not ${what}${hint(name, names.keys())}`, start);
    if (table[op].numbers[this.chip.class] === undefined)
      scanner.fail(`${this.chip.name} has no ${name}`, start);
    return op;
  }

  private control(scanner: Scanner, op: ControlOp): ControlInstruction {
    const control = blankControl(op);
    if (control.kind === "flow") this.target(scanner, control);
    else if (control.kind === "alu") control.locks = parseLocks(scanner);
    else if (control.kind !== "fetch") {
      if (control.kind === "export") control.type = parseValue(scanner, ExportType);
      if (control.kind === "rat") {
        control.operation = this.opcode(scanner, RAT_OPS, "a RAT operation");
        control.rat = Number((scanner.match(/RAT(\d+)/iy) ?? scanner.expected("a target, such as RAT0"))[1]);
      } else control.base = scanner.integer(0, MAX_ADDRESS);
      scanner.expect(",");
      ({ index: control.gpr, relative: control.relative } = parseRegister(scanner, "AL"));
      if (control.kind === "export") control.swizzle = parseSwizzle(scanner, 4);
      else control.componentMask = parseMask(scanner);
      if (control.kind === "rat")
        control.indexGpr = Number(
          (scanner.match(/,\s*R(\d+)/iy) ?? scanner.expected("a comma and the index register"))[1],
        );
    }
    while (!scanner.atEnd) parseModifier(scanner, CONTROL_OPS[op].format, control);
    return control;
  }

  private target(scanner: Scanner, jump: FlowInstruction): void {
    const place = placeOf(scanner);
    if (CONTROL_OPS[jump.op].jumps)
      this.jumps.push({ jump, label: scanner.tryWord() ?? scanner.expected("a label"), place });
    else if (/^\d/.test(scanner.rest)) jump.target = scanner.integer(0, 2 ** 32 - 1);
  }
}

function parseFetch(scanner: Scanner, op: FetchOp): Fetch {
  const fetch = blankFetch(op);
  ({ index: fetch.destination, relative: fetch.destinationRelative } = parseRegister(scanner, "AL"));
  fetch.destinationSwizzle = parseSwizzle(scanner, 4);
  scanner.expect(",");
  ({ index: fetch.source, relative: fetch.sourceRelative } = parseRegister(scanner, "AL"));
  if ("sourceSwizzle" in fetch) fetch.sourceSwizzle = parseSwizzle(scanner, fetch.sourceSwizzle.length);
  else fetch.sourceChannel = parseChannel(scanner);
  while (!scanner.atEnd) parseModifier(scanner, FETCH_OPS[op].format, fetch);
  return fetch;
}
