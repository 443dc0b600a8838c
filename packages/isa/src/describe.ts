/** What the tables know about an instruction across generations, for people to read. */
import { ENCODING_SUFFIX } from "./assembly/mnemonics.ts";
import { Encoding, ENCODINGS } from "./encoding.ts";
import { CHIPS, Generation } from "./generated/chips.ts";
import { Format } from "./generated/formats.ts";
import { OPCODE_HELP, type OpcodeHelp } from "./generated/opcode-help.ts";
import { Opcode } from "./generated/opcode.ts";
import { OperandKind, OperandType, State, Unit } from "./generated/vocabulary.ts";
import { nearNames } from "./near-names.ts";
import type { OperandInfo } from "./opcode-info.ts";
import { formOf, tablesFor, type OpcodeEntry } from "./tables.ts";

export interface InstructionVersion {
  /** Such as `gfx10.3`. */
  readonly generation: string;
  /** The chips that have it, if only some of the generation's do. */
  readonly chips: readonly string[] | undefined;
  readonly mnemonic: string;
  readonly format: string;
  readonly number: number;
  /** Its other forms, such as `VOP3` and `DPP`. */
  readonly encodings: readonly string[];
}

/** In `meaning`, `carry` and `scc`, the operands are `a`, `b`, `c` and `d` by position. */
export interface InstructionDescription extends OpcodeHelp {
  readonly name: string;
  readonly unit: string;
  /** Each is `name: kind type`. */
  readonly definitions: readonly string[];
  readonly operands: readonly string[];
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly versions: readonly InstructionVersion[];
}

/** Every opcode that some generation spells this way, with the one whose canonical name it is first. */
export function describeInstruction(name: string): InstructionDescription[] {
  const opcodes = opcodesByName().get(name.toLowerCase().replace(ENCODING_SUFFIX, "")) ?? [];
  return [...opcodes].map(describe);
}

/** Mnemonics that resemble `name`, best first. */
export function similarInstructions(name: string, count = 5): string[] {
  return nearNames(name.toLowerCase(), opcodesByName().keys(), count);
}

let names: Map<string, Set<Opcode>> | undefined;

function opcodesByName(): Map<string, Set<Opcode>> {
  if (names) return names;
  names = new Map(OPCODE_HELP.map((_, opcode) => [Opcode[opcode], new Set([opcode])]));
  for (const entry of CHIPS.flatMap((chip) => tablesFor(chip).opcodes)) {
    if (entry) names.set(entry.name, (names.get(entry.name) ?? new Set<Opcode>()).add(entry.opcode));
  }
  return names;
}

function describe(opcode: Opcode): InstructionDescription {
  const versions: InstructionVersion[] = [];
  let newest!: OpcodeEntry;
  for (const generation of new Set(CHIPS.map((chip) => chip.generation))) {
    const chips = CHIPS.filter((chip) => chip.generation === generation);
    const having = chips.filter((chip) => tablesFor(chip).opcodes[opcode]);
    if (having.length === 0) continue;
    const entry = (newest = tablesFor(having[0]).opcodes[opcode]!);
    const native = formOf(entry, Encoding.Native, generation).layouts[0];
    const others = ENCODINGS.filter(
      (encoding) => (formOf(entry, encoding, generation).layouts[0] ?? native) !== native,
    );
    versions.push({
      generation: Generation[generation].replace("_", "."),
      chips: having.length < chips.length ? having.map((chip) => chip.name) : undefined,
      mnemonic: entry.name,
      format: Format[entry.format].toUpperCase(),
      number: entry.number,
      encodings: others.map((encoding) => Encoding[encoding].replace("3D", "3 D").toUpperCase()),
    });
  }
  return {
    name: Opcode[opcode],
    ...OPCODE_HELP[opcode],
    unit: Unit[newest.unit].toLowerCase(),
    definitions: newest.definitions.map(describeOperand),
    operands: newest.operands.map(describeOperand),
    reads: stateNames(newest.reads),
    writes: stateNames(newest.writes),
    versions,
  };
}

function describeOperand({ name, kind, type, dwords }: OperandInfo): string {
  const size = type === OperandType.Data && dwords > 1 ? ` x${dwords}` : "";
  return `${name}: ${OperandKind[kind]} ${OperandType[type]}${size}`.toLowerCase();
}

function stateNames(mask: number): string[] {
  const states = Object.values(State).filter((state) => typeof state === "number" && mask & state) as State[];
  return states.map((state) => State[state].toLowerCase());
}
