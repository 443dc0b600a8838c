/** Other ways to make a module than the usual one. Each leaves SPIR-V of another shape. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CompileError, type GlslOptions, type SourceTools } from "@wavesmith/compiler";
import { Option } from "commander";
import { isMissingProgram, run, temporaryFolder } from "./workspace.ts";

const PRODUCERS = ["optimised", "small", "debug"] as const;
export type Producer = (typeof PRODUCERS)[number];

const OPTIMISER_FLAGS = { optimised: "-O", small: "-Os" };
const EXTENSIONS: Record<string, string> = { vertex: "vert", fragment: "frag", compute: "comp" };

let folder: string | undefined;

export function producerFlag(): Option {
  const help = "make modules with `spirv-opt -O`, `spirv-opt -Os` or `glslangValidator -gVS`";
  return new Option("--producer <name>", help).choices(PRODUCERS);
}

export function optimiseModule(spirv: Uint8Array, producer: keyof typeof OPTIMISER_FLAGS): Uint8Array {
  const input = scratchFile("input.spv");
  writeFileSync(input, spirv);
  // The validator would need to be told of each layout extension that the module may use.
  return produce("spirv-opt", [OPTIMISER_FLAGS[producer], "--skip-validation", input]);
}

/** The stage comes from the file's extension. */
export function compileWithDebugInfo(source: string, spirvVersion: string): Uint8Array {
  const vulkan = { "1.5": "1.2", "1.6": "1.3" }[spirvVersion] ?? "1.1";
  const environment = ["--target-env", `vulkan${vulkan}`, "--target-env", `spirv${spirvVersion}`];
  return produce("glslangValidator", ["-V", "-gVS", "--quiet", ...environment, source]);
}

export function producingTools(tools: SourceTools, producer: Producer): SourceTools {
  if (producer === "debug")
    return { ...tools, compileGlsl: (text, options) => Promise.resolve(compileText(text, options)) };
  return {
    compileGlsl: async (text, options) => optimiseModule(await tools.compileGlsl(text, options), producer),
    assembleSpirv: async (text, options) =>
      optimiseModule(await tools.assembleSpirv(text, options), producer),
  };
}

function compileText(text: string, { stage = "compute", spirvVersion = "1.3" }: GlslOptions): Uint8Array {
  const source = scratchFile(`source.${EXTENSIONS[stage]}`);
  writeFileSync(source, text);
  return compileWithDebugInfo(source, spirvVersion);
}

function scratchFile(name: string): string {
  return join((folder ??= temporaryFolder()), name);
}

/** A module that the producer cannot make says nothing about wavesmith, so it counts as unsupported. */
function produce(program: string, flags: readonly string[]): Uint8Array {
  const output = scratchFile("output.spv");
  try {
    run(program, [...flags, "-o", output]);
  } catch (error) {
    if (isMissingProgram(error as Error)) throw error;
    const [, ...printed] = (error as Error).message.split("\n");
    throw new CompileError("unsupported", `${program} does not take the shader: ${printed.join(" ")}`);
  }
  return readFileSync(output);
}
