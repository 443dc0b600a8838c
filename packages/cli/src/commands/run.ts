import { runScript, type Picture, type ScriptResult } from "@wavesmith/amber";
import { encodePng, folderHost, runScriptFile } from "@wavesmith/amber/node";
import { decodeText, describeError } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { expandFolders, isFolder, runJobs, type Job } from "../batch.ts";
import { displayName, readInput, STANDARD_STREAM, writeOutput } from "../files.ts";
import { waveSizeOf, type BuildFlags } from "../flags.ts";
import { formatJson, printable } from "../table.ts";
import { ExitStatus, UsageError, type Terminal } from "../terminal.ts";

export interface RunFlags extends BuildFlags {
  readonly format: "text" | "json";
  readonly seed?: number;
  readonly stepLimit?: number;
  readonly image?: string;
  readonly jobs: number;
}

export interface ScriptReport extends Pick<ScriptResult, "status" | "message" | "frame"> {
  readonly file: string;
}

const STATUSES = ["pass", "fail", "unsupported"] as const;

export async function runCommand(paths: string[], flags: RunFlags, terminal: Terminal): Promise<ExitStatus> {
  const piped = paths.includes(STANDARD_STREAM) ? await readInput(STANDARD_STREAM, terminal) : undefined;
  const files = expandFolders(paths, (file) => file.endsWith(".amber"));
  if (flags.image === STANDARD_STREAM) throw new UsageError("--image needs a file, as results are printed");
  if (flags.image !== undefined && files.length !== 1) {
    throw new UsageError(`--image takes one script, not ${files.length}`);
  }
  const jobs = files.map((path) => ({ path, flags, bytes: path === STANDARD_STREAM ? piped : undefined }));
  const reports: ScriptReport[] = [];
  let lastFrame: Picture | undefined;
  for await (const { frame, ...report } of runJobs("runOne", runOne, jobs, flags.jobs)) {
    lastFrame = frame;
    reports.push(report);
    if (flags.format === "text") terminal.write(formatReport(report));
  }
  if (flags.format === "json") terminal.write(formatJson(reports));
  else if (reports.length > 1) terminal.write(formatTotals(reports));
  if (flags.image !== undefined) {
    if (!lastFrame) {
      terminal.report(`${reports[0].file}: nothing was drawn, so ${flags.image} was not written`);
      return ExitStatus.failure;
    }
    await writeOutput(await encodePng(lastFrame), files, { output: flags.image }, terminal);
  }
  return reports.every(({ status }) => status === "pass") ? ExitStatus.success : ExitStatus.failure;
}

export async function runOne({ path, bytes, flags }: Job<RunFlags>): Promise<ScriptReport> {
  const file = displayName(path);
  if (!bytes && isFolder(path))
    return { file, status: "fail", message: `${file}: found no scripts in this folder` };
  const { target, validate, maxVgprs, seed, stepLimit } = flags;
  const keepFrame = flags.image !== undefined;
  const options = { keepFrame, target, validate, maxVgprs, seed, stepLimit, waveSize: waveSizeOf(flags) };
  const tools = sourceTools(flags.tools);
  try {
    const { status, message, frame } = bytes
      ? await runScript(decodeText(bytes, file), { ...options, file, host: folderHost(".", tools) })
      : await runScriptFile(path, { ...options, tools });
    return { file, status, message, frame };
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
