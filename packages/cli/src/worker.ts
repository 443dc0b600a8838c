/** What a pool's threads can do. Each loads only the task that it is given. */
import type { Job } from "./batch.ts";
import type { RunFlags, ScriptReport } from "./commands/run.ts";
import type { Measurement, StatsFlags } from "./commands/stats.ts";

export async function measure(jobs: readonly Job<StatsFlags>[]): Promise<Measurement[]> {
  return inTurn((await import("./commands/stats.ts")).measure, jobs);
}

export async function runOne(jobs: readonly Job<RunFlags>[]): Promise<ScriptReport[]> {
  return inTurn((await import("./commands/run.ts")).runOne, jobs);
}

async function inTurn<Flags, Result>(
  task: (job: Job<Flags>) => Promise<Result>,
  jobs: readonly Job<Flags>[],
): Promise<Result[]> {
  const results: Result[] = [];
  for (const job of jobs) results.push(await task(job));
  return results;
}
