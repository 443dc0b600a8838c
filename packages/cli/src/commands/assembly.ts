/** asm and disasm. */
import { assemble, decodeText, disassemble, type AssemblyOptions } from "@wavesmith/compiler";
import { displayName, readInput, writeOutput, type OutputOptions } from "../files.ts";
import { waveSizeOf, type TargetFlags } from "../flags.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export type AssemblyFlags = TargetFlags & OutputOptions;

export async function asmCommand(
  path: string,
  flags: AssemblyFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const text = decodeText(await readInput(path, terminal), displayName(path));
  await writeOutput(assemble(text, optionsOf(path, flags)), [path], flags, terminal);
  return ExitStatus.success;
}

export async function disasmCommand(
  path: string,
  flags: AssemblyFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const bytes = await readInput(path, terminal);
  await writeOutput(disassemble(bytes, optionsOf(path, flags)), [path], flags, terminal);
  return ExitStatus.success;
}

function optionsOf(path: string, flags: TargetFlags): AssemblyOptions {
  return { file: displayName(path), target: flags.target, waveSize: waveSizeOf(flags) };
}
