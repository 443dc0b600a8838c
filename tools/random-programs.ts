/** Compiles batches of random programs, compares each with its unoptimised IR, and shrinks what fails. */
import { readFileSync } from "node:fs";
import { parseShader, printShader, type Shader } from "@wavesmith/ir";
import { Command, InvalidArgumentError, Option } from "commander";
import { integerFrom, splitList } from "../packages/cli/src/flags.ts";
import { ExitStatus } from "../packages/cli/src/terminal.ts";
import { findFault, referenceRun, type Target } from "../test/random/compare.ts";
import {
  ALL_FEATURES,
  mixedFeatures,
  type Dialect,
  type Feature,
  type ProgramStage,
} from "../test/random/features.ts";
import { generateProgram, type RandomProgram } from "../test/random/generate.ts";
import { faultSignature, shrunkReport } from "../test/random/report.ts";
import { dialectOf, targetsNamed } from "../test/random/targets.ts";

interface Flags {
  readonly target: Target[];
  readonly stage: ProgramStage;
  readonly wave: number[];
  readonly seeds: [first: number, last: number];
  readonly features?: Feature[];
  readonly without?: Feature[];
  readonly shrink: number;
  readonly file?: string;
  readonly maxVgprs?: number;
  readonly inexact?: boolean;
  readonly print?: boolean;
}

const count = integerFrom(0);

function parseTargets(list: string): Target[] {
  try {
    return targetsNamed(splitList(list));
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function parseWaves(list: string): number[] {
  return list === "both" ? [32, 64] : splitList(list).map(count);
}

function parseSeeds(range: string): Flags["seeds"] {
  const [first, last = first] = range.split("..").map(count);
  if (last < first) throw new InvalidArgumentError("The range is empty.");
  return [first, last];
}

function parseFeatures(list: string): Feature[] {
  return (list === "none" ? [] : splitList(list)).map((name) => {
    const feature = ALL_FEATURES.find((each) => each === name);
    if (!feature) throw new InvalidArgumentError(`There is no feature "${name}".`);
    return feature;
  });
}

/** `usual` is written as the flag's value would be. */
function parsedOption<Value>(
  flags: string,
  help: string,
  parse: (text: string) => Value,
  usual: string,
): Option {
  return new Option(flags, help).argParser(parse).default(parse(usual), usual);
}

const command = new Command("random-programs")
  .addOption(
    parsedOption(
      "--target <list>",
      "chips, ir for the optimised IR, or ir:CHIP for a chip's",
      parseTargets,
      "gfx1030,ir",
    ),
  )
  .addOption(
    new Option("--stage <stage>", "fragment programs report through colour targets")
      .choices(["compute", "fragment"])
      .default("compute"),
  )
  .addOption(
    parsedOption("--wave <list>", "32, 64 or both; a size that a chip lacks is skipped", parseWaves, "64"),
  )
  .addOption(parsedOption("--seeds <a..b>", "both ends included", parseSeeds, "0..99"))
  .option(
    "--features <list>",
    "exactly these in every program, or none; by default each has its own mix",
    parseFeatures,
  )
  .option("--without <list>", "features to leave out of the mix", parseFeatures)
  .option("--shrink <count>", "how many programs to shrink and print for each kind of fault", count, 1)
  .option("--file <file>", "run this text IR, such as a shrunk program, on the seeds' buffers")
  .option("--max-vgprs <count>", "a register limit for every program", count)
  .option("--inexact", "let approximate instructions err as far as GCN and RDNA hardware may")
  .option("--print", "print the programs and run nothing")
  .addHelpText("after", `\nFeatures: ${ALL_FEATURES.join(", ")}`)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? ExitStatus.success : ExitStatus.usage))
  .parse();
const options = command.opts<Flags>();
const { stage, features, file, maxVgprs, inexact } = options;
const [firstSeed, lastSeed] = options.seeds;
const targets = options.target.filter(({ waveSize }) => options.wave.includes(waveSize));
if (targets.length === 0) command.error("error: no target has that wave size");
const given = file === undefined ? undefined : readProgram(file);
const allowed = ALL_FEATURES.filter((feature) => !options.without?.includes(feature));

function readProgram(path: string): Shader {
  try {
    return parseShader(readFileSync(path, "utf8"), path);
  } catch (error) {
    return command.error(`error: ${(error as Error).message}`);
  }
}

function programFor(seed: number, dialect: Dialect): RandomProgram {
  const program = given
    ? { seed, shader: given }
    : generateProgram(seed, features ?? mixedFeatures(seed, allowed), dialect);
  return { ...program, inexact, ...(maxVgprs !== undefined && { maxVgprs }) };
}

/** The runs that showed each kind of fault. */
const faults = new Map<string, string[]>();
let passed = 0;
let failed = 0;
for (let seed = firstSeed; seed <= lastSeed; seed++) {
  for (const group of groupByProgram(targets)) {
    const [{ waveSize }] = group;
    const program = programFor(seed, dialectOf(group[0], stage));
    if (options.print) {
      console.log(`# seed ${seed}\n${printShader(program.shader, { positions: false })}`);
      break;
    }
    const expected = referenceRun(program, waveSize);
    for (const target of group) {
      const fault = findFault(program, target, expected);
      if (!fault) {
        passed++;
        continue;
      }
      const signature = `${fault.kind}: ${faultSignature(fault)}`;
      const runs = faults.get(signature) ?? [];
      faults.set(signature, runs);
      runs.push(`${seed} (${target.name}/${waveSize})`);
      if (fault.kind === "unsupported") continue;
      failed++;
      if (runs.length <= options.shrink) console.log(shrunkReport(program, target, fault));
    }
  }
}

/** The targets of a group run the same program and share its reference run. */
function groupByProgram(all: readonly Target[]): Target[][] {
  const keyOf = (target: Target): string => JSON.stringify([target.waveSize, dialectOf(target, stage)]);
  return [...new Set(all.map(keyOf))].map((key) => all.filter((target) => keyOf(target) === key));
}

if (!options.print) {
  for (const [signature, runs] of faults)
    console.log(`# ${runs.length} x ${signature}\n#   seeds ${runs.slice(0, 8).join(", ")}`);
  const refused = (lastSeed - firstSeed + 1) * targets.length - passed - failed;
  console.log(`# ${passed} runs passed, ${failed} failed, ${refused} were refused`);
  process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
}
