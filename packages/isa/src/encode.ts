/** Instructions to words. */
import type { Target } from "./chip.ts";
import { isInlineConstant } from "./constants.ts";
import { Encoding } from "./encoding.ts";
import { Generation } from "./generated/chips.ts";
import { Field, Format } from "./generated/formats.ts";
import type { MachineInstruction } from "./generated/machine-instruction.ts";
import { Opcode } from "./generated/opcode.ts";
import { OperandKind, SizeRule } from "./generated/vocabulary.ts";
import { UNUSED, type Layout } from "./layout.ts";
import { addressRuns, returnsValue, sizeByRule } from "./operand-size.ts";
import { isVgpr, LITERAL, M0, OFF, VGPR0 } from "./registers.ts";
import { EncodingError } from "./encoding-error.ts";
import { formOf, tablesFor, type OpcodeEntry, type OperandEntry, type Tables } from "./tables.ts";

/** The bit of `opsel` that belongs to the destination. */
export const DESTINATION_HALF = 8;
/** The bit of a VGPR number that picks the half, in layouts with `halves`. */
export const HIGH_HALF = 128;

// Encoding allocates nothing: it works in these, and in the variables below them.
const fields = new Int32Array(Field.none + 1);
const addresses = new Int32Array(12);
/** The words of the last instruction that `pack` accepted. */
export const packed = new Int32Array(6);
/** A bit for each field whose register is not the one that a layout without the field implies. */
let neededFields = 0;
let usesLiteral = false;

/** Appends the instruction's unsigned words. Throws an `EncodingError` if the target cannot express it. */
export function encode(instruction: MachineInstruction, target: Target, words: number[]): void {
  const tables = tablesFor(target);
  const length = pack(instruction, tables);
  if (typeof length === "string")
    throw new EncodingError(
      `cannot encode ${Opcode[instruction.opcode]} on ${Generation[tables.generation]}: ${length}`,
    );
  for (let index = 0; index < length; index++) words.push(packed[index] >>> 0);
}

/** Fills `packed` and returns its length, or says why the instruction has no encoding. */
export function pack(instruction: MachineInstruction, tables: Tables): number | string {
  if (tables.opcodes[instruction.opcode]?.format === Format.Vopd) return packPair(instruction, tables);
  return packOne(instruction, tables);
}

function packOne(instruction: MachineInstruction, tables: Tables): number | string {
  const entry = tables.opcodes[instruction.opcode];
  if (!entry) return "the target lacks it";
  const { number, layouts } = formOf(entry, instruction.encoding, tables.generation);
  if (layouts.length === 0) return `it has no ${Encoding[instruction.encoding]} form`;
  let fault = gatherRegisters(instruction, entry, tables, layouts[0].halves);
  if (entry.memory) fault ??= checkOptionalRegisters(instruction, entry, tables);
  if (fault !== undefined) return fault;

  for (let index = 0; index < layouts.length; index++) {
    const layout = layouts[index];
    const mismatch = checkLayout(instruction, entry, tables, layout);
    if (mismatch !== undefined) {
      fault ??= mismatch;
      continue;
    }
    const tooLarge = layout.pack(instruction, number, fields, addresses, packed);
    if (tooLarge !== undefined) {
      fault = `the ${tooLarge} field cannot hold its value`;
      continue;
    }
    if (!usesLiteral || layout.constant) return layout.words;
    packed[layout.words] = instruction.literal;
    return layout.words + 1;
  }
  return fault!;
}

function packPair(first: MachineInstruction, tables: Tables): number | string {
  const second = first.partner;
  if (
    first.encoding !== Encoding.Dual ||
    second?.encoding !== Encoding.Native ||
    tables.opcodes[second.opcode]?.format !== Format.Vopd
  )
    return "it must be paired with another v_dual instruction";
  if (((first.definitions[0] ^ second.definitions[0]) & 1) === 0)
    return "one destination must be even and the other odd";

  const secondLength = packOne(second, tables);
  if (typeof secondLength === "string") return secondLength;
  const [word0, word1] = packed;
  const firstLength = packOne(first, tables);
  if (typeof firstLength === "string") return firstLength;
  if (firstLength > 2 && secondLength > 2 && first.literal !== second.literal)
    return "the pair has two different literals";
  packed[0] |= word0;
  packed[1] |= word1;
  return Math.max(firstLength, secondLength);
}

/** Checks each register against its operand, and puts the generation's number for it in its field. */
function gatherRegisters(
  instruction: MachineInstruction,
  entry: OpcodeEntry,
  tables: Tables,
  halves: boolean,
): string | undefined {
  const { definitions, operands } = instruction;
  if (definitions.length !== entry.definitions.length || operands.length !== entry.operands.length)
    return `it takes ${entry.definitions.length} definitions and ${entry.operands.length} operands`;
  for (let field = 0; field <= Field.none; field++) fields[field] = UNUSED;
  neededFields = 0;
  usesLiteral = false;

  for (let i = 0; i < definitions.length; i++) {
    const fault = placeRegister(entry.definitions[i], definitions[i], tables);
    if (fault !== undefined) return `operand ${entry.definitions[i].name} ${fault}`;
  }
  for (let i = 0; i < operands.length; i++) {
    const operand = entry.operands[i];
    let fault = placeRegister(operand, operands[i], tables);
    if (operand.tied && operands[i] !== definitions[0] && definitions[0] !== OFF)
      fault ??= "must be the destination";
    if (fault !== undefined) return `operand ${operand.name} ${fault}`;
  }

  const halfFault = halves ? placeHalves(instruction, entry) : undefined;
  if (halfFault !== undefined) return halfFault;
  if (entry.format === Format.Vopd && instruction.encoding === Encoding.Native) fields[Field.vdst] &= ~1;
  fields[entry.immediateField] = instruction.immediate;
  // VOP3P integer instructions give neg meanings of their own.
  if ((instruction.neg | instruction.abs) & ~entry.inputModifiers && entry.format !== Format.Vop3p)
    return "neg and abs apply only to float operands";
  return undefined;
}

function placeRegister(operand: OperandEntry, code: number, tables: Tables): string | undefined {
  let number = code;
  const isPlainVgpr = code >= VGPR0 && code < operand.vgprEnd && Number.isInteger(code);
  if (!isPlainVgpr) {
    number = tables.toNumber[code];
    const fault = checkRegister(operand, code, number);
    if (fault !== undefined) return fault;
    if (code === LITERAL) usesLiteral = true;
  }
  if (operand.field === Field.none) return undefined;
  fields[operand.field] = number;
  if (code !== operand.implied) neededFields |= 1 << operand.field;
  return undefined;
}

/** Moves `opsel` into the top bits of the 16-bit operands' VGPR numbers. */
function placeHalves(
  { definitions, operands, opsel }: MachineInstruction,
  entry: OpcodeEntry,
): string | undefined {
  let placed = 0;
  for (let index = -definitions.length; index < operands.length; index++) {
    const isDefinition = index < 0;
    const operand = isDefinition ? entry.definitions[index + definitions.length] : entry.operands[index];
    const code = isDefinition ? definitions[index + definitions.length] : operands[index];
    if (operand.field === Field.none || !operand.is16Bit || !isVgpr(code)) continue;
    if (code & HIGH_HALF) return `operand ${operand.name} has 16 bits, so this form reaches only v0 to v127`;
    const bit = isDefinition ? DESTINATION_HALF : 1 << index;
    if (opsel & bit) fields[operand.field] |= HIGH_HALF;
    placed |= bit;
  }
  return opsel & ~placed ? "this form has no opsel" : undefined;
}

function checkRegister(operand: OperandEntry, code: number, number: number): string | undefined {
  if (!(number >= 0)) return "names a register or constant that the target lacks";
  if (code === OFF) return operand.optional ? undefined : "cannot be off";
  if (operand.fixed >= 0) return code === operand.fixed ? undefined : "can only be its implied register";
  const { kind, dwords } = operand;
  if (kind === OperandKind.Literal) return code === LITERAL ? undefined : "must be a literal";
  if (code >= VGPR0) {
    if (kind === OperandKind.Sgpr || kind === OperandKind.Scalar) return "cannot be a VGPR";
    return code + dwords > OFF && operand.size === SizeRule.Fixed ? "runs past v255" : undefined;
  }
  if (kind === OperandKind.Vgpr) return "must be a VGPR";
  if (kind === OperandKind.Sgpr && (code === LITERAL || isInlineConstant(code)))
    return "must be a scalar register";
  if (code < M0 && dwords > 1 && code & (dwords > 2 ? 3 : 1)) return "is not aligned";
  return undefined;
}

/** Modifiers say whether some registers are there, and the instruction must agree with them. */
function checkOptionalRegisters(
  instruction: MachineInstruction,
  entry: OpcodeEntry,
  tables: Tables,
): string | undefined {
  const { definitions, operands } = instruction;
  if (
    definitions.length > 0 &&
    entry.definitions[0].optional &&
    (definitions[0] !== OFF) !== returnsValue(instruction, entry)
  )
    return "an atomic has a result only with glc, and a load only without lds";
  if (operands.length < 2 || entry.operands[1].size !== SizeRule.BufferAddress) return undefined;
  const hasAddress = sizeByRule(instruction, entry.operands[1], tables, 32) > 0;
  return hasAddress === (operands[1] !== OFF)
    ? undefined
    : "it has an address only with offen, idxen or addr64";
}

/** Whether the layout has room for everything that the instruction uses. */
function checkLayout(
  instruction: MachineInstruction,
  entry: OpcodeEntry,
  tables: Tables,
  layout: Layout,
): string | undefined {
  const missingFields = neededFields & ~layout.fields;
  if (missingFields !== 0)
    return `this form cannot name that ${Field[31 - Math.clz32(missingFields)]} register`;
  const used = layout.group.used(instruction);
  const wrong = (used & ~layout.allowed) | (layout.required & ~used);
  if (wrong !== 0) return `this form has no ${layout.group.names[31 - Math.clz32(wrong)]}`;
  if (usesLiteral && !layout.literal) return "this form cannot have a literal";
  return entry.format === Format.Mimg ? gatherAddresses(instruction, entry, tables, layout) : undefined;
}

function gatherAddresses(
  instruction: MachineInstruction,
  entry: OpcodeEntry,
  tables: Tables,
  layout: Layout,
): string | undefined {
  const list = instruction.addresses;
  if (layout.addresses === 0)
    return list === undefined || list.length === 1 ? undefined : "the addresses must be consecutive";

  const first = instruction.operands[2];
  const dwords = sizeByRule(instruction, entry.operands[2], tables, 32);
  if (list && (list.length !== dwords || list[0] !== first || !list.every(isVgpr)))
    return `it takes ${dwords} address VGPRs, starting with its address operand`;
  const runs = addressRuns(instruction, tables, dwords, layout.addresses + 1);
  if (runs.length > layout.addresses + 1) return "it has too many separate addresses";

  addresses.fill(0);
  let position = 0;
  for (let field = 0; field < runs.length; field++) {
    const start = list ? list[position] : first + position;
    for (let offset = 1; list && offset < runs[field]; offset++) {
      if (list[position + offset] !== start + offset) return "the last addresses must be consecutive";
    }
    if (start + runs[field] > OFF) return "the address runs past v255";
    if (field > 0) addresses[field - 1] = start - VGPR0;
    position += runs[field];
  }
  return undefined;
}
