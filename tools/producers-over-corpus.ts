/** Compiles, with every step validated, what another producer makes of a folder's shaders. */
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { compile, CompileError, describeError } from "@wavesmith/compiler";
import { Command } from "commander";
import { compileWithDebugInfo, optimiseModule, producerFlag, type Producer } from "./support/producers.ts";
import { findFiles } from "./support/workspace.ts";

const program = new Command("producers-over-corpus")
  .argument(
    "<folder>",
    "holds NAME.vert.spv, NAME.frag.spv and NAME.comp.spv; for `debug`, the GLSL without .spv",
  )
  .addOption(producerFlag().makeOptionMandatory())
  .option("-t, --target <name>", "a chip", "gfx1030")
  .parse();
const { producer, target } = program.opts<{ producer: Producer; target: string }>();
const [folder] = program.args;

const counts = { compiled: 0, unsupported: 0, failed: 0 };
const inputs = producer === "debug" ? /\.(vert|frag|comp)$/ : /\.(vert|frag|comp)\.spv$/;
for (const file of findFiles(folder, inputs)) {
  try {
    const spirv =
      producer === "debug" ? compileWithDebugInfo(file, "1.4") : optimiseModule(readFileSync(file), producer);
    compile(spirv, { target, validate: true });
    counts.compiled++;
  } catch (error) {
    const status = error instanceof CompileError && error.kind === "unsupported" ? "unsupported" : "failed";
    counts[status]++;
    console.error(`${status} ${relative(folder, file)}: ${describeError(error)}`);
  }
}
console.log(`${counts.compiled} compiled, ${counts.unsupported} unsupported, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 || counts.compiled === 0 ? 1 : 0;
