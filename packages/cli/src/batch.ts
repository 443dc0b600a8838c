/** Work on many files: finding them, and sharing them among threads. */
import { readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { STANDARD_STREAM } from "./files.ts";
import type { Shard } from "./flags.ts";

/** A shader takes about as long as a message to a thread, so a long batch goes in parcels, at least this many for each. */
const PARCELS_PER_THREAD = 32;
const LARGEST_PARCEL = 32;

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

/** Does `task`, which worker.ts exports for parcels as `name`, to each job. Results come in the jobs' order. */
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
  const share = Math.ceil(jobs.length / (maxThreads * PARCELS_PER_THREAD));
  const parcelSize = Math.min(share, LARGEST_PARCEL);
  const { Tinypool } = await import("tinypool");
  const extension = extname(import.meta.url);
  const pool = new Tinypool({
    filename: new URL(`./worker${extension}`, import.meta.url).href,
    minThreads: maxThreads,
    maxThreads,
    // With the next parcel at hand, a thread never waits for this one.
    concurrentTasksPerWorker: parcelSize > 1 ? 2 : 1,
    // A TypeScript loader reaches other processes, but not other threads.
    runtime: extension === ".ts" ? "child_process" : "worker_threads",
    serialization: "advanced",
  });
  try {
    const parcels: Promise<Result[]>[] = [];
    for (let first = 0; first < jobs.length; first += parcelSize)
      parcels.push(pool.run(jobs.slice(first, first + parcelSize), { name }));
    void Promise.allSettled(parcels);
    for (const parcel of parcels) yield* await parcel;
  } finally {
    await pool.destroy();
  }
}
