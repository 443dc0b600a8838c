/** Machine code to text that assembles to the same bytes. */
import { ALU_OPS, CONTROL_OPS, FETCH_OPS, RAT_OPS } from "../../generated/r600-opcodes.ts";
import { ExportType } from "../../generated/r600-vocabulary.ts";
import { blankControl, blankFetch } from "../blank.ts";
import type { Chip } from "../chip.ts";
import { decodeProgram, wordsOf } from "../decode.ts";
import { encodeProgram } from "../encode.ts";
import type { Instruction } from "../formats.ts";
import { groupSize } from "../groups.ts";
import { FETCH_SIZE, layOut } from "../layout.ts";
import type { OpcodeInfo } from "../opcode-info.ts";
import type { ControlInstruction, Fetch, Program } from "../program.ts";
import { checkProgram } from "../rules/check-program.ts";
import { CLAUSE_INDENT, printGroup } from "./alu.ts";
import { printModifiers, printValue } from "./modifiers.ts";
import { CHANNELS, printLock, printMask, printRegister, printSwizzle } from "./operands.ts";

export interface ListingLine {
  /** A group's `literals` follow its last instruction here, after a line break. */
  readonly text: string;
  /** Of the instruction on the line, if it has one, in bytes. */
  readonly offset?: number;
  readonly opcode?: string;
  readonly instruction?: Instruction;
}

/** Code that breaks a rule gets a comment there. Throws a `DecodeError` if the bytes are no program at all. */
export function disassemble(chip: Chip, code: Uint8Array): string {
  const program = decodeProgram(chip, code);
  const comments = new Map<Instruction | undefined, string>();
  for (const { instruction, message } of checkProgram(chip, program)) {
    comments.set(instruction, `${comments.get(instruction) ?? ""} ; error: ${message}`);
  }
  const lines = [
    ...(comments.size > 0 ? [".unchecked"] : []),
    ...listProgram(chip, program).map(({ text, instruction }) => text + (comments.get(instruction) ?? "")),
    ...strayWords(wordsOf(code), wordsOf(encodeProgram(chip, program))),
  ];
  return lines.map((line) => `${line}\n`).join("");
}

/** Padding that is not zero, and whatever follows the program. */
function strayWords(code: Uint32Array, encoded: Uint32Array): string[] {
  const lines: string[] = [];
  code.forEach((word, index) => {
    const setsLength = index === code.length - 1 && index >= encoded.length;
    if (word !== (encoded[index] ?? 0) || setsLength) lines.push(`.word ${index}, 0x${word.toString(16)}`);
  });
  return lines;
}

/** Each clause comes under the instruction that runs it. */
export function listProgram(chip: Chip, program: Program): ListingLine[] {
  const { addresses, clauseAddresses } = layOut(program);
  const targets = new Set(
    program.flatMap((control) =>
      control.kind === "flow" && CONTROL_OPS[control.op].jumps ? control.target : [],
    ),
  );
  const lines: ListingLine[] = [];
  const add = (
    text: string,
    address: number,
    instruction: Instruction,
    table: readonly OpcodeInfo[],
  ): void => {
    lines.push({ text, offset: 8 * address, opcode: table[instruction.op].name, instruction });
  };
  let groupNumber = 0;
  program.forEach((control, position) => {
    if (targets.has(position)) lines.push({ text: `${labelOf(position)}:` });
    add(printControl(control), addresses[position], control, CONTROL_OPS);
    let address = clauseAddresses[position];
    for (const fetch of control.kind === "fetch" ? control.fetches : []) {
      add(CLAUSE_INDENT + printFetch(fetch), address, fetch, FETCH_OPS);
      address += FETCH_SIZE;
    }
    for (const group of control.kind === "alu" ? control.groups : []) {
      printGroup(chip, group, groupNumber++).forEach(([text, alu], index) =>
        add(text, address + index, alu, ALU_OPS),
      );
      address += groupSize(group);
    }
  });
  if (targets.has(program.length)) lines.push({ text: `${labelOf(program.length)}:` });
  return lines;
}

export function labelOf(position: number): string {
  return `label_${position}`;
}

function printControl(control: ControlInstruction): string {
  const { name, format } = CONTROL_OPS[control.op];
  const modifiers = printModifiers(format, control, blankControl(control.op));
  return [name, controlOperands(control), ...modifiers].filter(Boolean).join(" ");
}

function controlOperands(control: ControlInstruction): string {
  switch (control.kind) {
    case "flow":
      return CONTROL_OPS[control.op].jumps ? labelOf(control.target) : String(control.target || "");
    case "fetch":
      return "";
    case "alu": {
      const isImplied = (lock: object, position: number): boolean =>
        position < control.locks.length - 1 && !Object.values(lock).some(Boolean);
      return control.locks
        .flatMap((lock, position) => (isImplied(lock, position) ? [] : printLock(lock, position)))
        .join(" ");
    }
  }
  const data = printRegister(control.gpr, control.relative, "AL");
  switch (control.kind) {
    case "export":
      return `${printValue(control.type, ExportType)} ${control.base}, ${data}${printSwizzle(control.swizzle)}`;
    case "memory":
      return `${control.base}, ${data}${printMask(control.componentMask)}`;
    case "rat":
      return `${RAT_OPS[control.operation].name} RAT${control.rat}, ${data}${printMask(control.componentMask)}, R${control.indexGpr}`;
  }
}

function printFetch(fetch: Fetch): string {
  const { name, format } = FETCH_OPS[fetch.op];
  const destination =
    printRegister(fetch.destination, fetch.destinationRelative, "AL") +
    printSwizzle(fetch.destinationSwizzle);
  const source = printRegister(fetch.source, fetch.sourceRelative, "AL");
  const channels =
    "sourceSwizzle" in fetch ? printSwizzle(fetch.sourceSwizzle) : `.${CHANNELS[fetch.sourceChannel]}`;
  const modifiers = printModifiers(format, fetch, blankFetch(fetch.op));
  return [name, `${destination}, ${source}${channels}`, ...modifiers].join(" ");
}
