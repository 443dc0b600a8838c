/** The opcodes of defs/r600/alu/ and defs/r600/opcodes/, expanded and checked. */
import { totalWidth } from "../amd/bits.ts";
import type { Definitions } from "../load/definitions.ts";
import { expandEntries, type Row } from "../load/expand.ts";
import { findMeaningMistake } from "../load/meaning.ts";
import type { ByRange } from "../load/ranges.ts";
import { chipModel, classRanges } from "./chips.ts";
import { formatModel } from "./formats.ts";
import { vocabularyModel } from "./vocabulary.ts";

/** The columns are described in the two schemas. */
interface OpcodeEntry {
  doc: string;
  format?: string;
  on?: string;
  number?: ByRange<number>;
  family?: string;
  members?: Record<string, ByRange<number>>;
  update?: string;
  returns?: number;
  sampling?: object;
  jumps?: boolean;
  clause?: string;
  needs?: string;
  slots?: ByRange<string>;
  sources?: string[];
  result?: string;
  meaning?: ByRange<string>;
  condition?: string;
  commutative?: boolean;
  readsParameter?: boolean;
  effect?: string;
  reduction?: string;
  bankSwizzle?: string;
}

interface OpcodesFile {
  enum?: string;
  defaults?: Partial<OpcodeEntry>;
  opcodes: Record<string, OpcodeEntry>;
}

type ByClass<Value> = readonly (Value | undefined)[];

export interface OpcodeModel extends Omit<OpcodeEntry, "slots" | "meaning"> {
  readonly name: string;
  readonly format: string;
  readonly sources: string[];
  /** Undefined where the class lacks the opcode. */
  readonly numbers: ByClass<number>;
  readonly slots: ByClass<string>;
  readonly meanings: ByClass<string>;
  readonly report: (key: keyof OpcodeEntry, message: string) => void;
}

export type OpcodeSpace = "AluOp" | "ControlOp" | "FetchOp" | "RatOp";

/** An opcode's position in its list is its value in the enum. */
export function opcodeModel(definitions: Definitions): Record<OpcodeSpace, OpcodeModel[]> {
  const files = definitions.readFolder<OpcodesFile>("r600/opcodes", "r600-opcodes");
  const space = (name: OpcodeSpace): OpcodeModel[] =>
    buildSpace(
      definitions,
      files.filter((file) => file.enum === name),
    );
  return {
    AluOp: buildSpace(definitions, definitions.readFolder<OpcodesFile>("r600/alu", "r600-alu")),
    ControlOp: space("ControlOp"),
    FetchOp: space("FetchOp"),
    RatOp: space("RatOp"),
  };
}

function buildSpace(definitions: Definitions, files: readonly OpcodesFile[]): OpcodeModel[] {
  const ranges = definitions.model(classRanges);
  const classes = [...ranges.names.keys()];
  const origins = new Map<Row, { file: OpcodesFile; written: OpcodeEntry }>();
  const tables = files.map((file) => file.opcodes);
  const expanded = expandEntries(definitions, tables, (written) => {
    const file = files.find(({ opcodes }) => Object.values(opcodes).includes(written))!;
    const rows = rowsOf(definitions, written);
    for (const row of rows) origins.set(row, { file, written });
    return rows;
  });

  const opcodes = expanded.map(({ name, entry, row, report }): OpcodeModel => {
    const { file, written } = origins.get(row)!;
    const merged = { ...file.defaults, ...entry };
    const sources = merged.sources ?? [];
    const format = merged.format ?? (sources.length === 3 ? "op3" : "op2");
    const number = written.members?.[row.member] ?? written.number;
    const isOn = (chipClass: number): boolean =>
      ranges.covers(written.on === undefined ? (file.defaults ?? {}) : written, "on", chipClass, true) &&
      (definitions.model(formatModel).get(format)?.classes.includes(chipClass) ?? true);
    // Ranges are read where they were written, so that a mistake in them has a place.
    const slots = written.slots ?? file.defaults?.slots ?? "any";
    const meaning = typeof written.meaning === "object" ? written.meaning : entry.meaning;
    return {
      ...merged,
      name,
      format,
      sources,
      numbers: classes.map((chipClass) => (isOn(chipClass) ? ranges.at(number, chipClass) : undefined)),
      slots: classes.map((chipClass) => ranges.at(slots, chipClass)),
      meanings: classes.map((chipClass) => ranges.at(meaning, chipClass)),
      report,
    };
  });
  for (const opcode of opcodes) checkColumns(definitions, opcode);
  checkNumbers(definitions, opcodes);
  return opcodes;
}

function rowsOf(definitions: Definitions, entry: OpcodeEntry): Row[] {
  const { family, members } = entry;
  if ((members === undefined) === (entry.number === undefined))
    definitions.report(entry, "doc", "an opcode needs either a number or members");
  if (members === undefined) return [{}];
  if (family === undefined) return Object.keys(members).map((member) => ({ member }));
  const rows = definitions.model(vocabularyModel).families[family];
  if (!rows) definitions.report(entry, "family", `unknown family "${family}"`);
  return Object.keys(rows ? members : {}).flatMap((member) => {
    if (member in rows) return { member, ...rows[member] };
    definitions.report(members, member, `${member} is not one of the ${family}`);
    return [];
  });
}

function checkColumns(definitions: Definitions, opcode: OpcodeModel): void {
  const { columns, enums } = definitions.model(vocabularyModel);
  const checkName = (key: keyof OpcodeEntry, name: string | undefined, known: object): void => {
    if (name !== undefined && !(name in known))
      opcode.report(key, `"${name}" is not one of ${Object.keys(known).join(", ")}`);
  };
  const checkExpression = (key: keyof OpcodeEntry, text: string | undefined, variables: string[]): void => {
    const mistake = text === undefined ? undefined : findMeaningMistake(text, variables);
    if (mistake !== undefined) opcode.report(key, mistake);
  };

  for (const type of opcode.sources) checkName("sources", type, columns.ValueType.members);
  for (const slots of new Set(opcode.slots)) checkName("slots", slots, columns.Slots.members);
  checkName("result", opcode.result, columns.ValueType.members);
  checkName("effect", opcode.effect, columns.AluEffect.members);
  checkName("reduction", opcode.reduction, columns.Reduction.members);
  checkName("clause", opcode.clause, columns.ClauseKind.members);
  checkName("bankSwizzle", opcode.bankSwizzle, enums.BankSwizzle.members);
  checkName("needs", opcode.needs, definitions.model(chipModel).features);

  const sourceNames = ["a", "b", "c"].slice(0, opcode.sources.length);
  for (const meaning of new Set(opcode.meanings)) checkExpression("meaning", meaning, sourceNames);
  checkExpression("condition", opcode.condition, sourceNames);
  checkExpression("update", opcode.update, ["old", "a", "b"]);
}

function checkNumbers(definitions: Definitions, opcodes: readonly OpcodeModel[]): void {
  const { names } = definitions.model(classRanges);
  const owners = new Map<string, string>();
  for (const { name, format, numbers, slots, members, report } of opcodes) {
    const field = definitions
      .model(formatModel)
      .get(format)
      ?.frame.find(({ path }) => path === "opcode");
    if (!field) report("format", `"${format}" is not a format with an opcode`);
    const key = members ? "members" : "number";
    numbers.forEach((number, chipClass) => {
      if (number === undefined || !field) return;
      const place = `${format} opcode ${number} on ${names[chipClass]}`;
      if (owners.has(place)) report(key, `${name} and ${owners.get(place)} are both ${place}`);
      if (number >= 2 ** totalWidth(field.runs[chipClass] ?? []))
        report(key, `there is no room for ${place}`);
      if (slots[chipClass] === undefined) report("slots", `${name} has no slots on ${names[chipClass]}`);
      owners.set(place, name);
    });
  }
}
