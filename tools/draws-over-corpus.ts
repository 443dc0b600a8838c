/** Draws with each vertex and fragment module of a folder on seeded resources, on R600 chips and on the interpreter. */
import { relative, resolve } from "node:path";
import { compile, CompileError, type R600Target } from "@wavesmith/compiler";
import { EmulatorError, IrGraphicsEngine } from "@wavesmith/emulator";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";
import { Command } from "commander";
import { integerFrom } from "../packages/cli/src/flags.ts";
import { draw } from "./draws/draw.ts";
import { LATITUDES } from "./draws/latitudes.ts";
import { readPair, type Pair } from "./draws/pairs.ts";
import { R600_CLASSES } from "./support/targets.ts";
import { findFiles } from "./support/workspace.ts";

const TOLERANCE = 2e-3;

/** Where the interpreter's number is not finite, the shader has left the domain of some function. */
function difference(wanted: readonly Float32Array[], found: readonly Float32Array[]): string | undefined {
  for (const [target, numbers] of wanted.entries()) {
    const scale = Math.max(1, ...numbers.filter(Number.isFinite).map(Math.abs));
    const at = numbers.findIndex(
      (value, index) =>
        Number.isFinite(value) && !(Math.abs(found[target][index] - value) <= TOLERANCE * scale),
    );
    if (at >= 0)
      return `number ${at} of target ${target} is ${found[target][at]}, but ${numbers[at]} on the interpreter`;
  }
  return undefined;
}

/** What a chip draws otherwise than the interpreter. */
function problemOn(target: R600Target, pair: Pair, wanted: readonly Float32Array[]): string | undefined {
  const [vertex, fragment] = [pair.vertex, pair.fragment].map((shader) => compile(shader, { target }).binary);
  try {
    return difference(wanted, draw(new R600GraphicsEngine(vertex, fragment), pair, seed));
  } catch (error) {
    return String(error);
  }
}

function interpret(pair: Pair): Float32Array[] {
  return draw(new IrGraphicsEngine(pair.vertex, pair.fragment), pair, seed);
}

/** Says how the draw went, and prints a difference that no latitude explains. */
function outcomeOn(target: R600Target, file: string, pair: Pair, wanted: readonly Float32Array[]): string {
  const problem = problemOn(target, pair, wanted);
  if (problem === undefined) return "agree";
  for (const [cause, rewrite] of Object.entries(LATITUDES)) {
    const pinned = readPair(file, rewrite);
    if (problemOn(target, pinned, interpret(pinned)) === undefined) return `agree but for ${cause}`;
  }
  console.log(`${relative(folder, file)} on ${target}: ${problem}`);
  return "differ";
}

const program = new Command("draws-over-corpus")
  .argument("<folder>", "holds NAME.vert.spv and NAME.frag.spv")
  .option("-t, --target <names>", "chips of the R600 family, with commas between", R600_CLASSES.join())
  .option("--filter <pattern>", "only modules whose path matches", "")
  .option("--seed <number>", "chooses the resources' contents", integerFrom(0), 0)
  .parse();
const flags = program.opts<{ target: string; filter: string; seed: number }>();
const folder = resolve(program.args[0]);
const { seed } = flags;
const targets = flags.target.split(",") as R600Target[];
const filter = new RegExp(flags.filter);
const counts = new Map<string, number>();
const count = (outcome: string, times = 1): unknown =>
  counts.set(outcome, (counts.get(outcome) ?? 0) + times);

for (const file of findFiles(folder, /\.(vert|frag)\.spv$/).filter((path) => filter.test(path))) {
  let pair: Pair;
  let wanted: Float32Array[];
  try {
    pair = readPair(file);
    wanted = interpret(pair);
  } catch (error) {
    if (!(error instanceof CompileError || error instanceof EmulatorError)) throw error;
    console.error(`${relative(folder, file)} is not drawn: ${error.message}`);
    count("not drawn by the interpreter", targets.length);
    continue;
  }
  for (const target of targets) {
    try {
      count(outcomeOn(target, file, pair, wanted));
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      count("refused");
    }
  }
}
console.log([...counts].map(([outcome, times]) => `${times} ${outcome}`).join(", "));
process.exitCode = counts.has("differ") || !counts.has("agree") ? 1 : 0;
