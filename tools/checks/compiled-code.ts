/**
 * Compiles the examples, the test cases and the modules of any folders given, with --validate.
 * llvm-mc must assemble each `--emit asm` to the same bytes, and llvm-objdump must read the code as an ELF file.
 */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { main, type Terminal } from "@wavesmith/cli";
import { compile, CompileError } from "@wavesmith/compiler";
import { findChip, Generation, writeElf } from "@wavesmith/isa";
import { Command } from "commander";
import { ownShaders } from "../support/own-shaders.ts";
import { configurations, describeConfiguration, targetFlag, waveFlag } from "../support/targets.ts";
import type { Configuration, ConfigurationFlags } from "../support/targets.ts";
import { findFiles, run, temporaryFolder } from "../support/workspace.ts";

const scratch = temporaryFolder();

interface Compiled {
  readonly module: string;
  readonly code: Uint8Array;
  /** Without any constant data. */
  readonly instructions: Uint8Array;
  readonly listing: string;
}

async function ownModules(): Promise<string[]> {
  return (await ownShaders()).map(({ name, bytes }, i) => {
    const module = join(scratch, `${i}-${name}.spv`);
    writeFileSync(module, bytes);
    return module;
  });
}

function modulesIn(folder: string): string[] {
  const modules = findFiles(folder, /\.(vert|frag|comp)\.spv$/);
  assert.ok(modules.length > 0, `${folder} has no .vert.spv, .frag.spv or .comp.spv file`);
  return modules;
}

async function listingOf(module: string, { target, waveSize }: Configuration): Promise<string> {
  const output = join(scratch, "out.s");
  const messages: string[] = [];
  const terminal: Terminal = {
    input: () => assert.fail("no input is expected"),
    write: () => assert.fail("no output is expected"),
    report: (line) => messages.push(line),
    isScreen: () => false,
  };
  const flags = ["-o", output, "--validate", "--target", target, "--wave", String(waveSize)];
  assert.equal(await main(["compile", module, ...flags], terminal), 0, `${module}: ${messages.join("\n")}`);
  return readFileSync(output, "utf8");
}

/** Starting LLVM costs more than its work, so it gets all the modules as one. */
function checkWithLlvm(shaders: readonly Compiled[], { target, waveSize }: Configuration): void {
  const chip = findChip(target)!;
  const flags = [`--mcpu=${chip.name}`, `--mattr=+wavefrontsize${waveSize}`];
  const [source, object, text, elf] = ["all.s", "llvm.o", "llvm.bin", "ours.o"].map((name) =>
    join(scratch, name),
  );
  writeFileSync(source, shaders.map(({ listing }, i) => listing.replaceAll(".L", `.L${i}_`)).join("\n"));
  run("llvm-mc-22", ["--triple=amdgcn", ...flags, "--filetype=obj", source, "-o", object]);
  run("llvm-objcopy-22", ["-O", "binary", "--only-section=.text", object, text]);
  assertSameCode(readFileSync(text), shaders, "llvm-mc");

  // LLVM cannot disassemble earlier generations.
  if (chip.generation < Generation.gfx8) return;
  const bare = shaders.map((shader) => ({ ...shader, code: shader.instructions }));
  writeFileSync(elf, writeElf({ target, waveSize, code: Buffer.concat(bare.map(({ code }) => code)) }));
  const dump = run("llvm-objdump-22", ["-d", "-z", flags[1], elf]);
  assert.doesNotMatch(dump, /<unknown>|\.long|invalid/, "llvm-objdump met a word that is no instruction");
  const words = [...dump.matchAll(/\/\/ [\dA-F]{12}:((?: [\dA-F]{8})+)/g)].map(([, line]) => line);
  assertSameCode(Buffer.from(words.join("").replaceAll(" ", ""), "hex").swap32(), bare, "llvm-objdump");
}

function assertSameCode(theirs: Buffer, shaders: readonly Compiled[], tool: string): void {
  let start = 0;
  for (const { module, code } of shaders) {
    const offset = code.findIndex((byte, index) => byte !== theirs[start + index]);
    assert.ok(offset < 0, `${module}: ${tool} differs at byte 0x${offset.toString(16)}`);
    start += code.length;
  }
  assert.equal(theirs.length, start, `${tool} gives ${theirs.length} bytes, not ${start}`);
}

async function check(modules: readonly string[], configuration: Configuration): Promise<void> {
  const shaders: Compiled[] = [];
  const refusals = new Map<string, number>();
  for (const module of modules) {
    try {
      const { code, binary } = compile(readFileSync(module), configuration);
      shaders.push({
        module,
        code,
        instructions: code.subarray(0, binary.dataOffset),
        listing: await listingOf(module, configuration),
      });
    } catch (error) {
      if (!(error instanceof CompileError) || error.kind !== "unsupported") throw error;
      refusals.set(error.message, (refusals.get(error.message) ?? 0) + 1);
    }
  }
  assert.ok(shaders.length > modules.length / 2, "most modules were refused");
  checkWithLlvm(shaders, configuration);
  console.log(
    `${describeConfiguration(configuration)}: LLVM agrees on ${shaders.length} of ${modules.length} modules`,
  );
  for (const [reason, count] of refusals) console.log(`  ${count} refused: ${reason}`);
}

const program = new Command("compiled-code")
  .argument("[folders...]", "folders of .spv files, to check in place of the project's own shaders")
  .addOption(targetFlag("all"))
  .addOption(waveFlag("both"))
  .parse();
const modules = program.args.length > 0 ? program.args.flatMap(modulesIn) : await ownModules();
for (const configuration of configurations(program.opts<ConfigurationFlags>()))
  await check(modules, configuration);
