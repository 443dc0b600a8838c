/** Compiles a set of modules with wavesmith and with RADV. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CompiledShader, CompileOptions, ShaderStats } from "../src/node.ts";
import { ROOT, run } from "../tools/support/workspace.ts";
import { compared, wavesmith, type Figure } from "./bundle.ts";
import { geometricMean, sum, time } from "./timing.ts";

/** V8 optimises code by how often it has run, so the warm-up is a count and not a time. */
const WARM_UP_COMPILES = 3000;

type Counts = Pick<ShaderStats, "instructions" | "vgprs" | "wavesPerSimd" | "spilledVgprs" | "spilledSgprs">;

interface RadvResult extends Counts {
  readonly file: string;
  readonly error?: string;
  readonly stage: string;
  readonly compileMs: number;
  readonly waveSize: 32 | 64;
}

export interface Comparison {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** With the wave size that RADV chose. */
  readonly options: CompileOptions;
  readonly ours: CompiledShader;
  readonly radv: RadvResult;
}

export interface Corpus {
  /** The modules that both compile. */
  readonly shaders: readonly Comparison[];
  /** How many modules were left out, by reason. */
  readonly leftOut: ReadonlyMap<string, number>;
}

export function compileCorpus(files: readonly string[], target: string): Corpus {
  const leftOut = new Map<string, number>();
  const leaveOut = (reason: string): [] => {
    leftOut.set(reason, (leftOut.get(reason) ?? 0) + 1);
    return [];
  };
  const compile = (file: string, options: CompileOptions): CompiledShader[] => {
    try {
      return [wavesmith.compile(readFileSync(file), options)];
    } catch (error) {
      return leaveOut(`wavesmith: ${(error as Error).message}`);
    }
  };

  const accepted = files.filter((file) => compile(file, { target }).length > 0);
  const shaders = runRadv(accepted, target).flatMap((radv) => {
    if (radv.error) return leaveOut(`RADV: ${radv.error}`);
    const { file, waveSize } = radv;
    const options = { target, waveSize };
    return compile(file, options).map((ours) => ({ file, bytes: readFileSync(file), options, ours, radv }));
  });
  return { shaders, leftOut };
}

function runRadv(files: readonly string[], target: string): RadvResult[] {
  if (files.length === 0) return [];
  const lines = run(join(ROOT, "bench/radv-peer"), [target, ...files])
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function instructionRatio({ ours, radv }: Comparison): number {
  return ours.stats.instructions / radv.instructions;
}

export function qualityFigures(shaders: readonly Comparison[]): Figure[] {
  const total = (measure: string, count: (stats: Counts) => number): Figure =>
    compared(
      measure,
      sum(shaders.map(({ ours }) => count(ours.stats))),
      "RADV",
      sum(shaders.map(({ radv }) => count(radv))),
    );
  const means = [...new Set(shaders.map(({ radv }) => radv.stage))].map((stage) => ({
    measure: `instructions, geometric mean over ${stage} shaders`,
    peer: { name: "RADV" },
    ratio: geometricMean(shaders.filter(({ radv }) => radv.stage === stage).map(instructionRatio)),
  }));
  return [
    total("instructions in total", (stats) => stats.instructions),
    ...means,
    total("waves per SIMD, mean", (stats) => stats.wavesPerSimd / shaders.length),
    total("spilled registers", (stats) => stats.spilledVgprs + stats.spilledSgprs),
  ];
}

export function compileTime(shaders: readonly Comparison[]): Figure {
  const compileAll = (): void => shaders.forEach(({ bytes, options }) => wavesmith.compile(bytes, options));
  for (let done = 0; done < WARM_UP_COMPILES; done += shaders.length) compileAll();
  // A shared machine's speed drifts over seconds, so the two take turns.
  const files = shaders.map(({ file }) => file);
  const rounds = Array.from({ length: 3 }, () => ({
    ours: time(compileAll),
    radv: sum(runRadv(files, shaders[0].ours.binary.target).map(({ compileMs }) => compileMs)),
  }));
  const best = (compiler: "ours" | "radv"): number => Math.min(...rounds.map((round) => round[compiler]));
  return compared("warm compile time, ms", best("ours"), "RADV", best("radv"));
}

/** The milliseconds that each step takes over the whole set. Call it once the code is warm. */
export function stepTimes(shaders: readonly Comparison[]): Map<string, number> {
  const rounds = 10;
  const timings = new Map<string, number>();
  for (let round = 0; round < rounds; round++) {
    for (const { bytes, options } of shaders) wavesmith.compile(bytes, { ...options, timings });
  }
  return new Map([...timings].map(([step, total]) => [step, total / rounds]));
}
