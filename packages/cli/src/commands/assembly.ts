/** asm, disasm and isa. */
import { decodeText, type CompiledShader } from "@wavesmith/compiler";
import { assemble, disassemble, writeElf } from "@wavesmith/isa";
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
  const code = assemble(text, { target: flags.target, waveSize: waveSizeOf(flags) });
  await writeOutput(code, [path], flags, terminal);
  return ExitStatus.success;
}

export async function disasmCommand(
  path: string,
  flags: AssemblyFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const text = disassemble(await readInput(path, terminal), {
    target: flags.target,
    waveSize: waveSizeOf(flags),
  });
  await writeOutput(text, [path], flags, terminal);
  return ExitStatus.success;
}

export function elfOf({ binary }: CompiledShader): Uint8Array {
  return writeElf(binary);
}
