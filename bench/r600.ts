/** The R600 back end beside Mesa's r600 driver, on Cypress, over the pairs of stages that both compile. */
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import {
  compileWithMesa,
  findPairs,
  MesaRejection,
  pairAsGlsl,
  timeMesa,
} from "../tools/support/mesa-r600.ts";
import type { MesaShader, MesaSources } from "../tools/support/mesa-r600.ts";
import { wavesmith } from "./bundle.ts";
import { atMost, ratio, under, type Figure } from "./figures.ts";
import { sum, time } from "./timing.ts";

export const R600_TARGET = "cypress";

/** Mesa's code for it is so long that it would flatter us. */
const LEFT_OUT = /(^|[\\/])oit[\\/]color$/;
const WARM_UP_COMPILES = 3000;
const ROUNDS = 3;

interface Pair {
  readonly name: string;
  /** The vertex shader first, here and in what follows. */
  readonly modules: readonly Uint8Array[];
  readonly ours: readonly { aluGroups: number; gprs: number }[];
  readonly theirs: readonly MesaShader[];
  readonly glsl: MesaSources;
}

export function r600Figures(folder: string, filter: RegExp | undefined): Figure[] {
  const stems = findPairs(folder).filter((stem) => !LEFT_OUT.test(stem) && (filter?.test(stem) ?? true));
  const pairs = stems.flatMap((stem) => compilePair(stem, relative(folder, stem)) ?? []);
  const count = {
    measure: "Pairs that both compile",
    value: pairs.length,
    places: 0,
    detail: `of ${stems.length}`,
  };
  if (pairs.length === 0) return [count];

  const compare = (
    measure: string,
    stage: 0 | 1,
    figure: "aluGroups" | "gprs",
    goal?: Figure["goal"],
  ): Figure => {
    const total = (side: "ours" | "theirs"): number => sum(pairs.map((pair) => pair[side][stage][figure]));
    return ratio(measure, total("ours"), total("theirs"), "", goal);
  };
  return [
    count,
    compare("ALU groups of fragment shaders", 1, "aluGroups", atMost(1)),
    compare("ALU groups of vertex shaders", 0, "aluGroups"),
    compare("GPRs of fragment shaders", 1, "gprs"),
    compare("GPRs of vertex shaders", 0, "gprs"),
    ...timeFigures(pairs),
  ];
}

function compilePair(stem: string, name: string): Pair | undefined {
  const modules = [readFileSync(`${stem}.vert.spv`), readFileSync(`${stem}.frag.spv`)];
  try {
    const ours = modules.map((bytes) => wavesmith.compile(bytes, { target: R600_TARGET }).stats);
    const glsl = pairAsGlsl(R600_TARGET, stem);
    return { name, modules, ours, glsl, theirs: compileWithMesa(R600_TARGET, glsl) };
  } catch (error) {
    if (error instanceof MesaRejection || error instanceof wavesmith.CompileError) return undefined;
    throw error;
  }
}

function timeFigures(pairs: readonly Pair[]): Figure[] {
  const compileBoth = ({ modules }: Pair): void => {
    for (const bytes of modules) wavesmith.compile(bytes, { target: R600_TARGET });
  };
  for (let compiles = 0; compiles < WARM_UP_COMPILES; compiles += 2 * pairs.length)
    pairs.forEach(compileBoth);

  // A pair's rounds lie far apart, so that one stall of the machine cannot spoil them all.
  const times = pairs.map(({ name }) => ({ name, ours: Infinity, theirs: Infinity }));
  for (let round = 0; round < ROUNDS; round++) {
    pairs.forEach((pair, index) => {
      const ours = time(() => compileBoth(pair));
      times[index].ours = Math.min(times[index].ours, ours);
    });
    pairs.forEach(({ glsl }, index) => {
      times[index].theirs = Math.min(times[index].theirs, timeMesa(R600_TARGET, glsl));
    });
  }
  const [worst] = times.toSorted((left, right) => right.ours / right.theirs - left.ours / left.theirs);
  return [
    ratio(
      "Time for all pairs",
      sum(times.map(({ ours }) => ours)),
      sum(times.map(({ theirs }) => theirs)),
      "ms",
    ),
    ratio("Time for our worst pair", worst.ours, worst.theirs, `ms, ${worst.name}`, under(1)),
  ];
}
