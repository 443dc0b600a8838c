/** Instruction formats, from defs/r600/formats/. */
import { bitPositions, parseBits, totalWidth, type BitRun, type BitsEntry } from "../amd/bits.ts";
import type { Definitions } from "../load/definitions.ts";
import { mergeNamed } from "../load/merge.ts";
import type { ByRange } from "../load/ranges.ts";
import { classRanges } from "./chips.ts";
import { vocabularyModel } from "./vocabulary.ts";

interface DetailedField {
  bits: ByRange<BitsEntry>;
  values?: string;
  signed?: boolean;
  bias?: number;
}

type FieldEntry = ByRange<BitsEntry> | DetailedField;

interface FormatEntry {
  doc?: string;
  on?: string;
  parts?: string[];
  record?: string;
  words?: number;
  match?: Record<string, number>;
  frame?: Record<string, FieldEntry>;
  fields?: Record<string, FieldEntry>;
  absent?: string[];
  always?: string[];
}

interface FormatsFile {
  parts?: Record<string, FormatEntry>;
  formats: Record<string, FormatEntry>;
}

export interface Field extends Omit<DetailedField, "bits"> {
  readonly path: string;
  /** By class; undefined where the class lacks the field. */
  readonly runs: readonly (readonly BitRun[] | undefined)[];
  readonly isFlag: boolean;
}

export interface FormatModel {
  readonly name: string;
  readonly doc: string;
  readonly classes: readonly number[];
  readonly record: string | undefined;
  readonly words: number;
  readonly match: readonly { readonly runs: readonly BitRun[]; readonly value: number }[];
  readonly frame: readonly Field[];
  readonly fields: readonly Field[];
  readonly absent: readonly string[];
  readonly always: readonly string[];
}

export function formatModel(definitions: Definitions): Map<string, FormatModel> {
  const files = definitions.readFolder<FormatsFile>("r600/formats", "r600-formats");
  const parts = mergeNamed(definitions, "part", ...files.map((file) => file.parts ?? {}));
  const formats = mergeNamed(definitions, "format", ...files.map((file) => file.formats));
  return new Map(
    Object.entries(formats).map(([name, entry]) => {
      const included = (entry.parts ?? []).flatMap((part, index) => {
        if (!(part in parts)) definitions.report(entry.parts!, index, `unknown part "${part}"`);
        return parts[part] ?? [];
      });
      return [name, buildFormat(definitions, name, entry, [entry, ...included])];
    }),
  );
}

function buildFormat(
  definitions: Definitions,
  name: string,
  entry: FormatEntry,
  pieces: readonly FormatEntry[],
): FormatModel {
  const ranges = definitions.model(classRanges);
  const classes = entry.on === undefined ? [...ranges.names.keys()] : ranges.span(entry, "on");
  const words = pieces.find((piece) => piece.words !== undefined)?.words ?? 2;
  const match = Object.entries(entry.match ?? {}).map(([bits, value]) => ({ runs: parseBits(bits), value }));
  const matchedBits = match.flatMap(({ runs }) => bitPositions(runs));
  const owners = ranges.names.map(() => new Map(matchedBits.map((bit) => [bit, "the matched bits"])));

  function readFields(table: Record<string, FieldEntry> = {}): Field[] {
    return Object.entries(table).map(([path, written]) => {
      const report = (message: string): void => definitions.report(table, path, `${path} ${message}`);
      const field = buildField(definitions, path, written, report);
      for (const chipClass of classes) {
        for (const { low, width } of field.runs[chipClass] ?? []) {
          const fits = width >= 1 && (low % 32) + width <= 32 && low < 32 * words;
          if (!fits) report("must lie within one word of the format, written highest:lowest");
        }
        for (const bit of bitPositions(field.runs[chipClass] ?? [])) {
          if (owners[chipClass].has(bit)) report(`overlaps ${owners[chipClass].get(bit)} in ${name}`);
          owners[chipClass].set(bit, path);
        }
      }
      return field;
    });
  }

  return {
    name,
    doc: entry.doc!,
    classes,
    record: pieces.find((piece) => piece.record !== undefined)?.record,
    words,
    match,
    frame: pieces.flatMap((piece) => readFields(piece.frame)),
    fields: pieces.flatMap((piece) => readFields(piece.fields)),
    absent: pieces.flatMap((piece) => piece.absent ?? []),
    always: pieces.flatMap((piece) => piece.always ?? []),
  };
}

function buildField(
  definitions: Definitions,
  path: string,
  written: FieldEntry,
  report: (message: string) => void,
): Field {
  const ranges = definitions.model(classRanges);
  const isDetailed = typeof written === "object" && "bits" in written;
  const { bits, ...details } = (isDetailed ? written : { bits: written }) as DetailedField;
  if (details.values !== undefined && !(details.values in definitions.model(vocabularyModel).enums))
    report(`names the unknown enum ${details.values}`);
  const runs = ranges.names.map((_, chipClass) => {
    const entry = ranges.at<BitsEntry>(bits, chipClass);
    return entry === undefined ? undefined : parseBits(entry);
  });
  return { ...details, path, runs, isFlag: runs.every((run) => run === undefined || totalWidth(run) === 1) };
}
