/** The rows that `stats` prints, and that budgets and `diff` read. */
import { formatJson, formatTable } from "./table.ts";
import { UsageError } from "./terminal.ts";

export interface FailedRow {
  readonly file: string;
  /** Only when there were several. */
  readonly target?: string;
  readonly error: string;
}

/** Which statistics there are depends on the target's family. Every one is a number, and nothing else is. */
export interface MeasuredRow {
  readonly file: string;
  readonly target: string;
  readonly stage: string;
  readonly [column: string]: string | number;
}

export type Row = MeasuredRow | FailedRow;

export interface RowFormat {
  readonly format: "table" | "json" | "csv";
  readonly columns?: readonly string[];
}

/** These say which shader a row is about, so they are never left out. */
const KEY_COLUMNS = ["file", "target", "stage"];

export function isFailure(row: Row): row is FailedRow {
  return "error" in row;
}

export async function formatRows(
  rows: readonly Row[],
  { format, columns: chosen }: RowFormat,
): Promise<string> {
  const measured = rows.filter((row): row is MeasuredRow => !isFailure(row));
  const columns = columnsOf(measured, chosen);
  if (format === "table") {
    const cells = measured.map((row) => columns.map((column) => row[column] ?? ""));
    return measured.length === 0 ? "" : formatTable(columns, cells);
  }
  const isKept = ([column]: [string, unknown]): boolean => column === "error" || columns.includes(column);
  const records = rows.map((row) => Object.fromEntries(Object.entries(row).filter(isKept)));
  if (format === "json") return formatJson(records);
  const { stringify } = await import("csv-stringify/sync");
  const text = stringify(records, { header: true, columns: [...columns, "error"], escape_formulas: true });
  // Excel takes a file for UTF-8 only by this mark, which trips simple scripts, so plain ASCII goes without.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}

function columnsOf(rows: readonly MeasuredRow[], chosen: readonly string[] | undefined): string[] {
  const all = new Set([...KEY_COLUMNS, ...rows.flatMap(Object.keys)]);
  const unknown = chosen?.find((column) => !all.has(column));
  if (unknown !== undefined && rows.length > 0) {
    throw new UsageError(`there is no column "${unknown}"; there are ${[...all].join(", ")}`);
  }
  return [...(chosen ? new Set([...KEY_COLUMNS, ...chosen]) : all)];
}
