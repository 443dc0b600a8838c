/** Measures wavesmith beside its peers, in one run, and prints Markdown. */
import { cpus } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { integerFrom } from "../packages/cli/src/flags.ts";
import { GENERATIONS } from "../tools/support/targets.ts";
import { run } from "../tools/support/workspace.ts";
import { wavesmith } from "./bundle.ts";
import { corpusMemory, startUp, twoJobs } from "./commands.ts";
import { compileTime, stepTimes } from "./compile-time.ts";
import { compileCorpus, describeCorpus, userPath, type Corpus } from "./corpus.ts";
import { figureTable, type Figure } from "./figures.ts";
import { qualityFigures } from "./quality.ts";
import { R600_TARGET, r600Figures } from "./r600.ts";
import { scaling } from "./scaling.ts";
import { disassembly, emulation } from "./tools.ts";
import { worstShaders } from "./views.ts";

const PARTS = [
  "quality",
  "time",
  "start-up",
  "scaling",
  "jobs",
  "memory",
  "disassembly",
  "emulation",
  "r600",
] as const;
type Part = (typeof PARTS)[number];

interface Flags {
  readonly target: string;
  readonly fsr2?: string;
  readonly filter?: RegExp;
  readonly only: readonly Part[];
  readonly worst: number;
  readonly scale: number;
  readonly timePasses?: boolean;
}

function checkTargets(list: string): string {
  if (list.split(",").every((name) => GENERATIONS.includes(name))) return list;
  throw new InvalidArgumentError(`RADV can stand in for ${GENERATIONS.join(", ")}.`);
}

const program = new Command("bench")
  .argument("<folder>", "the corpus: a folder of .spv files")
  .option("--fsr2 <folder>", "FSR2's passes as .spv files, which have targets of their own")
  .option("-t, --target <names>", "chips, with commas between", checkTargets, "gfx900,gfx1030,gfx1100")
  .addOption(new Option("--only <parts...>", "what to measure").choices(PARTS).default(PARTS, "all"))
  .option("--filter <pattern>", "only modules whose path matches", (text) => new RegExp(text))
  .option("--worst <count>", "how many of the worst shaders to list", integerFrom(0), 0)
  .option(
    "--scale <factor>",
    "makes both shaders of each tenfold pair this many times as large",
    integerFrom(1),
    1,
  )
  .option("--time-passes", "also print the warm time of each step")
  .parse();
const { target, fsr2, filter, only, worst, scale, timePasses } = program.opts<Flags>();
const targets = only.some((part) => part !== "r600") ? target.split(",") : [];

const mesa = run("dpkg-query", ["--show", "--showformat=${Version}", "mesa-vulkan-drivers"]);
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, Mesa ${mesa}.`);

const corpus = load("The corpus", program.args[0], filter);
const sets = [{ name: "the corpus", byChip: corpus, timeLimit: 0.8 }];
if (fsr2) sets.push({ name: "FSR2", byChip: load("FSR2", fsr2), timeLimit: 0.5 });

for (const { name, byChip } of only.includes("quality") ? sets : []) {
  await printTable(`Code for ${name}, to RADV's`, (chip) => qualityFigures(byChip.get(chip)!.shaders));
  for (const each of worst > 0 ? byChip.values() : [])
    console.log(`\n${worstShaders(each, "instructions", worst)}`);
}
await printTable("Speed", speedFigures);
for (const { name, byChip } of timePasses ? sets : []) {
  await printTable(`Milliseconds over ${name}`, (chip) => stepTimes(byChip.get(chip)!));
}
if (only.includes("r600")) {
  const figures = r600Figures(userPath(program.args[0]), filter);
  process.stdout.write(
    `\n${figureTable("The R600 back end, to Mesa's r600", new Map([[R600_TARGET, figures]]))}`,
  );
}

function load(title: string, folder: string, filter?: RegExp): Map<string, Corpus> {
  if (targets.length > 0) console.log(`\n${title}:\n`);
  const corpora = targets.map((chip) =>
    compileCorpus(wavesmith.compile, { folder: userPath(folder), filter }, chip),
  );
  for (const each of corpora) {
    process.stdout.write(describeCorpus(each));
    if (each.shaders.length === 0) program.error("error: there is nothing to compare");
  }
  return new Map(corpora.map((each) => [each.target, each]));
}

async function speedFigures(chip: string): Promise<Figure[]> {
  const shaders = corpus.get(chip)!;
  const parts: Record<Part, () => Figure[] | Promise<Figure[]>> = {
    quality: () => [],
    r600: () => [],
    time: () => sets.map(({ name, byChip, timeLimit }) => compileTime(name, byChip.get(chip)!, timeLimit)),
    "start-up": () => [startUp(shaders)],
    scaling: () => scaling(chip, scale),
    jobs: () => [twoJobs(shaders)],
    memory: () => [corpusMemory(shaders)],
    disassembly: () => [disassembly(shaders)],
    emulation: async () => [await emulation(chip)],
  };
  const figures: Figure[] = [];
  for (const part of PARTS) if (only.includes(part)) figures.push(...(await parts[part]()));
  return figures;
}

async function printTable(
  title: string,
  measure: (chip: string) => Figure[] | Promise<Figure[]>,
): Promise<void> {
  const byChip = new Map<string, Figure[]>();
  for (const chip of targets) byChip.set(chip, await measure(chip));
  if ([...byChip.values()].flat().length > 0) process.stdout.write(`\n${figureTable(title, byChip)}`);
}
