import { compile, optimise, type CompiledShader } from "@wavesmith/compiler";
import { printShader } from "@wavesmith/ir";
import { disassemble, writeElf } from "@wavesmith/isa";
import { displayName, readInput, writeOutput } from "../files.ts";
import type { DumpFlags, FileFlags } from "../flags.ts";
import { loadShader, passDumper, reportTimings, type LoadedShader } from "../shaders.ts";
import { formatJson } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export interface CompileFlags extends FileFlags, DumpFlags {
  readonly emit: "asm" | "ir" | "bin" | "elf" | "json";
}

export async function compileCommand(
  path: string,
  flags: CompileFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const { input, options } = await loadShader(path, await readInput(path, terminal), flags);
  const shader = { input, options: { ...options, afterPass: passDumper(flags, terminal) } };
  await writeOutput(emit(shader, flags.emit, displayName(path)), [path], flags, terminal);
  reportTimings(options.timings, terminal);
  return ExitStatus.success;
}

function emit(
  { input, options }: LoadedShader,
  form: CompileFlags["emit"],
  file: string,
): string | Uint8Array {
  if (form === "ir") return printShader(optimise(input, options));
  const shader = compile(input, options);
  if (form === "bin") return shader.code;
  if (form === "elf") return writeElf(shader.binary);
  return form === "asm" ? listingOf(shader) : jsonOf(shader, file);
}

function jsonOf(shader: CompiledShader, file: string): string {
  const { binary, stats } = shader;
  const { target, stage, registers, layout, sourceMap } = binary;
  const code = Buffer.from(binary.code).toString("hex");
  return formatJson({
    file,
    target,
    stage,
    stats,
    registers,
    layout,
    sourceMap,
    code,
    assembly: assemblyOf(shader),
  });
}

function assemblyOf({ binary }: CompiledShader): string {
  return disassemble(binary.code, { target: binary.target, waveSize: binary.waveSize });
}

/** Assembly, then the statistics as comments. */
function listingOf(shader: CompiledShader): string {
  const { target, stage } = shader.binary;
  const facts = Object.entries({ target, stage, ...shader.stats });
  return `${assemblyOf(shader)}\n${facts.map(([name, value]) => `; ${name}: ${value}\n`).join("")}`;
}
