/** The bit layouts of defs/amd/formats/, resolved for each generation and checked. */
import type { Definitions } from "../load/definitions.ts";
import { mergeNamed } from "../load/merge.ts";
import { bitPositions, parseBits, type BitRun, type BitsEntry } from "./bits.ts";
import { modifierModel } from "./modifiers.ts";
import { rangeModel, type ByRange } from "./ranges.ts";

interface FieldOptions {
  shift?: number;
  signed?: boolean;
  off?: number;
  optional?: boolean;
  flip?: number;
}

type FieldEntry = BitsEntry | (FieldOptions & { bits: BitsEntry; present?: BitsEntry });
type Constants = Record<string, ByRange<number>>;
const SECTIONS = ["vgprs", "scalars", "sources", "modifiers"] as const;
type Section = (typeof SECTIONS)[number];

interface LayoutEntry extends Partial<Record<Section, Record<string, ByRange<FieldEntry>>>> {
  extends?: string;
  format?: string;
  on?: string;
  variant?: string;
  encoding?: string;
  words?: number;
  literal?: string;
  halves?: string;
  marker?: number;
  without?: string[];
  match?: Constants;
  fill?: Constants;
  implies?: string[];
  opcode?: ByRange<FieldEntry>;
  constant?: ByRange<FieldEntry>;
  addresses?: BitsEntry[];
  extensions?: string[];
}

export interface FormatEntry {
  doc: string;
  group?: string;
  vop3Offset?: ByRange<number>;
}

interface FormatsFile {
  formats: Record<string, FormatEntry>;
  layouts: Record<string, LayoutEntry>;
  extensions?: Record<string, LayoutEntry>;
}

export interface Field extends FieldOptions {
  readonly name: string;
  readonly holds: Section | "opcode" | "constant";
  readonly bits: readonly BitRun[];
  readonly present: readonly BitRun[];
  /** The map that declares it, for reports. */
  readonly place: object;
}

export interface Layout {
  name: string;
  format: string;
  variant: string | undefined;
  encoding: string;
  exists: boolean;
  words: number;
  literal: boolean;
  halves: boolean;
  marker: number;
  fields: Map<string, Field>;
  /** The value of each bit that identifies the layout. */
  match: Map<number, number>;
  fill: Map<number, number>;
  implies: readonly string[];
  addresses: readonly BitRun[];
  extensions: readonly string[];
}

export interface LayoutModel {
  readonly formats: Readonly<Record<string, FormatEntry>>;
  /** By generation, in the order that the encoder tries them. */
  readonly layouts: readonly (readonly Layout[])[];
  /** The names of all fields that hold registers. */
  readonly registerFields: readonly string[];
}

export function holdsRegister(field: Field): boolean {
  return field.holds === "vgprs" || field.holds === "scalars" || field.holds === "sources";
}

export function layoutModel(definitions: Definitions): LayoutModel {
  const files = definitions.readFolder<FormatsFile>("amd/formats", "amd-formats");
  const formats = mergeNamed(definitions, "format", ...files.map((file) => file.formats));
  const entries = mergeNamed(definitions, "layout", ...files.map((file) => file.layouts));
  const extensions = mergeNamed(definitions, "extension", ...files.map((file) => file.extensions ?? {}));
  for (const entry of Object.values(entries)) checkReferences(definitions, entry, formats, extensions);

  const layouts = definitions.model(rangeModel).names.map((_, generation) => {
    const resolvedExtensions = resolveAll(definitions, extensions, generation);
    const bases = [...resolveAll(definitions, entries, generation).values()].filter((base) => base.exists);
    return bases.flatMap((base) => {
      const following = base.extensions.flatMap((name) => resolvedExtensions.get(name) ?? []);
      return [base, ...following.filter(({ exists }) => exists).map((extension) => extend(base, extension))];
    });
  });
  for (const layout of layouts.flat()) checkFields(definitions, layout);
  const fields = layouts.flat().flatMap((layout) => [...layout.fields.values()].filter(holdsRegister));
  return { formats, layouts, registerFields: [...new Set(fields.map(({ name }) => name))] };
}

function checkReferences(
  definitions: Definitions,
  entry: LayoutEntry,
  formats: object,
  extensions: object,
): void {
  if (entry.format === undefined && entry.extends === undefined)
    definitions.report(entry, undefined, "a layout needs `format` or `extends`");
  if (entry.format !== undefined && !(entry.format in formats))
    definitions.report(entry, "format", `unknown format "${entry.format}"`);
  for (const name of entry.extensions ?? []) {
    if (!(name in extensions)) definitions.report(entry, "extensions", `unknown extension "${name}"`);
  }
}

const BLANK: Layout = {
  name: "",
  format: "",
  variant: undefined,
  encoding: "native",
  exists: true,
  words: 1,
  literal: false,
  halves: false,
  marker: 0,
  fields: new Map(),
  match: new Map(),
  fill: new Map(),
  implies: [],
  addresses: [],
  extensions: [],
};

function resolveAll(
  definitions: Definitions,
  entries: Record<string, LayoutEntry>,
  generation: number,
): Map<string, Layout> {
  const ranges = definitions.model(rangeModel);
  const resolved = new Map<string, Layout>();
  for (const [name, entry] of Object.entries(entries)) {
    if (entry.extends !== undefined && !resolved.has(entry.extends))
      definitions.report(entry, "extends", `no earlier entry is called "${entry.extends}"`);
    const parent = resolved.get(entry.extends ?? "") ?? BLANK;
    resolved.set(name, {
      name,
      format: entry.format ?? parent.format,
      variant: entry.variant ?? parent.variant,
      encoding: entry.encoding ?? parent.encoding,
      exists: ranges.covers(entry, "on", generation, parent.exists),
      words: entry.words ?? parent.words,
      literal: ranges.covers(entry, "literal", generation, parent.literal),
      halves: ranges.covers(entry, "halves", generation, parent.halves),
      marker: entry.marker ?? parent.marker,
      fields: resolveFields(definitions, entry, parent, generation),
      match: new Map([...parent.match, ...constantBits(definitions, entry.match ?? {}, generation)]),
      fill: entry.fill ? constantBits(definitions, entry.fill, generation) : parent.fill,
      implies: entry.implies ?? parent.implies,
      addresses: entry.addresses?.flatMap(parseBits) ?? parent.addresses,
      extensions: entry.extensions ?? parent.extensions,
    });
  }
  return resolved;
}

function resolveFields(
  definitions: Definitions,
  entry: LayoutEntry,
  parent: Layout,
  generation: number,
): Map<string, Field> {
  const ranges = definitions.model(rangeModel);
  const fields = new Map(parent.fields);
  const own = new Set<string>();
  const declare = (place: object, name: string, holds: Field["holds"], ranged: ByRange<FieldEntry>): void => {
    const found = ranges.at(ranged, generation);
    if (found === undefined) {
      if (!own.has(name)) fields.delete(name);
      return;
    }
    const options = typeof found === "object" && "bits" in found ? found : { bits: found };
    const present = parseBits(options.present ?? []);
    fields.set(name, { ...options, name, holds, bits: parseBits(options.bits), present, place });
    own.add(name);
  };

  for (const name of entry.without ?? []) fields.delete(name);
  if (entry.opcode !== undefined) declare(entry, "opcode", "opcode", entry.opcode);
  if (entry.constant !== undefined) declare(entry, "constant", "constant", entry.constant);
  for (const section of SECTIONS) {
    const declared = entry[section] ?? {};
    for (const name in declared) declare(declared, name, section, declared[name]);
  }
  return fields;
}

function constantBits(
  definitions: Definitions,
  constants: Constants,
  generation: number,
): Map<number, number> {
  const bits = new Map<number, number>();
  for (const run in constants) {
    const value = definitions.model(rangeModel).at(constants[run], generation);
    if (value === undefined) continue;
    const positions = bitPositions(parseBits(run));
    if (value >= 2 ** positions.length)
      definitions.report(constants, run, `${value} does not fit bits ${run}`);
    positions.forEach((position, bit) => bits.set(position, (value >>> bit) & 1));
  }
  return bits;
}

function extend(base: Layout, extension: Layout): Layout {
  const markerBits = bitPositions(base.fields.get("src0")?.bits ?? []);
  const marker = markerBits.map((position, bit) => [position, (extension.marker >>> bit) & 1] as const);
  return {
    ...base,
    name: `${base.name}_${extension.name.replace(/^vop3_/, "")}`,
    encoding: extension.encoding,
    words: base.words + 1,
    literal: false,
    fields: new Map([...base.fields, ...extension.fields]),
    match: new Map([...base.match, ...marker, ...extension.match]),
    implies: extension.implies,
  };
}

function checkFields(definitions: Definitions, layout: Layout): void {
  const modifiers = definitions.model(modifierModel);
  const owners = new Map<number, string>();
  for (const position of [...layout.match.keys(), ...layout.fill.keys()]) owners.set(position, "fixed bits");
  for (const position of bitPositions(layout.addresses)) owners.set(position, "addresses");

  for (const { name, holds, bits, present, place } of layout.fields.values()) {
    const report = (message: string): void => definitions.report(place, name, message);
    if (holds === "modifiers" && !modifiers.has(name)) report(`unknown modifier "${name}"`);
    if (bits.some(({ low, width }) => width < 1 || (low % 32) + width > 32))
      report(`each run of ${name} must be HIGH:LOW within one word`);
    for (const position of bitPositions([...bits, ...present])) {
      if (position >= layout.words * 32) report(`${name} lies past the end of ${layout.name}`);
      if (owners.has(position)) report(`${name} overlaps ${owners.get(position)} in ${layout.name}`);
      owners.set(position, name);
    }
  }
}
