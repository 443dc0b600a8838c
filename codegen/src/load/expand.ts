import type { Definitions } from "./definitions.ts";

export type Row = Readonly<Record<string, string | number>>;

/** One of the entries that a YAML entry stands for. */
export interface Expanded<Entry> {
  readonly name: string;
  readonly entry: Entry;
  readonly row: Row;
  /** Reports a mistake at a key of the entry as it was written. */
  readonly report: (key: keyof Entry & string, message: string) => void;
}

/** Expands each entry once for each of its rows, replacing `{key}` in its name and text, and rejects duplicates. */
export function expandEntries<Entry extends object>(
  definitions: Definitions,
  tables: readonly Readonly<Record<string, Entry>>[],
  rowsOf: (entry: Entry) => readonly Row[],
): Expanded<Entry>[] {
  const expanded = new Map<string, Expanded<Entry>>();
  for (const table of tables) {
    for (const [template, written] of Object.entries(table)) {
      for (const row of rowsOf(written)) {
        const name = substitute(template, row);
        if (expanded.has(name)) definitions.report(table, template, `${name} is defined twice`);
        else if (name.includes("{")) definitions.report(table, template, `no row fills in the name ${name}`);
        else {
          const report = (key: string, message: string): void => definitions.report(written, key, message);
          expanded.set(name, { name, entry: substitute(written, row), row, report });
        }
      }
    }
  }
  return [...expanded.values()];
}

export function substitute<Value>(value: Value, row: Row): Value {
  if (typeof value === "string") {
    return value.replace(/\{(\w+)\}/g, (whole, key: string) => String(row[key] ?? whole)) as Value;
  }
  if (Array.isArray(value)) return value.map((item: unknown) => substitute(item, row)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, substitute(item, row)]),
  ) as Value;
}
