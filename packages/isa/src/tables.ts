/** Unpacks the generated tables for one target, the first time that it is used. */
import type { Target } from "./chip.ts";
import { FIRST_FLOAT, INVERSE_TWO_PI, isInlineConstant } from "./constants.ts";
import { Encoding } from "./encoding.ts";
import { CHIPS, Generation, GENERATION_FEATURES, type ChipFeatures } from "./generated/chips.ts";
import { Format, VOP3_OFFSETS, type Field } from "./generated/formats.ts";
import { SPECIAL_OPERANDS } from "./generated/immediates.ts";
import { GENERATIONS, OPCODES, OPERANDS, SIGNATURES, SPELLINGS, TRAITS } from "./generated/opcode-tables.ts";
import { Opcode } from "./generated/opcode.ts";
import { LAYOUTS } from "./generated/packers.ts";
import { Half, OperandKind, OperandType, SizeRule } from "./generated/vocabulary.ts";
import type { Layout } from "./layout.ts";
import type { InstructionSet, MemoryInfo, OpcodeInfo, OperandInfo } from "./opcode-info.ts";
import { LITERAL, OFF, VCC } from "./registers.ts";
import { valueOn } from "./symbols.ts";

export interface OperandEntry extends OperandInfo {
  readonly field: Field;
  /** The only code that it can have, or -1. */
  readonly fixed: number;
  /** The code that it must have in a layout without its field, or -1. */
  readonly implied: number;
  readonly is16Bit: boolean;
  /** Any VGPR below this code will do, which spares most operands a closer look. */
  readonly vgprEnd: number;
}

export interface OpcodeEntry extends OpcodeInfo {
  readonly definitions: readonly OperandEntry[];
  readonly operands: readonly OperandEntry[];
  /** The hardware has a DPP form, but LLVM's syntax does not. */
  readonly hasUnwrittenDpp: boolean;
  readonly number: number;
  readonly variant: string | undefined;
  /** The register field that holds the immediate, or `Field.none`. */
  readonly immediateField: Field;
  /** Operand names and `Syntax` words in assembly order, with spaces between. */
  readonly syntax: string;
  /** By `Encoding`; filled in by `formOf`. */
  forms: (Form | undefined)[] | undefined;
}

/** One encoding of one opcode. */
export interface Form {
  readonly number: number;
  /** Empty if the opcode lacks the encoding. */
  readonly layouts: readonly Layout[];
}

export interface Tables {
  readonly generation: Generation;
  readonly features: ChipFeatures;
  readonly opcodes: readonly (OpcodeEntry | undefined)[];
  /** From register codes to what the generation encodes, and back; -1 where there is none. */
  readonly toNumber: Int16Array;
  readonly toCode: Int16Array;
}

type PackedSignature = [
  definitions: number[],
  operands: number[],
  immediateField: Field,
  syntax: string,
  variant: string,
];

interface Traits extends Pick<
  OpcodeInfo,
  "unit" | "branch" | "behaviour" | "counter" | "writes" | "inputModifiers"
> {
  outputModifiers?: true;
  packed?: true;
  saturates?: true;
  clearsHighHalf?: true;
  feature?: keyof ChipFeatures;
  memory?: MemoryInfo;
}

interface Shared {
  readonly signatures: readonly Pick<
    OpcodeEntry,
    "definitions" | "operands" | "immediateField" | "syntax" | "variant"
  >[];
  readonly traits: readonly Traits[];
  readonly spellings: readonly string[];
  /** For each opcode, its traits and then its twins. */
  readonly opcodes: readonly (readonly number[])[];
}

/** A generation's row is: opcode, format, number, forms, signature, implicit reads, spelling. */
const ROW_LENGTH = 7;
enum FormBit {
  Vop3 = 1,
  Dpp = 2,
  Sdwa = 4,
  Vop3Dpp = 8,
  UnwrittenDpp = 16,
}

let shared: Shared | undefined;
const unpacked = new Map<Target, Tables>();

/** Nearly every call is for the same target as the last. */
let latest: { readonly target: Target; readonly tables: Tables } | undefined;

export function tablesFor(target: Target): Tables {
  if (latest?.target !== target) latest = { target, tables: findTables(target) };
  return latest.tables;
}

function findTables(target: Target): Tables {
  let tables = unpacked.get(target);
  if (!tables) {
    const generation = typeof target === "number" ? target : target.generation;
    const features = typeof target === "number" ? GENERATION_FEATURES[target] : target.features;
    tables = {
      generation,
      features,
      opcodes: unpackOpcodes(generation, features),
      ...registerMaps(generation),
    };
    unpacked.set(target, tables);
  }
  return tables;
}

/** What the target's instructions are. The result is shared, and indexing it is cheap. */
export function instructionSet(target: Target): InstructionSet {
  return tablesFor(target).opcodes;
}

function unpackShared(): Shared {
  const operands = (JSON.parse(OPERANDS) as OperandEntry[]).map(unpackOperand);
  const signatures = (JSON.parse(SIGNATURES) as PackedSignature[]).map((signature) => ({
    definitions: signature[0].map((index) => operands[index]),
    operands: signature[1].map((index) => operands[index]),
    immediateField: signature[2],
    syntax: signature[3],
    variant: signature[4] || undefined,
  }));
  const traits = JSON.parse(TRAITS) as Traits[];
  for (const entry of traits) entry.memory &&= unpackMemory(entry.memory);
  return {
    signatures,
    traits,
    spellings: JSON.parse(SPELLINGS) as string[],
    opcodes: JSON.parse(OPCODES) as number[][],
  };
}

function unpackOperand({
  name,
  kind,
  type,
  dwords,
  size,
  tied,
  optional,
  field,
  fixed = -1,
}: OperandEntry): OperandEntry {
  let implied = fixed;
  if (optional) implied = OFF;
  else if (size === SizeRule.LaneMask && fixed < 0) implied = VCC;
  return {
    name,
    kind,
    type,
    dwords,
    size,
    tied,
    optional,
    field,
    fixed,
    implied,
    is16Bit: type <= OperandType.Bf16,
    vgprEnd:
      fixed < 0 && (kind === OperandKind.Vgpr || kind === OperandKind.Any)
        ? OFF - Math.max(dwords - 1, 0)
        : 0,
  };
}

function unpackMemory(memory: Partial<MemoryInfo>): MemoryInfo {
  return {
    effect: memory.effect!,
    space: memory.space!,
    bytes: memory.bytes ?? 0,
    signed: memory.signed ?? false,
    half: memory.half ?? Half.None,
    components: memory.components ?? 0,
    d16: memory.d16 ?? false,
    atomic: memory.atomic,
    pairStride: memory.pairStride ?? 0,
    addsLane: memory.addsLane ?? false,
    image: memory.image ?? 0,
    rayAddress: memory.rayAddress,
  };
}

function unpackOpcodes(generation: Generation, features: ChipFeatures): (OpcodeEntry | undefined)[] {
  shared ??= unpackShared();
  const rows = JSON.parse(GENERATIONS[generation]) as number[];
  const present = new Uint8Array(shared.opcodes.length);
  for (let row = 0; row < rows.length; row += ROW_LENGTH) {
    const { feature } = shared.traits[shared.opcodes[rows[row]][0]];
    if (feature === undefined || features[feature]) present[rows[row]] = 1;
  }

  const entries = new Array<OpcodeEntry | undefined>(present.length).fill(undefined);
  const twin = (opcode: Opcode | undefined): Opcode | undefined =>
    opcode !== undefined && opcode >= 0 && present[opcode] ? opcode : undefined;
  for (let row = 0; row < rows.length; row += ROW_LENGTH) {
    const opcode: Opcode = rows[row];
    if (!present[opcode]) continue;
    const format: Format = rows[row + 1];
    const forms = rows[row + 3];
    const signature = shared.signatures[rows[row + 4]];
    const columns = shared.opcodes[opcode];
    const traits = shared.traits[columns[0]];
    const isLong = format === Format.Vop3 || format === Format.Vop3p;
    entries[opcode] = {
      opcode,
      name: rows[row + 6] < 0 ? Opcode[opcode] : shared.spellings[rows[row + 6]],
      format,
      hasVop3: isLong || (forms & FormBit.Vop3) !== 0,
      hasDpp: (forms & FormBit.Dpp) !== 0,
      hasSdwa: (forms & FormBit.Sdwa) !== 0,
      hasVop3Dpp: (forms & FormBit.Vop3Dpp) !== 0,
      definitions: signature.definitions,
      operands: signature.operands,
      reads: rows[row + 5],
      writes: traits.writes,
      swapped: twin(columns[1]),
      inverse: twin(columns[2]),
      cmpx: twin(columns[3]),
      tied: twin(columns[4]),
      literalAddend: twin(columns[5]),
      literalFactor: twin(columns[6]),
      narrow: twin(columns[7]),
      inputModifiers: traits.inputModifiers,
      outputModifiers: traits.outputModifiers === true,
      saturates: traits.saturates === true,
      packed: traits.packed === true,
      keepsOtherHalf:
        generation > Generation.gfx9 || (generation === Generation.gfx9 && isLong && !traits.clearsHighHalf),
      unit: traits.unit,
      branch: traits.branch,
      memory: traits.memory,
      behaviour: traits.behaviour,
      counter: traits.counter,
      hasUnwrittenDpp: (forms & FormBit.UnwrittenDpp) !== 0,
      number: rows[row + 2],
      variant: signature.variant,
      immediateField: signature.immediateField,
      syntax: signature.syntax,
      forms: undefined,
    };
  }
  return entries;
}

function registerMaps(generation: Generation): Pick<Tables, "toNumber" | "toCode"> {
  const toNumber = new Int16Array(OFF + 1).fill(-1);
  const toCode = new Int16Array(OFF + 1).fill(-1);
  const { addressableSgprs } = CHIPS.find((chip) => chip.generation === generation)!;
  const lastFloat = GENERATION_FEATURES[generation].inverseTwoPi ? INVERSE_TWO_PI : INVERSE_TWO_PI - 1;
  for (let code = 0; code <= OFF; code++) {
    const isConstant = isInlineConstant(code) && (code < FIRST_FLOAT || code <= lastFloat);
    if (code < addressableSgprs || isConstant || code >= LITERAL) toNumber[code] = toCode[code] = code;
  }
  for (const { code, number, count = 1 } of valueOn(SPECIAL_OPERANDS, generation)) {
    for (let index = 0; index < count; index++) {
      toNumber[code + index] = number + index;
      toCode[number + index] = code + index;
    }
  }
  return { toNumber, toCode };
}

export function formOf(entry: OpcodeEntry, encoding: Encoding, generation: Generation): Form {
  entry.forms ??= [];
  return (entry.forms[encoding] ??= findForm(entry, encoding, generation));
}

function findForm(entry: OpcodeEntry, encoding: Encoding, generation: Generation): Form {
  let { format, number } = entry;
  if (!offers(entry, encoding)) return { number, layouts: [] };
  const isLong =
    encoding === Encoding.Vop3 || encoding === Encoding.Vop3Dpp || encoding === Encoding.Vop3Dpp8;
  if (isLong && VOP3_OFFSETS[format][generation] >= 0) {
    number += VOP3_OFFSETS[format][generation];
    format = Format.Vop3;
  }
  const wanted = encoding === Encoding.Vop3 ? Encoding.Native : encoding;
  const all = LAYOUTS[generation].filter((layout) => layout.format === format && layout.encoding === wanted);
  const special = all.filter((layout) => layout.variant === entry.variant);
  return {
    number,
    layouts: special.length > 0 ? special : all.filter((layout) => layout.variant === undefined),
  };
}

function offers(entry: OpcodeEntry, encoding: Encoding): boolean {
  switch (encoding) {
    case Encoding.Native:
    case Encoding.Dual:
      return true;
    case Encoding.Vop3:
      return entry.hasVop3;
    case Encoding.Dpp:
    case Encoding.Dpp8:
      return entry.hasDpp || entry.hasUnwrittenDpp;
    case Encoding.Sdwa:
      return entry.hasSdwa;
    case Encoding.Vop3Dpp:
    case Encoding.Vop3Dpp8:
      return entry.hasVop3Dpp;
  }
}
