import { closeSync, openSync, readSync } from "node:fs";
import { compile, describeError, type ShaderStats } from "@wavesmith/compiler";
import { readInputFile } from "@wavesmith/compiler/node";
import { isSpirv } from "@wavesmith/spirv";
import { expandFolders, isFolder, runJobs, type Job } from "../batch.ts";
import { displayName, readInput, STANDARD_STREAM, writeOutput } from "../files.ts";
import type { FileFlags } from "../flags.ts";
import { loadShader, reportTimings } from "../shaders.ts";
import { formatJson, formatTable } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export interface StatsFlags extends FileFlags {
  readonly format: "table" | "json" | "csv";
  readonly jobs: number;
}

type Row =
  | ({ readonly file: string; readonly target: string; readonly stage: string } & ShaderStats)
  | { readonly file: string; readonly error: string };

export interface Measurement {
  readonly row: Row;
  readonly timings?: ReadonlyMap<string, number>;
}

const SHADER_NAME = /\.(spv|spvasm|ir|(comp|vert|frag|task)(\.glsl)?)$/;
const HEAD_BYTES = 4096;

export async function statsCommand(
  paths: string[],
  flags: StatsFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const piped = paths.includes(STANDARD_STREAM) ? await readInput(STANDARD_STREAM, terminal) : undefined;
  const files = expandFolders(paths, isShaderFile);
  const jobs = files.map((path) => ({ path, flags, bytes: path === STANDARD_STREAM ? piped : undefined }));
  const rows: Row[] = [];
  const totals = new Map<string, number>();
  for await (const { row, timings = [] } of runJobs("measure", measure, jobs, flags.jobs)) {
    rows.push(row);
    if ("error" in row) terminal.report(row.error);
    for (const [step, time] of timings) totals.set(step, (totals.get(step) ?? 0) + time);
  }
  await writeOutput(await formatRows(rows, flags.format), files, flags, terminal);
  reportTimings(totals, terminal);
  return rows.some((row) => "error" in row) ? ExitStatus.failure : ExitStatus.success;
}

export async function measure({ path, bytes, flags }: Job<StatsFlags>): Promise<Measurement> {
  const file = displayName(path);
  if (!bytes && isFolder(path)) return { row: { file, error: `${file}: found no shaders in this folder` } };
  try {
    const { input, options } = await loadShader(path, bytes ?? (await readInputFile(path)), flags);
    const { binary, stats } = compile(input, options);
    return { row: { file, target: binary.target, stage: binary.stage, ...stats }, timings: options.timings };
  } catch (error) {
    return { row: { file, error: describeError(error, file) } };
  }
}

/** A shader by its name, SPIR-V under any name, or a `.glsl` file that is not just something to include. */
function isShaderFile(file: string): boolean {
  if (SHADER_NAME.test(file)) return true;
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    const descriptor = openSync(file, "r");
    try {
      readSync(descriptor, head);
    } finally {
      closeSync(descriptor);
    }
    return isSpirv(head) || (file.endsWith(".glsl") && head.includes("#version"));
  } catch {
    return false;
  }
}

async function formatRows(rows: readonly Row[], format: StatsFlags["format"]): Promise<string> {
  if (format === "json") return formatJson(rows);
  const compiled = rows.filter((row) => !("error" in row));
  const columns = Object.keys(compiled[0] ?? { file: "" });
  if (format === "table")
    return compiled.length === 0 ? "" : formatTable(columns, compiled.map(Object.values));
  const { stringify } = await import("csv-stringify/sync");
  return stringify([...rows], { header: true, columns: [...columns, "error"], escape_formulas: true });
}
