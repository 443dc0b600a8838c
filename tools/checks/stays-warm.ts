/** A full collection between two compiles leaves the bundled compiler's optimised code in place. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { translateSource } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { findFiles, ROOT, run, temporaryFolder } from "../support/workspace.ts";

/** Without the specimens that the bundle keeps, nearly all of it goes. */
const MOST_DROPPED = 0.2;

const folder = temporaryFolder();

async function moduleOf(source: string): Promise<string> {
  const file = join(folder, `${basename(source)}.spv`);
  writeFileSync(file, await translateSource(readFileSync(source), sourceTools(), { file: source }));
  return file;
}

const examples = findFiles(join(ROOT, "examples"), /\.(comp|vert|frag)$/);
const program = `
  import { readFileSync } from "node:fs";
  import { compile } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/node.js")))};
  const modules = ${JSON.stringify(await Promise.all(examples.map(moduleOf)))}.map((file) => readFileSync(file));
  for (let i = 0; i < 500; i++) compile(modules[i % modules.length]);
  for (let i = 0; i < 4; i++) gc();
`;

run("pnpm", ["build"], ROOT);
const flags = ["--expose-gc", "--trace-opt", "--trace-deopt", "--no-concurrent-recompilation"];
const trace = run(process.execPath, [...flags, "--input-type=module", "--eval", program]);
const optimised = trace.match(/^\[completed compiling/gm)?.length ?? 0;
const dropped = trace.match(/reason: weak objects/g)?.length ?? 0;
console.log(`${dropped} of ${optimised} optimised functions were dropped`);
assert(optimised > 100, "too little was optimised to tell");
assert(dropped <= MOST_DROPPED * optimised);
