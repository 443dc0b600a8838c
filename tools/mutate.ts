/** Feeds a reader many damaged inputs, and lists each kind of outcome that is neither a result nor a refusal. */
import { readFileSync, writeFileSync } from "node:fs";
import { readShader } from "@wavesmith/compiler";
import { Argument, Command } from "commander";
import { integerFrom } from "../packages/cli/src/flags.ts";
import {
  attempt,
  isAccepted,
  loadReaders,
  READER_NAMES,
  trialOf,
  type ReaderName,
} from "../test/mutation/readers.ts";
import { findFiles } from "./support/workspace.ts";

/** No input of this size has reason to take longer. */
const SLOW_MILLISECONDS = 2000;

const program = new Command("mutate")
  .addArgument(new Argument("<reader>").choices(READER_NAMES))
  .argument("[folder]", "a folder of .spv files to damage, in place of the project's own shaders")
  .option("--first <seed>", "the first seed", integerFrom(0), 0)
  .option("--count <inputs>", "how many inputs", integerFrom(1), 10_000)
  .option("--save <file>", "write each input here before it is read, to catch one that hangs")
  .parse();
const [name, folder] = program.args as [ReaderName, string?];
const { first, count, save } = program.opts<{ first: number; count: number; save?: string }>();

/** What went wrong and where, less the numbers that differ from one input to the next. */
function kindOf(error: Error): string {
  const origin = error.cause instanceof Error ? error.cause : error;
  const place = /^ {4}at (\S+)/m.exec(origin.stack!)?.[1];
  return `${error.message.split("\n")[0].replace(/\d+/g, "N").slice(0, 120)} (in ${place})`;
}

const modules =
  folder === undefined ? undefined : findFiles(folder, /\.spv$/).map((file) => readFileSync(file));
const reader = (await loadReaders(modules?.filter((module) => attempt(() => readShader(module)))))[name];
const faults = new Map<string, number[]>();
let accepted = 0;
for (let seed = first; seed < first + count; seed++) {
  const note = (kind: string): unknown => faults.set(kind, [...(faults.get(kind) ?? []), seed]);
  const trial = trialOf(reader, seed);
  if (save) writeFileSync(save, trial.input);
  const before = process.cpuUsage();
  await isAccepted(trial).then(
    (isGood) => (accepted += Number(isGood)),
    (error: Error) => note(kindOf(error)),
  );
  if (process.cpuUsage(before).user > 1000 * SLOW_MILLISECONDS) note("slow");
}

for (const [kind, seeds] of faults)
  console.log(`${seeds.length} x ${kind}: seeds ${seeds.slice(0, 3).join(", ")}`);
console.log(`${name}: ${count} inputs, ${accepted} accepted, ${[...faults.values()].flat().length} faults`);
if (faults.size > 0) process.exitCode = 1;
