/** Compiles batches of random programs, compares each with its unoptimised IR, and shrinks what fails. */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parseShader, printShader } from "@wavesmith/ir";
import { findFault, referenceRun, type Target } from "../test/random/compare.ts";
import { ALL_FEATURES, mixedFeatures, type Dialect, type Feature } from "../test/random/features.ts";
import { generateProgram, type RandomProgram } from "../test/random/generate.ts";
import { faultSignature, shrunkReport } from "../test/random/report.ts";
import { dialectOf, targetsNamed } from "../test/random/targets.ts";

const USAGE = `usage: tsx tools/random-programs.ts [options]
  --target LIST    chips, ir for the optimised IR, or ir:CHIP for a chip's (gfx1030,ir)
  --stage STAGE    compute, or fragment for programs that report through colour targets (compute)
  --wave LIST      32, 64 or both; a size that a chip lacks is skipped (64)
  --seeds A..B     both ends included (0..99)
  --features LIST  exactly these in every program, or none; by default each program has its own mix
  --without LIST   features to leave out of the mix
  --shrink N       how many programs to shrink and print for each kind of fault (1)
  --file FILE      run this text IR, such as a shrunk program, on the seeds' buffers
  --max-vgprs N    a register limit for every program
  --inexact        let approximate instructions err as far as GCN and RDNA hardware may
  --print          print the programs and run nothing
features: ${ALL_FEATURES.join(", ")}`;

function refuse(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

/** Turns what `read` throws into a message about usage. */
function orRefuse<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    return refuse((error as Error).message);
  }
}

function count(text: string): number {
  return /^\d+$/.test(text) ? Number(text) : refuse(`"${text}" is not a whole number`);
}

function featureList(text: string): Feature[] {
  const names = text === "none" ? [] : text.split(",");
  return names.map(
    (name) => ALL_FEATURES.find((feature) => feature === name) ?? refuse(`there is no feature "${name}"`),
  );
}

const { values: options } = orRefuse(() =>
  parseArgs({
    options: {
      target: { type: "string", default: "gfx1030,ir" },
      stage: { type: "string", default: "compute" },
      wave: { type: "string", default: "64" },
      seeds: { type: "string", default: "0..99" },
      features: { type: "string" },
      without: { type: "string", default: "none" },
      shrink: { type: "string", default: "1" },
      file: { type: "string" },
      "max-vgprs": { type: "string" },
      inexact: { type: "boolean" },
      print: { type: "boolean" },
      help: { type: "boolean" },
    },
  }),
);
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}
const stage =
  (["compute", "fragment"] as const).find((name) => name === options.stage) ??
  refuse(`there are no programs for the stage "${options.stage}"`);
const waveSizes = options.wave === "both" ? [32, 64] : options.wave.split(",").map(count);
const targets = orRefuse(() => targetsNamed(options.target.split(","))).filter(({ waveSize }) =>
  waveSizes.includes(waveSize),
);
if (targets.length === 0) refuse("no target has that wave size");
const given = orRefuse(() =>
  options.file === undefined ? undefined : parseShader(readFileSync(options.file, "utf8"), options.file),
);
const [firstSeed, lastSeed = firstSeed] = options.seeds.split("..").map(count);
if (lastSeed < firstSeed) refuse("the range of seeds is empty");
const leftOut = featureList(options.without);
const allowed = ALL_FEATURES.filter((feature) => !leftOut.includes(feature));
const shrinkLimit = count(options.shrink);

function programFor(seed: number, dialect: Dialect): RandomProgram {
  const { features, "max-vgprs": maxVgprs, inexact } = options;
  const program = given
    ? { seed, shader: given }
    : generateProgram(seed, features ? featureList(features) : mixedFeatures(seed, allowed), dialect);
  return { ...program, inexact, ...(maxVgprs && { maxVgprs: count(maxVgprs) }) };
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
      if (runs.length <= shrinkLimit) console.log(shrunkReport(program, target, fault));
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
