import { resultPaint } from "../colour.ts";
import { compareRows, type Ranking } from "../diff/compare.ts";
import { formatMarkdown, formatText } from "../diff/format.ts";
import { readRows } from "../diff/read.ts";
import { STANDARD_STREAM, writeOutput, type OutputOptions } from "../files.ts";
import { formatJson } from "../table.ts";
import { ExitStatus, UsageError, type Terminal } from "../terminal.ts";

export interface DiffFlags extends OutputOptions, Ranking {
  readonly format: "text" | "markdown" | "json";
}

/** A difference is no failure: a budget is what fails a build. */
export async function diffCommand(
  before: string,
  after: string,
  flags: DiffFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  if (before === STANDARD_STREAM && after === STANDARD_STREAM)
    throw new UsageError("only one side can come from standard input");
  const comparison = compareRows(await readRows(before, terminal), await readRows(after, terminal), flags);
  const format = { text: formatText, markdown: formatMarkdown, json: formatJson }[flags.format];
  await writeOutput(format(comparison, resultPaint(flags, terminal)), [before, after], flags, terminal);
  return ExitStatus.success;
}
