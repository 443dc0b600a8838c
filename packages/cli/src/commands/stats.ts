import { compile, describeError, type CompiledShader } from "@wavesmith/compiler";
import { readInputFile } from "@wavesmith/compiler/node";
import { expandFolders, isFolder, runJobs, takeShard, type Job } from "../batch.ts";
import { excerptOf, inAssemblyTerms, namingTarget, reportMessage, type Excerpt } from "../excerpt.ts";
import { displayName, readInput, STANDARD_STREAM, writeOutput } from "../files.ts";
import { targetsOf, type BatchFlags, type FileFlags } from "../flags.ts";
import { startProgress } from "../progress.ts";
import { formatRows, isFailure, type Row, type RowFormat } from "../rows.ts";
import { isShaderFile } from "../shader-files.ts";
import { loadShader, reportTimings, type LoadedShader } from "../shaders.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export interface StatsFlags extends FileFlags, BatchFlags, RowFormat {
  readonly budget?: string;
}

export interface Measurement {
  /** One for each target, or one alone if the file could not be read. */
  readonly results: readonly { readonly row: Row; readonly excerpt?: Excerpt }[];
  readonly timings?: ReadonlyMap<string, number>;
  readonly files?: readonly string[];
}

interface Measurements {
  readonly rows: Row[];
  readonly timings: Map<string, number>;
  /** Every shader that was read, and all that those include. */
  readonly read: string[];
}

export async function statsCommand(
  paths: string[],
  flags: StatsFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const budget =
    flags.budget === undefined
      ? undefined
      : await (await import("../budget/read.ts")).readBudget(flags.budget, terminal);
  const piped = paths.includes(STANDARD_STREAM) ? await readInput(STANDARD_STREAM, terminal) : undefined;
  const files = expandFolders(paths, isShaderFile);
  const jobs = takeShard(files, flags.shard).map((path) => ({
    path,
    flags,
    bytes: path === STANDARD_STREAM ? piped : undefined,
  }));
  const { rows, timings, read } = await measureAll(jobs, flags, terminal);
  const inputs = files.concat(read, flags.budget ?? []);
  await writeOutput(await formatRows(rows, flags), inputs, flags, terminal);
  reportTimings(timings, terminal);
  const isWithinBudget = budget?.check(rows, terminal, flags.shard === undefined) ?? true;
  return isWithinBudget && !rows.some(isFailure) ? ExitStatus.success : ExitStatus.failure;
}

async function measureAll(
  jobs: readonly Job<StatsFlags>[],
  flags: StatsFlags,
  terminal: Terminal,
): Promise<Measurements> {
  const rows: Row[] = [];
  const read: string[] = [];
  const totals = new Map<string, number>();
  if (jobs.length > 1) await tuneForBatch(flags.jobs);
  const progress = await startProgress(jobs.length, terminal);
  try {
    for await (const { results, timings = [], files = [] } of runJobs("measure", measure, jobs, flags.jobs)) {
      rows.push(...results.map(({ row }) => row));
      read.push(...files);
      for (const [step, time] of timings) totals.set(step, (totals.get(step) ?? 0) + time);
      const reportFailures = (): void => {
        for (const { row, excerpt } of results)
          if (isFailure(row)) reportMessage(row.error, excerpt, terminal);
      };
      progress.advance(results.some(({ row }) => isFailure(row)) ? reportFailures : undefined);
    }
  } finally {
    progress.stop();
  }
  return { rows, timings: totals, read };
}

/**
 * V8 optimises the compiler anew for each thread, which takes about as long as a thousand shaders. When no core
 * is free for that, optimising less and collecting on one thread save more time than they cost.
 */
async function tuneForBatch(threads: number): Promise<void> {
  const [{ availableParallelism }, { setFlagsFromString }] = await Promise.all([
    import("node:os"),
    import("node:v8"),
  ]);
  // After one large shader V8 would start allocating in old space, where each dead shader keeps the next alive.
  setFlagsFromString("--no-allocation-site-pretenuring");
  if (threads === 1 || threads < availableParallelism()) return;
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  setFlagsFromString("--no-turbo-loop-peeling");
  setFlagsFromString("--no-parallel-scavenge");
}

export async function measure({ path, bytes, flags }: Job<StatsFlags>): Promise<Measurement> {
  const file = displayName(path);
  if (!bytes && isFolder(path)) {
    return { results: [{ row: { file, error: `${file}: found no shaders in this folder` } }] };
  }
  let loaded: LoadedShader;
  try {
    loaded = await loadShader(path, bytes ?? (await readInputFile(path)), flags);
  } catch (error) {
    return {
      results: [{ row: { file, error: describeError(error, file) }, excerpt: excerptOf(error, bytes) }],
    };
  }
  const targets = targetsOf(flags);
  const results = targets.map((target) => {
    try {
      return { row: rowOf(file, compile(loaded.input, { ...loaded.options, target, inspect: true })) };
    } catch (thrown) {
      const error = inAssemblyTerms(thrown, file, bytes);
      const message = describeError(error, file);
      const row =
        targets.length > 1
          ? { file, target, error: namingTarget(message, target) }
          : { file, error: message };
      return { row, excerpt: excerptOf(error, bytes) };
    }
  });
  return { results, timings: loaded.options.timings, files: loaded.files };
}

function rowOf(file: string, { binary, stats, inspection }: CompiledShader): Row {
  const row = { file, target: binary.target, stage: binary.stage, ...stats };
  if (!inspection) return row;
  const { limitedBy, gain, peak } = inspection.occupancy;
  const savings = { vgprs: gain?.fewerVgprs, sgprs: gain?.fewerSgprs, ldsBytes: gain?.fewerLdsBytes };
  const nextWave = Object.entries(savings).flatMap(([name, saving]) =>
    saving ? `${saving} fewer ${name}` : [],
  );
  const peakFile = peak.file === file ? "line " : `${peak.file}:`;
  return {
    ...row,
    limitedBy: limitedBy.join(" and "),
    nextWave: nextWave.join(" and "),
    peakAt: peak.line ? `${peakFile}${peak.line}` : "",
  };
}
