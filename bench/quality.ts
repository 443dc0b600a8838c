/** How good the code is, beside RADV's. */
import { radvEstimate, type Comparison } from "./corpus.ts";
import { atLeast, atMost, ratio, type Figure } from "./figures.ts";
import { geometricMean, mean, median, sum } from "./timing.ts";

export const STAGES = ["vertex", "fragment", "compute"];

/** Something to count in a shader: ours, then RADV's. */
export type Measure = (shader: Comparison) => readonly [number, number];

export const MEASURES = {
  instructions: ({ ours, radv }) => [ours.stats.instructions, radv.instructions],
  vgprs: ({ ours, radv }) => [ours.stats.vgprs, radv.vgprs],
  copies: ({ ours, radv }) => [ours.stats.copies, radv.copies],
  waves: ({ ours, radv }) => [ours.stats.wavesPerSimd, radv.wavesPerSimd],
  latency: (shader) => [shader.ours.stats.latency, radvEstimate(shader).latency],
  throughput: (shader) => [shader.ours.stats.inverseThroughput, radvEstimate(shader).inverseThroughput],
} satisfies Record<string, Measure>;

export function ratioOf(measure: Measure, shader: Comparison): number {
  const [ours, radv] = measure(shader);
  return ours / radv;
}

export function qualityFigures(shaders: readonly Comparison[]): Figure[] {
  const ratios = (measure: Measure, among = shaders): number[] => among.map((each) => ratioOf(measure, each));
  const totals = (measure: Measure): [number, number] => {
    const pairs = shaders.map(measure);
    return [sum(pairs.map(([ours]) => ours)), sum(pairs.map(([, radv]) => radv))];
  };
  const byStage = (name: string, measure: Measure, limit: number): Figure[] =>
    STAGES.flatMap((stage) => {
      const among = shaders.filter(({ radv }) => radv.stage === stage);
      if (among.length === 0) return [];
      const value = geometricMean(ratios(measure, among));
      return { measure: `${name}, geometric mean, ${stage}`, value, places: 3, goal: atMost(limit) };
    });

  const [ourWaves, radvWaves] = totals(MEASURES.waves).map((total) => total / shaders.length);
  const counted = [
    ...byStage("Instructions", MEASURES.instructions, 1),
    { ...ratio("Instructions in total", ...totals(MEASURES.instructions), "", atMost(0.95)), places: 3 },
    { ...ratio("Waves per SIMD, mean", ourWaves, radvWaves, "", atLeast(0.99)), places: 3 },
    {
      measure: "Waves per SIMD, mean ratio",
      value: mean(ratios(MEASURES.waves)),
      places: 3,
      goal: atLeast(0.99),
    },
    {
      measure: "Shaders that spill where RADV does not",
      value: shaders.filter(({ ours, radv }) => spills(ours.stats) && !spills(radv)).length,
      places: 0,
      goal: atMost(0),
    },
  ];
  if (shaders.some(({ radv }) => radv.listing === undefined)) return counted;

  const errors = shaders.map((shader) => Math.abs(radvEstimate(shader).latency / shader.radv.latency - 1));
  return [
    ...counted,
    {
      measure: "Latency, geometric mean",
      value: geometricMean(ratios(MEASURES.latency)),
      places: 3,
      goal: atMost(1.05),
    },
    ...byStage("Latency", MEASURES.latency, 1.05),
    {
      measure: "Inverse throughput, geometric mean",
      value: geometricMean(ratios(MEASURES.throughput)),
      places: 3,
    },
    {
      measure: "The model's median error on RADV's latency, %",
      value: 100 * median(errors),
      places: 1,
      goal: atMost(15),
    },
  ];
}

function spills(stats: { readonly spilledVgprs: number; readonly spilledSgprs: number }): boolean {
  return stats.spilledVgprs + stats.spilledSgprs > 0;
}
