/** The command line, as whole processes. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { run, temporaryFolder } from "../tools/support/workspace.ts";
import { COMMAND, peakMemory } from "./bundle.ts";
import type { Corpus } from "./corpus.ts";
import { atLeast, atMost, ratio, under, type Figure } from "./figures.ts";
import { bestInTurns, time } from "./timing.ts";

const START_UP_ROUNDS = 15;
const LONG_BATCH_MS = 20_000;

/** `wavesmith compile` of the module of median size. */
export function startUp({ shaders, target }: Corpus): Figure {
  const bySize = shaders.toSorted((left, right) => left.bytes.length - right.bytes.length);
  const { file } = bySize[shaders.length >> 1];
  const times = bestInTurns(
    START_UP_ROUNDS,
    () => time(() => run(process.execPath, [COMMAND, "compile", "--target", target, file])),
    () => time(() => run(process.execPath, ["-e", "0"])),
  );
  return ratio("`wavesmith compile` as a process, to `node -e 0`", ...times, "ms", atMost(4));
}

export function corpusMemory(corpus: Corpus): Figure {
  const value = peakMemory(["stats", "--target", corpus.target, "--jobs", "1", linkedFolder(corpus)]);
  return { measure: "Peak memory over the corpus, MB", value, places: 0, goal: under(300) };
}

/** `stats` on one thread and on two, over the corpus repeated until one thread needs 20 s. */
export function twoJobs(corpus: Corpus): Figure {
  const folder = linkedFolder(corpus);
  const batch = (jobs: number, repeats: number): { output: string; ms: number } => {
    const flags = ["--target", corpus.target, "--format", "json", "--jobs", String(jobs)];
    const start = performance.now();
    const output = run(process.execPath, [COMMAND, "stats", ...flags, ...Array(repeats).fill(folder)]);
    return { output, ms: performance.now() - start };
  };

  let repeats = 3;
  let one = batch(1, repeats);
  while (one.ms < LONG_BATCH_MS) {
    // Later repeats are warm, and so quicker than the mean so far.
    repeats = Math.ceil((1.5 * repeats * LONG_BATCH_MS) / one.ms);
    one = batch(1, repeats);
  }
  const two = batch(2, repeats);
  if (two.output !== one.output)
    throw new Error("`stats` prints something else with --jobs 2 than with --jobs 1");
  return ratio("Speed of `stats --jobs 2`, to `--jobs 1`", one.ms / 1000, two.ms / 1000, "s", atLeast(1.3));
}

/** A folder of just the modules that are compared. */
function linkedFolder({ shaders }: Corpus): string {
  const folder = temporaryFolder();
  shaders.forEach(({ file }, index) => symlinkSync(file, join(folder, `${index}.spv`)));
  return folder;
}
