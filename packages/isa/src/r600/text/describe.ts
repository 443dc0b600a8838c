/** What the tables say about an opcode, in words. */
import { CHIPS, ChipClass } from "../../generated/r600-chips.ts";
import { ALU_DOCS, CONTROL_DOCS, FETCH_DOCS, RAT_DOCS } from "../../generated/r600-opcode-docs.ts";
import { ALU_OPS, CONTROL_OPS, FETCH_OPS, Format, RAT_OPS } from "../../generated/r600-opcodes.ts";
import { Slots, ValueType } from "../../generated/r600-vocabulary.ts";
import { nearNames } from "../../near-names.ts";
import { CODECS } from "../formats.ts";
import { hasOpcode, type AluOpInfo, type OpcodeDoc, type OpcodeInfo } from "../opcode-info.ts";
import { modifiersOf, snakeCase } from "./modifiers.ts";

export interface InstructionVersion {
  readonly class: string;
  /** Only if some chips of the class lack the instruction. */
  readonly chips: readonly string[] | undefined;
  readonly number: number;
  /** Of an ALU instruction: a member of `Slots`, in lower case. */
  readonly slots: string | undefined;
}

export interface InstructionDescription extends OpcodeDoc {
  readonly name: string;
  readonly format: string;
  readonly sources: readonly string[];
  readonly result: string | undefined;
  /** As assembly text spells them. */
  readonly modifiers: readonly string[];
  readonly versions: readonly InstructionVersion[];
}

const TABLES: readonly (readonly [readonly OpcodeInfo[], readonly OpcodeDoc[]])[] = [
  [ALU_OPS, ALU_DOCS],
  [CONTROL_OPS, CONTROL_DOCS],
  [FETCH_OPS, FETCH_DOCS],
  [RAT_OPS, RAT_DOCS],
];

/** In either case. There are several where, say, an ALU and a RAT operation share a name. */
export function describeInstruction(name: string): InstructionDescription[] {
  return TABLES.flatMap(([table, docs]) => {
    const op = table.findIndex((info) => info.name === name.toUpperCase());
    return op < 0 ? [] : describe(table[op], docs[op]);
  });
}

export function similarInstructions(name: string): string[] {
  const names = new Set(TABLES.flatMap(([table]) => table.map((info) => info.name)));
  return nearNames(name.toUpperCase(), names, 5);
}

function describe(info: OpcodeInfo & Partial<AluOpInfo>, doc: OpcodeDoc): InstructionDescription {
  const versions = info.numbers.flatMap((number, chipClass): InstructionVersion[] => {
    if (number === undefined) return [];
    const all = CHIPS.filter((chip) => chip.class === chipClass);
    const having = all.filter((chip) => hasOpcode(chip, info)).map((chip) => chip.name);
    const slots = info.slots && snakeCase(Slots[info.slots[chipClass]]);
    return [
      { class: ChipClass[chipClass], chips: having.length < all.length ? having : undefined, number, slots },
    ];
  });
  return {
    ...doc,
    name: info.name,
    format: snakeCase(Format[info.format]),
    sources: info.sources?.map((type) => snakeCase(ValueType[type])) ?? [],
    result: info.result === undefined ? undefined : snakeCase(ValueType[info.result]),
    modifiers: CODECS.has(info.format) ? [...modifiersOf(info.format).keys()] : [],
    versions,
  };
}
