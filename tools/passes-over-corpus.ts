/**
 * Runs `wavesmith opt --validate` with each memory and stage pass, and with the default pipeline, on every SPIR-V
 * module in a folder, and counts the modules that each changes. With `--run`, a changed module must also behave on
 * the interpreter as it did before. Usage: `tsx tools/passes-over-corpus.ts FOLDER [--run]`.
 */
import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { main } from "@wavesmith/cli";
import { EmulatorError, observeShader, type Observation } from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";
import { listEntryPoints } from "@wavesmith/spirv";
import { findFiles } from "./support/workspace.ts";

interface Trial {
  readonly pass: string;
  /** What must run first for the pass to find anything. */
  readonly after?: string;
  /** Whether the pass may round differently, or adds outputs. */
  readonly changesResults?: boolean;
}

const TRIALS: readonly Trial[] = [
  { pass: "gather-info" },
  { pass: "lower-amul" },
  { pass: "lower-amul", after: "lower-explicit-io" },
  { pass: "lower-cl-images:lowerImageDerefs,lowerSamplerDerefs" },
  { pass: "lower-helper-writes:lowerPlainStores" },
  { pass: "lower-io" },
  { pass: "lower-mediump" },
  { pass: "lower-memory-model" },
  { pass: "lower-multiview:viewMask=3", changesResults: true },
  { pass: "lower-non-uniform-access" },
  { pass: "lower-task-shader:payloadToSharedForAtomics,payloadToSharedForSmallTypes" },
  { pass: "opt-access" },
  { pass: "opt-combine-stores" },
  { pass: "opt-copy-prop-vars" },
  { pass: "opt-non-uniform-access" },
  { pass: "default", changesResults: true },
];

/** The text IR that the command prints. It throws the command's message if the command fails. */
async function opt(file: string, passes: readonly string[]): Promise<string> {
  const output: string[] = [];
  const messages: string[] = [];
  const status = await main(["opt", file, "--validate", ...passes.flatMap((pass) => ["--pass", pass])], {
    input: () => Readable.from([]),
    write: (text) => output.push(String(text)),
    report: (line) => messages.push(line),
    isScreen: () => false,
  });
  if (status !== 0) throw new Error(messages.join("\n"));
  return output.join("");
}

function observe(text: string, original: string): Observation {
  return observeShader(parseShader(text), {
    original: parseShader(original),
    invocations: 8,
    workgroups: [1, 1, 1],
  });
}

/** False if the module cannot run on made-up inputs even before the pass. It throws if the two runs differ. */
function compareRuns(before: string, after: string, original: string): boolean {
  let wanted: Observation;
  try {
    wanted = observe(before, original);
  } catch (error) {
    if (error instanceof EmulatorError) return false;
    throw error;
  }
  if (!isDeepStrictEqual(observe(after, original), wanted))
    throw new Error("it behaves differently afterwards");
  return true;
}

const { values: flags, positionals } = parseArgs({
  options: { run: { type: "boolean" } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error("usage: tsx tools/passes-over-corpus.ts FOLDER [--run]");
  process.exit(2);
}
const files = findFiles(positionals[0], /\.spv$/).filter((file) =>
  listEntryPoints(readFileSync(file)).some(({ stage }) => stage !== undefined),
);

const counts = TRIALS.map(() => ({ changed: 0, compared: 0, failed: 0 }));
let unread = 0;
for (const file of files) {
  const original = await opt(file, ["none"]).catch((error: Error) => console.error(error.message));
  if (!original) {
    unread++;
    continue;
  }
  for (const [index, { pass, after, changesResults }] of TRIALS.entries()) {
    try {
      const before = after ? await opt(file, [after]) : original;
      const result = await opt(file, after ? [after, pass] : [pass]);
      if (result === before) continue;
      counts[index].changed++;
      if (flags.run && !changesResults && compareRuns(before, result, original)) counts[index].compared++;
    } catch (error) {
      console.error(`${file}: ${pass}: ${(error as Error).message}`);
      counts[index].failed++;
    }
  }
}

console.log(`${files.length} modules of supported stages, of which ${unread} could not be read`);
console.table(
  Object.fromEntries(
    TRIALS.map(({ pass, after }, index) => [after ? `${after}, ${pass}` : pass, counts[index]]),
  ),
);
if (unread === files.length || counts.some(({ failed }) => failed > 0)) process.exitCode = 1;
