/** Measures wavesmith beside its peers, in one run. */
import { relative, resolve } from "node:path";
import { Command, Option } from "commander";
import { integerFrom } from "../packages/cli/src/flags.ts";
import { formatTable } from "../packages/cli/src/table.ts";
import { GENERATIONS } from "../tools/support/targets.ts";
import { findFiles } from "../tools/support/workspace.ts";
import type { Figure } from "./bundle.ts";
import { compileCorpus, compileTime, instructionRatio, qualityFigures, stepTimes } from "./corpus.ts";
import { disassembly, emulation, startUp } from "./tools.ts";

const PARTS = ["quality", "time", "start-up", "disassembly", "emulation"] as const;

interface Flags {
  readonly target: string;
  readonly filter?: RegExp;
  readonly only: readonly (typeof PARTS)[number][];
  readonly worst: number;
  readonly timePasses?: boolean;
}

const program = new Command("bench")
  .argument("<folder>", "a folder of .spv files")
  .addOption(new Option("-t, --target <name>", "the chip").choices(GENERATIONS).default("gfx1030"))
  .addOption(new Option("--only <parts...>", "what to measure").choices(PARTS).default(PARTS, "all"))
  .option("--filter <pattern>", "only modules whose path matches", (text) => new RegExp(text))
  .option("--worst <count>", "how many of the worst shaders to list", integerFrom(0), 10)
  .option("--time-passes", "also print the warm time of each step")
  .parse();
const { target, filter, only, worst, timePasses } = program.opts<Flags>();
const folder = resolve(process.env.INIT_CWD ?? ".", program.args[0]);

const files = findFiles(folder, /\.spv$/).filter((file) => filter?.test(file) ?? true);
const { shaders, leftOut } = compileCorpus(files, target);
console.log(`${target}: ${shaders.length} of ${files.length} modules compile with both wavesmith and RADV`);
for (const [reason, count] of leftOut) console.log(`  ${count} left out by ${reason}`);
if (shaders.length === 0) program.error("error: there is nothing to compare");

const figures: Figure[] = [];
if (only.includes("time")) figures.push(compileTime(shaders));
if (only.includes("quality")) figures.push(...qualityFigures(shaders));
if (only.includes("start-up")) figures.push(startUp(shaders, target));
if (only.includes("disassembly")) figures.push(disassembly(shaders, target));
if (only.includes("emulation")) figures.push(await emulation(target));

printFigures();
if (only.includes("quality") && worst > 0) printWorstShaders();
if (timePasses) printStepTimes();

function show(value: number | undefined): string {
  if (value === undefined) return "";
  return Number.isInteger(value) ? String(value) : value.toFixed(2);
}

function printFigures(): void {
  const rows = figures.map(({ measure, ours, peer, ratio }) => [
    measure,
    show(ours),
    show(peer?.value),
    ratio?.toFixed(2) ?? "",
    peer?.name ?? "",
  ]);
  process.stdout.write(`\n${formatTable(["measure", "wavesmith", "peer", "ratio", "to"], rows)}`);
}

function printWorstShaders(): void {
  const ranked = shaders.toSorted((left, right) => instructionRatio(right) - instructionRatio(left));
  const rows = ranked.slice(0, worst).map((shader) => {
    const { file, ours, radv } = shader;
    const instructions = [ours.stats.instructions, radv.instructions, instructionRatio(shader).toFixed(2)];
    return [relative(folder, file), radv.waveSize, ...instructions, ours.stats.vgprs, radv.vgprs];
  });
  const heading = ["worst shaders", "wave", "instructions", "RADV", "ratio", "VGPRs", "RADV"];
  process.stdout.write(`\n${formatTable(heading, rows)}`);
}

function printStepTimes(): void {
  const rows = [...stepTimes(shaders)].map(([step, time]) => [step, time.toFixed(2)]);
  process.stdout.write(`\n${formatTable(["step", "ms"], rows)}`);
}
