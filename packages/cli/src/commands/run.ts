import { dirname, resolve } from "node:path";
import { runScript, type RunOptions, type ScriptResult, type Trace } from "@wavesmith/amber";
import { encodePng, folderHost, runScriptFile } from "@wavesmith/amber/node";
import { decodeText, describeError } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { expandFolders, isFolder, runJobs, takeShard, type Job } from "../batch.ts";
import { resultPaint, type Paint, type Style } from "../colour.ts";
import { displayName, readInput, STANDARD_STREAM, writeOutput } from "../files.ts";
import { targetsOf, waveSizeOf, type BatchFlags, type BuildFlags } from "../flags.ts";
import { startProgress, startRunProgress } from "../progress.ts";
import { formatJson, printable } from "../table.ts";
import { ExitStatus, UsageError, type Terminal } from "../terminal.ts";
import { TracePrinter } from "../trace.ts";

export interface RunFlags extends BuildFlags, BatchFlags {
  readonly format: "text" | "json";
  readonly seed?: number;
  readonly inexact?: boolean;
  readonly stepLimit?: number;
  readonly image?: string;
  readonly trace?: boolean;
  readonly lane?: number;
  readonly workgroup?: Trace["workgroup"];
}

export interface ScriptReport extends Pick<ScriptResult, "status" | "message" | "frame"> {
  readonly file: string;
  /** Only when there are several. */
  readonly target?: string;
}

const STATUS_STYLES: Readonly<Record<ScriptResult["status"], Style>> = {
  pass: "green",
  fail: "red",
  unsupported: "yellow",
};

export async function runCommand(paths: string[], flags: RunFlags, terminal: Terminal): Promise<ExitStatus> {
  const piped = paths.includes(STANDARD_STREAM) ? await readInput(STANDARD_STREAM, terminal) : undefined;
  const files = takeShard(
    expandFolders(paths, (file) => file.endsWith(".amber")),
    flags.shard,
  );
  checkUsage(files.length, flags);
  const jobs = files.flatMap((path) =>
    targetsOf(flags).map((target) => ({
      path,
      flags: { ...flags, target },
      bytes: path === STANDARD_STREAM ? piped : undefined,
    })),
  );
  const runAlone = flags.trace ? traceOne : watchOne;
  const reports =
    jobs.length === 1 ? [await runAlone(jobs[0], terminal)] : await runAll(jobs, flags, terminal);
  if (flags.format === "json")
    terminal.write(formatJson(reports.map((report) => ({ ...report, frame: undefined }))));
  else if (reports.length !== 1) terminal.write(formatTotals(reports));
  if (flags.image !== undefined) {
    const [{ file, frame }] = reports;
    if (!frame) {
      terminal.report(`${file}: nothing was drawn, so ${flags.image} was not written`);
      return ExitStatus.failure;
    }
    await writeOutput(await encodePng(frame), files, { output: flags.image }, terminal);
  }
  return reports.every(({ status }) => status === "pass") ? ExitStatus.success : ExitStatus.failure;
}

function checkUsage(scripts: number, flags: RunFlags): void {
  if (flags.image === STANDARD_STREAM) throw new UsageError("--image needs a file, as results are printed");
  if (flags.trace && flags.format === "json") throw new UsageError("--trace prints text, not JSON");
  if (flags.image === undefined && !flags.trace) return;
  const flag = flags.trace ? "--trace" : "--image";
  if (scripts !== 1) throw new UsageError(`${flag} takes one script, not ${scripts}`);
  if (targetsOf(flags).length !== 1) throw new UsageError(`${flag} takes one target`);
}

async function runAll(
  jobs: readonly Job<RunFlags>[],
  flags: RunFlags,
  terminal: Terminal,
): Promise<ScriptReport[]> {
  const paint = resultPaint({}, terminal);
  const namesTarget = targetsOf(flags).length > 1;
  const reports: ScriptReport[] = [];
  const progress = await startProgress(jobs.length, terminal);
  try {
    for await (const result of runJobs("runOne", runOne, jobs, flags.jobs)) {
      const report = namesTarget ? { ...result, target: jobs[reports.length].flags.target } : result;
      reports.push(report);
      progress.advance(
        flags.format === "text" ? () => terminal.write(formatReport(report, paint)) : undefined,
      );
    }
  } finally {
    progress.stop();
  }
  return reports;
}

async function watchOne(job: Job<RunFlags>, terminal: Terminal): Promise<ScriptReport> {
  const progress = startRunProgress(terminal);
  const report = await runOne(job, { onProgress: progress.update });
  progress.stop();
  if (job.flags.format === "text") terminal.write(formatReport(report, resultPaint({}, terminal)));
  return report;
}

async function traceOne(job: Job<RunFlags>, terminal: Terminal): Promise<ScriptReport> {
  const { lane = 0, workgroup = [0, 0, 0] } = job.flags;
  const paint = resultPaint({}, terminal);
  const locate = (file: string): string => (file === job.path ? file : resolve(dirname(job.path), file));
  const printer = new TracePrinter((text) => terminal.write(text), paint, locate);
  const report = await runOne(job, { trace: { lane, workgroup, report: printer.print } });
  terminal.write(formatReport(report, paint));
  if (printer.steps === 0 && report.status === "pass") {
    throw new UsageError(`the script never ran lane ${lane} of workgroup ${workgroup.join(",")}`);
  }
  return report;
}

export async function runOne(
  { path, bytes, flags }: Job<RunFlags>,
  observers: Pick<RunOptions, "trace" | "onProgress"> = {},
): Promise<ScriptReport> {
  const file = displayName(path);
  if (!bytes && isFolder(path))
    return { file, status: "fail", message: `${file}: found no scripts in this folder` };
  const { target, validate, maxVgprs, seed, inexact, stepLimit } = flags;
  const keepFrame = flags.image !== undefined;
  const options = {
    keepFrame,
    ...observers,
    target,
    validate,
    maxVgprs,
    seed,
    inexact,
    stepLimit,
    waveSize: waveSizeOf(flags),
  };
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

function formatReport({ file, target, status, message }: ScriptReport, paint: Paint): string {
  const details = message === "" ? [] : message.split("\n").map((line) => `  ${printable(line)}\n`);
  const name = printable(target ? `${file} (${target})` : file);
  return `${paint(STATUS_STYLES[status], status)} ${name}\n${details.join("")}`;
}

function formatTotals(reports: readonly ScriptReport[]): string {
  const counts = Object.keys(STATUS_STYLES).map(
    (status) => `${reports.filter((report) => report.status === status).length} ${status}`,
  );
  return `${counts.join(", ")}\n`;
}
