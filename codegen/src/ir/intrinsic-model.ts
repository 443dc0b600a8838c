import type { Definitions } from "../load/definitions.ts";
import { expandEntries, type Expanded, type Row } from "../load/expand.ts";
import { aluModel } from "./alu-model.ts";
import { atomicModel } from "./atomic-model.ts";
import type * as Entries from "./intrinsic-entries.ts";

/** An undefined width or count is open. */
export interface Shape {
  readonly bits?: number;
  readonly components?: number;
}

export interface Source extends Shape, Omit<Entries.SourceEntry, "shape"> {
  readonly name: string;
  readonly isDeref: boolean;
  readonly likeResult: boolean;
}

type Resolved = "sources" | "attributes" | "result" | "derefsRead" | "derefsWritten";

export interface Intrinsic extends Omit<Entries.IntrinsicEntry, Resolved> {
  readonly name: string;
  readonly family?: string;
  readonly imageForm?: string;
  readonly sources: readonly Source[];
  readonly attributes: readonly string[];
  readonly result?: Shape;
  readonly derefsRead: readonly number[];
  readonly derefsWritten: readonly number[];
}

interface Vocabulary {
  readonly enums: Map<string, Entries.EnumEntry>;
  readonly attributes: Map<string, Entries.AttributeEntry>;
  readonly sources: Map<string, Source>;
  readonly families: Map<string, Entries.FamilyEntry>;
}

export interface IntrinsicModel extends Vocabulary {
  readonly intrinsics: Map<string, Intrinsic>;
}

const DIVERGENCES = ["any-source", "all-sources", "if-clustered", "always", "never"];
const MOST_FLAGS = 31;
const SHAPES = "bool, scalar, vector, b32, b32x3...";

export function intrinsicModel(definitions: Definitions): IntrinsicModel {
  const files = definitions.readFolder<Entries.IntrinsicsFile>("ir/intrinsics", "ir-intrinsics");
  const vocabulary = readVocabulary(definitions, files);
  const tables = files.map((file) => file.intrinsics ?? {});
  const rowsOf = (entry: Entries.IntrinsicEntry): Row[] => familyRows(definitions, entry, vocabulary);

  const intrinsics = new Map<string, Intrinsic>();
  const performers = new Map<string, string>();
  for (const expanded of expandEntries(definitions, tables, rowsOf)) {
    checkColumns(definitions, expanded, vocabulary);
    const intrinsic = toIntrinsic(expanded, vocabulary);
    const { name, family, operation } = intrinsic;
    const rival = performers.get(`${family} ${operation}`);
    if (rival) expanded.report("operation", `${rival} is already the ${operation} of the family ${family}`);
    if (family && operation) performers.set(`${family} ${operation}`, name);
    intrinsics.set(name, intrinsic);
  }
  return { ...vocabulary, intrinsics };
}

function readVocabulary(definitions: Definitions, files: readonly Entries.IntrinsicsFile[]): Vocabulary {
  function merge<Entry>(
    section: (file: Entries.IntrinsicsFile) => Record<string, Entry> | undefined,
  ): Map<string, Entry> {
    const merged = new Map<string, Entry>();
    for (const table of files.map((file) => section(file) ?? {})) {
      for (const [name, entry] of Object.entries(table)) {
        if (merged.has(name)) definitions.report(table, name, `${name} is defined twice`);
        merged.set(name, entry);
      }
    }
    return merged;
  }

  const enums = merge((file) => file.enums);
  for (const { members, flags } of enums.values()) {
    if (flags && members.length > MOST_FLAGS)
      definitions.report(members, MOST_FLAGS, `there can be only ${MOST_FLAGS} flags`);
    const repeated = members.findIndex((member, position) => members.indexOf(member) !== position);
    if (repeated >= 0) definitions.report(members, repeated, `${members[repeated]} is listed twice`);
  }
  const attributes = merge((file) => file.attributes);
  for (const entry of attributes.values()) {
    if (!enums.has(entry.type) && !["number", "boolean", "Op", "AtomicOp"].includes(entry.type)) {
      definitions.report(entry, "type", `there is no type "${entry.type}"`);
    }
  }
  const sources = new Map<string, Source>();
  for (const [name, entry] of merge((file) => file.sources)) {
    const isDeref = entry.shape === "deref";
    const likeResult = entry.shape === "result";
    const shape = likeResult ? {} : parseShape(isDeref ? "b32" : entry.shape);
    if (!shape)
      definitions.report(entry, "shape", `"${entry.shape}" is not a shape; write deref, result, ${SHAPES}`);
    sources.set(name, { name, role: entry.role, optional: entry.optional, isDeref, likeResult, ...shape });
  }
  return { enums, attributes, sources, families: merge((file) => file.families) };
}

function parseShape(text: string): Shape | undefined {
  if (text === "vector") return {};
  if (text === "scalar") return { components: 1 };
  if (text === "bool") return { bits: 1, components: 1 };
  const match = /^b(8|16|32|64)(?:x(\d+))?$/.exec(text);
  return match ? { bits: Number(match[1]), components: Number(match[2] ?? 1) } : undefined;
}

function familyRows(
  definitions: Definitions,
  entry: Entries.IntrinsicEntry,
  { families }: Vocabulary,
): Row[] {
  const rows = entry.each ?? [{}];
  if (!entry.families) return rows;
  return entry.families.flatMap((family, position) => {
    if (families.has(family))
      return rows.map((row) => ({ ...row, family, suffix: families.get(family)!.suffix ?? "" }));
    definitions.report(entry.families!, position, `there is no family "${family}"`);
    return [];
  });
}

function checkColumns(
  definitions: Definitions,
  { name, entry, row, report }: Expanded<Entries.IntrinsicEntry>,
  { enums, families }: Vocabulary,
): void {
  const space = entry.space ?? families.get(String(row.family))?.space;
  const checkMembers = (key: "space" | "sync", type: string, names: readonly string[]): void => {
    const unknown = names.find((member) => !enums.get(type)?.members.includes(member));
    if (unknown !== undefined) report(key, `"${unknown}" is not a member of ${type}`);
  };

  if (definitions.model(aluModel).has(name)) report("doc", `${name} is already an ALU op`);
  if (space !== undefined && space !== "from-deref") checkMembers("space", "Mode", [space]);
  if (space === undefined && (entry.reads || entry.writes))
    report("space", `${name} touches memory, so it needs a space`);
  if (entry.families && !entry.operation)
    report("families", `${name} is in a family, so it needs an operation`);
  if (entry.divergence && !DIVERGENCES.includes(entry.divergence)) {
    report("divergence", `divergence must be one of: ${DIVERGENCES.join(", ")}`);
  }
  if (typeof entry.sync === "object") {
    checkMembers("sync", "Semantics", entry.sync.semantics);
    checkMembers("sync", "Mode", entry.sync.modes);
  }
  if (entry.counter && !definitions.model(atomicModel).has(entry.counter.atomicOp)) {
    report("counter", `there is no atomic op "${entry.counter.atomicOp}"`);
  }
}

function toIntrinsic(
  { name, entry, row, report }: Expanded<Entries.IntrinsicEntry>,
  vocabulary: Vocabulary,
): Intrinsic {
  const familyName = row.family as string | undefined;
  const family = vocabulary.families.get(familyName ?? "");

  const sourceNames = (entry.sources ?? []).flatMap((source) => {
    return (source === "address" || source === "resource" ? family?.[source] : undefined) ?? [source];
  });
  const sources = sourceNames.flatMap((source) => {
    if (!vocabulary.sources.has(source)) report("sources", `there is no kind of source "${source}"`);
    return vocabulary.sources.get(source) ?? [];
  });
  if (new Set(sourceNames).size < sourceNames.length) report("sources", `${name} lists a source twice`);
  const roles = [...new Set(sources)].flatMap(({ role }) => role ?? []);
  const sharedRole = roles.find((role, position) => roles.indexOf(role) !== position);
  if (sharedRole) report("sources", `${name} has two sources with the role ${sharedRole}`);

  const attributes = [...new Set([...(entry.attributes ?? []), ...(family?.attributes ?? [])])];
  for (const attribute of attributes) {
    if (!vocabulary.attributes.has(attribute)) report("attributes", `there is no attribute "${attribute}"`);
  }

  const result = entry.result === undefined ? undefined : parseShape(entry.result);
  if (entry.result !== undefined && !result)
    report("result", `"${entry.result}" is not a shape; write ${SHAPES}`);

  const derefPositions = (key: "derefsRead" | "derefsWritten", touched = false): number[] => {
    const derefs = sources.filter((source) => source.isDeref).map((source) => source.name);
    return (entry[key] ?? (touched ? derefs : [])).map((source) => {
      if (!derefs.includes(source)) report(key, `"${source}" is not a deref source of ${name}`);
      return sourceNames.indexOf(source);
    });
  };

  return {
    ...entry,
    name,
    family: familyName,
    imageForm: family?.imageForm,
    space: entry.space ?? family?.space,
    resourceClass: entry.resourceClass ?? family?.resourceClass,
    effect: entry.effect ?? usualEffect(entry),
    sources,
    attributes,
    result,
    derefsRead: derefPositions("derefsRead", entry.reads),
    derefsWritten: derefPositions("derefsWritten", entry.writes),
  };
}

function usualEffect({ reads, writes, convergent }: Entries.IntrinsicEntry): Intrinsic["effect"] {
  if (writes) return "side-effects";
  return reads || convergent ? "pinned" : "pure";
}
