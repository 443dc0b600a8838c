/** Warm compile time, from SPIR-V bytes to machine code. */
import { wavesmith } from "./bundle.ts";
import type { Corpus } from "./corpus.ts";
import { atMost, ratio, type Figure } from "./figures.ts";
import { timeRadv } from "./radv.ts";
import { bestInTurns, time } from "./timing.ts";

/** V8 optimises code by how often it has run, so the warm-up is a count and not a time. */
const WARM_UP_COMPILES = 3000;
const PASSES = 3;

let compiles = 0;

function compileAll({ shaders }: Corpus, timings?: Map<string, number>): void {
  for (const { bytes, options } of shaders)
    wavesmith.compile(bytes, timings ? { ...options, timings } : options);
  compiles += shaders.length;
}

function warmUp(corpus: Corpus): void {
  do compileAll(corpus);
  while (compiles < WARM_UP_COMPILES);
}

export function compileTime(name: string, corpus: Corpus, limit: number): Figure {
  warmUp(corpus);
  const files = corpus.shaders.map(({ file }) => file);
  const [ours, radv] = bestInTurns(
    PASSES,
    () => time(() => compileAll(corpus)),
    () => timeRadv(files, corpus.target),
  );
  return ratio(`Warm time over ${name}, to RADV's`, ours, radv, "ms", atMost(limit));
}

/** The milliseconds that each step takes over the whole set. */
export function stepTimes(corpus: Corpus): Figure[] {
  warmUp(corpus);
  const timings = new Map<string, number>();
  for (let pass = 0; pass < PASSES; pass++) compileAll(corpus, timings);
  return [...timings].map(([step, total]) => ({ measure: step, value: total / PASSES }));
}
