/**
 * Compiles the examples, the test cases and the compute modules of any folders given, with --validate.
 * llvm-mc must assemble each `--emit asm` to the same bytes, and llvm-objdump must read each `--emit elf`.
 */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { main, type Terminal } from "@wavesmith/cli";
import { sourceTools } from "@wavesmith/compiler/node";
import { Stage } from "@wavesmith/ir";
import { findChip, Generation } from "@wavesmith/isa";
import { listEntryPoints } from "@wavesmith/spirv";
import { Command } from "commander";
import { configurations, describeConfiguration, targetFlag, waveFlag } from "../support/targets.ts";
import type { Configuration, ConfigurationFlags } from "../support/targets.ts";
import { findFiles, ROOT, run, temporaryFolder } from "../support/workspace.ts";

const scratch = temporaryFolder();

/** The project's own GLSL, as SPIR-V files. */
async function ownModules(): Promise<string[]> {
  const examples = findFiles(join(ROOT, "examples"), /\.comp$/).map((file) => [
    file,
    readFileSync(file, "utf8"),
  ]);
  const cases = findFiles(join(ROOT, "test/cases"), /\.amber$/).flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/^SHADER compute (\S+) GLSL.*\n([^]*?)^END/gm)].map(
      ([, name, text]) => [`${file}.${name}`, text],
    ),
  );
  const modules: string[] = [];
  for (const [name, text] of [...examples, ...cases]) {
    const module = join(scratch, `${basename(name)}.spv`);
    writeFileSync(module, await sourceTools("wasm").compileGlsl(text, { stage: "compute" }));
    modules.push(module);
  }
  return modules;
}

function computeModules(folder: string): string[] {
  const isCompute = (file: string): boolean =>
    listEntryPoints(readFileSync(file)).some(({ stage }) => stage === Stage.compute);
  const modules = findFiles(folder, /\.spv$/).filter(isCompute);
  assert.ok(modules.length > 0, `${folder} has no compute modules`);
  return modules;
}

/** Runs the command line, and gives the file that it wrote. */
async function emit(module: string, form: string, { target, waveSize }: Configuration): Promise<string> {
  const output = join(scratch, `out.${form}`);
  const messages: string[] = [];
  const terminal: Terminal = {
    input: () => assert.fail("no input is expected"),
    write: () => assert.fail("no output is expected"),
    report: (line) => messages.push(line),
    isScreen: () => false,
  };
  const flags = ["--emit", form, "-o", output, "--validate", "--target", target, "--wave", String(waveSize)];
  const status = await main(["compile", module, ...flags], terminal);
  assert.equal(status, 0, messages.join("\n"));
  return output;
}

async function check(module: string, configuration: Configuration): Promise<void> {
  const chip = findChip(configuration.target)!;
  const flags = [`--mcpu=${chip.name}`, `--mattr=+wavefrontsize${configuration.waveSize}`];
  const code = readFileSync(await emit(module, "bin", configuration));

  const [object, text] = [join(scratch, "llvm.o"), join(scratch, "llvm.bin")];
  const listing = await emit(module, "asm", configuration);
  run("llvm-mc-22", ["--triple=amdgcn", ...flags, "--filetype=obj", listing, "-o", object]);
  run("llvm-objcopy-22", ["-O", "binary", "--only-section=.text", object, text]);
  assertSameCode(readFileSync(text), code, "llvm-mc");

  // LLVM cannot disassemble earlier generations.
  if (chip.generation < Generation.gfx8) return;
  const dump = run("llvm-objdump-22", ["-d", "-z", flags[1], await emit(module, "elf", configuration)]);
  assert.doesNotMatch(dump, /<unknown>|\.long|invalid/, "llvm-objdump met a word that is no instruction");
  const words = [...dump.matchAll(/\/\/ [\dA-F]{12}:((?: [\dA-F]{8})+)/g)].map(([, line]) => line);
  assertSameCode(Buffer.from(words.join("").replaceAll(" ", ""), "hex").swap32(), code, "llvm-objdump");
}

function assertSameCode(theirs: Buffer, ours: Buffer, tool: string): void {
  const offset = ours.findIndex((byte, index) => byte !== theirs[index]);
  assert.ok(offset < 0, `${tool} differs at byte 0x${offset.toString(16)}`);
  assert.equal(theirs.length, ours.length, `${tool} gives ${theirs.length} bytes, not ${ours.length}`);
}

const program = new Command("compiled-code")
  .argument("[folders...]", "folders of .spv files")
  .addOption(targetFlag("all"))
  .addOption(waveFlag("both"))
  .parse();
const modules = [...(await ownModules()), ...program.args.flatMap(computeModules)];
for (const configuration of configurations(program.opts<ConfigurationFlags>())) {
  let agreed = 0;
  for (const module of modules) {
    try {
      await check(module, configuration);
      agreed++;
    } catch (error) {
      console.error(`${describeConfiguration(configuration)} ${module}: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  console.log(
    `${describeConfiguration(configuration)}: LLVM agrees on ${agreed} of ${modules.length} modules`,
  );
}
