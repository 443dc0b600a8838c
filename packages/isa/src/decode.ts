/** Words to instructions. Bits that an opcode does not use are ignored, as the hardware ignores them. */
import type { Target } from "./chip.ts";
import { DESTINATION_HALF, HIGH_HALF } from "./encode.ts";
import { Encoding, ENCODINGS } from "./encoding.ts";
import { Field, Format } from "./generated/formats.ts";
import { MachineInstruction } from "./generated/machine-instruction.ts";
import { LAYOUTS } from "./generated/packers.ts";
import { UNPACKERS } from "./generated/unpackers.ts";
import { OperandKind, SizeRule } from "./generated/vocabulary.ts";
import type { Layout, Unpacker } from "./layout.ts";
import { addressRuns, returnsValue, sizeByRule } from "./operand-size.ts";
import { isVgpr, LITERAL, OFF, VGPR0 } from "./registers.ts";
import { formOf, tablesFor, type OpcodeEntry, type OperandEntry, type Tables } from "./tables.ts";

export interface Decoded {
  readonly instruction: MachineInstruction;
  /** In dwords. */
  readonly length: number;
}

/** An opcode in one layout. */
interface Reading {
  readonly entry: OpcodeEntry;
  readonly encoding: Encoding;
  /** What `peek` decodes into. A layout always sets the same fields, so it needs next to no clearing. */
  shared: MachineInstruction | undefined;
}

/** Gives the instruction to decode into. */
type Supply = (reading: Reading) => MachineInstruction;

/** A layout, with the opcodes that use it. */
interface Candidate {
  readonly layout: Layout;
  readonly unpacker: Unpacker;
  /** By opcode number. */
  readonly opcodes: (Reading | undefined)[];
}

export interface Decoder {
  readonly tables: Tables;
  /** By a word's top bits, with the most specific first. */
  readonly candidates: readonly (readonly Candidate[])[];
  /** The second half of a VOPD pair, which no word matches on its own. */
  readonly partner: Candidate | undefined;
}

const TOP_BITS_SHIFT = 23;
const decoders = new Map<Target, Decoder>();
const fields = new Int32Array(Field.none + 1);
const addresses = new Int32Array(12);

/** The instruction that starts at `words[index]`, or undefined if there is none or it is cut short. */
export function decode(words: Uint32Array, index: number, target: Target): Decoded | undefined {
  return decodeInto(newInstruction, decoderFor(target), words, index);
}

/** Like `decode` in half the time, but the next call may overwrite the instruction. */
export function peek(decoder: Decoder, words: Uint32Array, index: number): Decoded | undefined {
  return decodeInto(sharedInstruction, decoder, words, index);
}

export function decoderFor(target: Target): Decoder {
  let decoder = decoders.get(target);
  if (!decoder) decoders.set(target, (decoder = buildDecoder(tablesFor(target))));
  return decoder;
}

function decodeInto(
  supply: Supply,
  decoder: Decoder,
  words: Uint32Array,
  index: number,
): Decoded | undefined {
  if (index >= words.length) return undefined;
  const word0 = words[index] | 0;
  const word1 = index + 1 < words.length ? words[index + 1] | 0 : 0;

  for (const candidate of decoder.candidates[word0 >>> TOP_BITS_SHIFT]) {
    const { mask0, match0, mask1, match1 } = candidate.unpacker;
    if ((word0 & mask0) !== match0 || (word1 & mask1) !== match1) continue;
    const decoded = decodeWith(supply, candidate, words, index, decoder.tables);
    if (decoded?.instruction.encoding === Encoding.Dual)
      return withPartner(supply, decoded, words, index, decoder);
    if (decoded) return decoded;
  }
  return undefined;
}

function buildDecoder(tables: Tables): Decoder {
  const { generation } = tables;
  const all = LAYOUTS[generation].map((layout, index): Candidate => ({
    layout,
    unpacker: UNPACKERS[generation][index],
    opcodes: [],
  }));
  const byLayout = new Map(all.map((candidate) => [candidate.layout, candidate]));
  for (const entry of tables.opcodes) {
    if (!entry) continue;
    for (const encoding of ENCODINGS) {
      const { number, layouts } = formOf(entry, encoding, generation);
      for (const layout of layouts)
        byLayout.get(layout)!.opcodes[number] ??= { entry, encoding, shared: undefined };
    }
  }

  const partner = all.find(
    ({ layout }) => layout.format === Format.Vopd && layout.encoding === Encoding.Native,
  );
  const ordered = all
    .filter((candidate) => candidate !== partner)
    .sort((left, right) => right.unpacker.matchedBits - left.unpacker.matchedBits);
  const candidates = Array.from({ length: 2 ** (32 - TOP_BITS_SHIFT) }, (_, top) =>
    ordered.filter(
      ({ unpacker }) =>
        (((top << TOP_BITS_SHIFT) ^ unpacker.match0) & unpacker.mask0) >>> TOP_BITS_SHIFT === 0,
    ),
  );
  return { tables, candidates, partner };
}

function decodeWith(
  supply: Supply,
  { layout, unpacker, opcodes }: Candidate,
  words: Uint32Array,
  index: number,
  tables: Tables,
): Decoded | undefined {
  if (index + layout.words > words.length) return undefined;
  const found = opcodes[unpacker.opcode(words[index] | 0, layout.words > 1 ? words[index + 1] | 0 : 0)];
  if (!found) return undefined;
  const { entry } = found;
  const instruction = supply(found);
  const { definitions, operands } = instruction;
  unpacker.unpack(words, index, instruction, fields, addresses);
  if (entry.immediateField !== Field.none) instruction.immediate = fields[entry.immediateField];

  for (let slot = 0; slot < definitions.length; slot++) {
    definitions[slot] = registerOf(instruction, entry.definitions[slot], DESTINATION_HALF, layout, tables);
    if (definitions[slot] < 0 || definitions[slot] === LITERAL) return undefined;
  }
  let usesLiteral = false;
  for (let slot = 0; slot < operands.length; slot++) {
    const operand = entry.operands[slot];
    operands[slot] = operand.tied
      ? definitions[0]
      : registerOf(instruction, operand, 1 << slot, layout, tables);
    if (operands[slot] < 0) return undefined;
    if (operands[slot] === LITERAL) usesLiteral = true;
  }
  if (entry.memory) finishMemory(instruction, entry, layout, tables);

  if (!usesLiteral || layout.constant) return { instruction, length: layout.words };
  if (!layout.literal || index + layout.words >= words.length) return undefined;
  instruction.literal = words[index + layout.words];
  return { instruction, length: layout.words + 1 };
}

function newInstruction({ entry, encoding }: Reading): MachineInstruction {
  const definitions = entry.definitions.map(() => OFF);
  const operands = entry.operands.map(() => OFF);
  return new MachineInstruction(entry.opcode, definitions, operands, encoding);
}

function sharedInstruction(reading: Reading): MachineInstruction {
  const instruction = (reading.shared ??= newInstruction(reading));
  instruction.opsel = 0;
  instruction.literal = 0;
  return instruction;
}

/** The operand's code, or -1 if its field names no register. */
function registerOf(
  instruction: MachineInstruction,
  operand: OperandEntry,
  halfBit: number,
  layout: Layout,
  tables: Tables,
): number {
  if (operand.kind === OperandKind.Literal) return LITERAL;
  if (operand.fixed >= 0 || (layout.fields & (1 << operand.field)) === 0) return operand.implied;
  const number = fields[operand.field];
  const code = number <= OFF ? tables.toCode[number] : -1;
  if (!layout.halves || !operand.is16Bit || !isVgpr(code)) return code;
  if (code & HIGH_HALF) instruction.opsel |= halfBit;
  return code & ~HIGH_HALF;
}

/** Applies what modifiers say about registers: which are off, and how many addresses there are. */
function finishMemory(
  instruction: MachineInstruction,
  entry: OpcodeEntry,
  layout: Layout,
  tables: Tables,
): void {
  if (entry.definitions.length > 0 && entry.definitions[0].optional && !returnsValue(instruction, entry))
    instruction.definitions[0] = OFF;
  const address = entry.operands.length > 1 ? entry.operands[1] : undefined;
  if (address?.size === SizeRule.BufferAddress && sizeByRule(instruction, address, tables, 32) === 0)
    instruction.operands[1] = OFF;
  if (layout.addresses === 0) return;

  const dwords = sizeByRule(instruction, entry.operands[2], tables, 32);
  const runs = addressRuns(instruction, tables, dwords, layout.addresses + 1);
  const list: number[] = [];
  runs.forEach((run, field) => {
    const start =
      field === 0 ? instruction.operands[2] : VGPR0 + addresses[Math.min(field, layout.addresses) - 1];
    for (let offset = 0; offset < run; offset++) list.push(start + offset);
  });
  instruction.addresses = list;
}

function withPartner(
  supply: Supply,
  first: Decoded,
  words: Uint32Array,
  index: number,
  decoder: Decoder,
): Decoded | undefined {
  const second = decodeWith(supply, decoder.partner!, words, index, decoder.tables);
  if (!second) return undefined;
  const { instruction } = first;
  const { definitions, operands, opcode } = second.instruction;
  definitions[0] |= ~instruction.definitions[0] & 1;
  if (decoder.tables.opcodes[opcode]!.operands.at(-1)!.tied) operands[operands.length - 1] = definitions[0];
  instruction.partner = second.instruction;
  return { instruction, length: Math.max(first.length, second.length) };
}
