import { compile, optimise, type CompiledShader } from "@wavesmith/compiler";
import { displayName, readInput, writeOutput } from "../files.ts";
import type { FileFlags } from "../flags.ts";
import { loadShader, reportTimings, type LoadedShader } from "../shaders.ts";
import { formatJson } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export interface CompileFlags extends FileFlags {
  readonly emit: "asm" | "ir" | "bin" | "elf" | "json";
}

export async function compileCommand(
  path: string,
  flags: CompileFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const shader = await loadShader(path, await readInput(path, terminal), flags);
  await writeOutput(await emit(shader, flags.emit, displayName(path)), [path], flags, terminal);
  reportTimings(shader.options.timings, terminal);
  return ExitStatus.success;
}

async function emit(
  { input, options }: LoadedShader,
  form: CompileFlags["emit"],
  file: string,
): Promise<string | Uint8Array> {
  if (form === "ir") return (await import("./opt.ts")).printIr(optimise(input, options));
  const shader = compile(input, options);
  if (form === "bin") return shader.code;
  if (form === "elf") return (await import("./assembly.ts")).elfOf(shader);
  const { assemblyOf, listingOf } = await import("../listing.ts");
  return form === "asm" ? listingOf(shader) : jsonOf(shader, file, assemblyOf(shader));
}

function jsonOf({ binary, stats }: CompiledShader, file: string, assembly: string): string {
  const { target, stage, registers, layout, sourceMap } = binary;
  const code = Buffer.from(binary.code).toString("hex");
  return formatJson({ file, target, stage, stats, registers, layout, sourceMap, code, assembly });
}
