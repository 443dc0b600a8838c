/** Expands the entries of defs/amd/opcodes/, whose names may hold `{family}`, into single opcodes. */
import type { Definitions } from "../load/definitions.ts";
import { mergeNamed } from "../load/merge.ts";
import { rangeModel, type ByRange } from "./ranges.ts";

export interface MemoryColumns {
  effect?: string;
  space?: string;
  bytes?: number;
  signed?: boolean;
  half?: string;
  components?: number;
  d16?: boolean;
  atomic?: string;
  pairElements?: number;
  addsLane?: boolean;
  image?: string[];
  rayAddress?: number[];
}

export const TWINS = ["swapped", "inverse", "cmpx", "tied", "literalAddend", "literalFactor"] as const;

/** See defs/schemas/amd-opcodes.schema.json. */
export interface Columns extends Partial<Record<(typeof TWINS)[number], string>> {
  doc?: string;
  like?: string;
  format?: ByRange<string>;
  number?: ByRange<number | "none">;
  spelling?: ByRange<string>;
  signature?: ByRange<string>;
  feature?: string;
  lacks?: ByRange<string[]>;
  has?: ByRange<string[]>;
  unwrittenDpp?: ByRange<boolean>;
  type?: string;
  types?: Record<string, string>;
  dwords?: ByRange<Record<string, number>>;
  meaning?: string | boolean;
  carry?: string;
  scc?: string;
  behaviour?: string;
  unit?: string;
  branch?: string;
  counter?: string;
  memory?: MemoryColumns;
  reads?: ByRange<string[]>;
  writes?: string[];
  ignoresExec?: boolean;
  commutative?: boolean;
  saturates?: boolean;
  packed?: boolean;
  half?: string;
  clearsHighHalf?: boolean;
  errorUlps?: number;
  signModifiers?: boolean;
}

interface Entry extends Columns {
  members?: Record<string, Columns>;
}

interface Member {
  text?: string;
  spelling?: ByRange<string>;
  offset?: ByRange<number>;
  values?: Record<string, string>;
  columns?: Columns;
}

type Families = Record<string, { members: Record<string, Member> }>;

interface OpcodesFile {
  defaults?: Columns;
  families?: Families;
  opcodes?: Record<string, Entry>;
}

/** The member chosen from each family in an entry's name. */
type Choice = Record<string, Member & { text: string }>;

export interface ExpandedOpcode {
  readonly name: string;
  /** Strings in these may still hold placeholders; see `fill`. */
  readonly columns: Columns;
  /** By generation; undefined where the opcode does not exist. */
  readonly numbers: readonly (number | undefined)[];
  readonly spellings: readonly string[];
  /** Replaces `{family}` and `{family.value}`. */
  fill(template: string): string;
  /** Reports a mistake at the place that gave this opcode the column. */
  report(column: keyof Columns, message: string): void;
}

const PLACEHOLDER = /\{(\w+)(?:\.(\w+))?\}/g;

export function expandOpcodes(definitions: Definitions): ExpandedOpcode[] {
  const files = definitions.readFolder<OpcodesFile>("amd/opcodes", "amd-opcodes");
  const families = mergeNamed(definitions, "family", ...files.map((file) => file.families ?? {}));
  return files.flatMap(({ defaults = {}, opcodes = {} }) =>
    Object.entries(opcodes).flatMap(([template, entry]) => {
      const used = [...new Set([...template.matchAll(PLACEHOLDER)].map((match) => match[1]))];
      const unknown = used.find((name) => !(name in families));
      if (unknown !== undefined) {
        definitions.report(opcodes, template, `unknown family "${unknown}"`);
        return [];
      }
      const expanded = choices(families, used).map((choice) =>
        expand(definitions, template, entry, defaults, choice),
      );
      for (const name in entry.members) {
        if (!expanded.some((opcode) => opcode.name === name))
          definitions.report(entry.members, name, `"${name}" is not in the family ${template}`);
      }
      const existing = expanded.filter(({ numbers }) => numbers.some((number) => number !== undefined));
      if (existing.length === 0) definitions.report(opcodes, template, `${template} has no number`);
      return existing;
    }),
  );
}

function choices(families: Families, [family, ...others]: readonly string[]): Choice[] {
  if (family === undefined) return [{}];
  const rest = choices(families, others);
  return Object.entries(families[family].members).flatMap(([text, member]) =>
    rest.map((choice) => ({ [family]: { text, ...member }, ...choice })),
  );
}

function expand(
  definitions: Definitions,
  template: string,
  entry: Entry,
  defaults: Columns,
  choice: Choice,
): ExpandedOpcode {
  const ranges = definitions.model(rangeModel);
  const members = Object.values(choice);
  const fill = (text: string, generation?: number): string => {
    if (!text.includes("{")) return text;
    return text.replace(PLACEHOLDER, (placeholder, family: string, key: string | undefined) => {
      const member = choice[family] as Choice[string] | undefined;
      const spelled = generation === undefined ? undefined : ranges.at(member?.spelling, generation);
      const value = key === undefined ? (spelled ?? member?.text) : member?.values?.[key];
      if (value === undefined) definitions.report(entry, undefined, `${placeholder} stands for nothing here`);
      return value ?? "";
    });
  };

  const name = fill(template);
  const own = entry.members?.[name] ?? {};
  const layers = [defaults, ...members.map((member) => member.columns ?? {}), entry, own];
  const columns: Columns = Object.assign({}, ...layers);
  const memories = layers.flatMap((layer) => layer.memory ?? []);
  if (memories.length > 1)
    columns.memory = Object.assign({}, ...memories, { image: memories.flatMap(({ image }) => image ?? []) });

  const numbers = ranges.names.map((_, generation) => {
    const number = ranges.at(own.number, generation);
    if (number !== undefined) return number === "none" ? undefined : number;
    const parts = [entry.number, ...members.map(({ offset }) => offset)];
    const sum = parts.reduce<number>((total, part) => total + Number(ranges.at(part, generation)), 0);
    return Number.isNaN(sum) ? undefined : sum;
  });
  const spellings = numbers.map((number, generation) =>
    number === undefined ? name : fill(ranges.at(columns.spelling, generation) ?? template, generation),
  );
  const report = (column: keyof Columns, message: string): void =>
    definitions.report(layers.findLast((layer) => column in layer) ?? entry, column, message);
  return { name, columns, numbers, spellings, fill, report };
}
