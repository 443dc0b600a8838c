/** What a pool's threads can do. Each loads only the task that it is given. */
import type { Job } from "./batch.ts";
import type { RunFlags, ScriptReport } from "./commands/run.ts";
import type { Measurement, StatsFlags } from "./commands/stats.ts";

export async function measure(job: Job<StatsFlags>): Promise<Measurement> {
  return (await import("./commands/stats.ts")).measure(job);
}

export async function runOne(job: Job<RunFlags>): Promise<ScriptReport> {
  return (await import("./commands/run.ts")).runOne(job);
}
