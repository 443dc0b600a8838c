import { runScript, type ScriptResult } from "@wavesmith/amber";
import { folderHost, runScriptFile } from "@wavesmith/amber/node";
import { decodeText, describeError } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { expandFolders, isFolder, runJobs, type Job } from "../batch.ts";
import { displayName, readInput, STANDARD_STREAM } from "../files.ts";
import { waveSizeOf, type BuildFlags } from "../flags.ts";
import { formatJson, printable } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export interface RunFlags extends BuildFlags {
  readonly format: "text" | "json";
  readonly seed?: number;
  readonly stepLimit?: number;
  readonly jobs: number;
}

export interface ScriptReport extends Pick<ScriptResult, "status" | "message"> {
  readonly file: string;
}

const STATUSES = ["pass", "fail", "unsupported"] as const;

export async function runCommand(paths: string[], flags: RunFlags, terminal: Terminal): Promise<ExitStatus> {
  const piped = paths.includes(STANDARD_STREAM) ? await readInput(STANDARD_STREAM, terminal) : undefined;
  const files = expandFolders(paths, (file) => file.endsWith(".amber"));
  const jobs = files.map((path) => ({ path, flags, bytes: path === STANDARD_STREAM ? piped : undefined }));
  const reports: ScriptReport[] = [];
  for await (const report of runJobs("runOne", runOne, jobs, flags.jobs)) {
    reports.push(report);
    if (flags.format === "text") terminal.write(formatReport(report));
  }
  if (flags.format === "json") terminal.write(formatJson(reports));
  else if (reports.length > 1) terminal.write(formatTotals(reports));
  return reports.every(({ status }) => status === "pass") ? ExitStatus.success : ExitStatus.failure;
}

export async function runOne({ path, bytes, flags }: Job<RunFlags>): Promise<ScriptReport> {
  const file = displayName(path);
  if (!bytes && isFolder(path))
    return { file, status: "fail", message: `${file}: found no scripts in this folder` };
  const { target, validate, maxVgprs, seed, stepLimit } = flags;
  const options = { target, validate, maxVgprs, seed, stepLimit, waveSize: waveSizeOf(flags) };
  const tools = sourceTools(flags.tools);
  try {
    const { status, message } = bytes
      ? await runScript(decodeText(bytes, file), { ...options, file, host: folderHost(".", tools) })
      : await runScriptFile(path, { ...options, tools });
    return { file, status, message };
  } catch (error) {
    return { file, status: "fail", message: describeError(error, file) };
  }
}

function formatReport({ file, status, message }: ScriptReport): string {
  const details = message === "" ? [] : message.split("\n").map((line) => `  ${line}`);
  return [`${status} ${file}`, ...details].map((line) => `${printable(line)}\n`).join("");
}

function formatTotals(reports: readonly ScriptReport[]): string {
  const counts = STATUSES.map(
    (status) => `${reports.filter((report) => report.status === status).length} ${status}`,
  );
  return `${counts.join(", ")}\n`;
}
