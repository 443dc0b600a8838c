/** Work on many files: finding them, and sharing them among threads. */
import { readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { STANDARD_STREAM } from "./files.ts";
import type { Shard } from "./flags.ts";

/** With more jobs than this for each thread, an uneven end matters less than the wait between jobs. */
const LONG_BATCH = 32;
const QUEUED_JOBS = 4;

/** Each path, but with a folder replaced by the files under it that are `wanted`, in order of name. */
export function expandFolders(paths: readonly string[], wanted: (file: string) => boolean): string[] {
  return paths.flatMap((path) => {
    const files = path === STANDARD_STREAM ? [] : filesUnder(path, wanted);
    // A folder with nothing in it stays, to be reported.
    return files.length > 0 ? files : [path];
  });
}

/** Every `count`-th file, so that a folder of large shaders is spread over the shards. */
export function takeShard(files: readonly string[], shard: Shard = { index: 1, count: 1 }): string[] {
  return files.filter((_, place) => place % shard.count === shard.index - 1);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function filesUnder(folder: string, wanted: (file: string) => boolean): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .sort((left, right) => (left.name < right.name ? -1 : 1))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return filesUnder(path, wanted);
        return (entry.isFile() || entry.isSymbolicLink()) && wanted(path) ? [path] : [];
      });
  } catch {
    // Whoever reads the path says what is wrong with it.
    return [folder];
  }
}

/** One file's work. Standard input is read beforehand, since a thread cannot. */
export interface Job<Flags> {
  readonly path: string;
  readonly bytes: Uint8Array | undefined;
  readonly flags: Flags;
}

/** Does `task`, which worker.ts exports as `name`, to each job. Results come in the jobs' order. */
export async function* runJobs<Flags, Result>(
  name: string,
  task: (job: Job<Flags>) => Promise<Result>,
  jobs: readonly Job<Flags>[],
  threads: number,
): AsyncGenerator<Result> {
  const maxThreads = Math.min(threads, jobs.length);
  if (maxThreads <= 1) {
    for (const job of jobs) yield task(job);
    return;
  }
  const { Tinypool } = await import("tinypool");
  const extension = extname(import.meta.url);
  const pool = new Tinypool({
    filename: new URL(`./worker${extension}`, import.meta.url).href,
    minThreads: maxThreads,
    maxThreads,
    // A shader takes a few milliseconds, so a thread that had to ask for each would spend much of its time waiting.
    concurrentTasksPerWorker: jobs.length > LONG_BATCH * maxThreads ? QUEUED_JOBS : 1,
    // A TypeScript loader reaches other processes, but not other threads.
    runtime: extension === ".ts" ? "child_process" : "worker_threads",
    serialization: "advanced",
  });
  try {
    const results = jobs.map((job): Promise<Result> => pool.run(job, { name }));
    void Promise.allSettled(results);
    yield* results;
  } finally {
    await pool.destroy();
  }
}
