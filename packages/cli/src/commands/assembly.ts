/** asm and disasm. */
import { assemble, decodeText, disassemble, type AssemblyOptions } from "@wavesmith/compiler";
import { isSpirv } from "@wavesmith/spirv";
import { displayName, readInput, refusal, writeOutput, type OutputOptions } from "../files.ts";
import { waveSizeOf, type TargetFlags } from "../flags.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export type AssemblyFlags = TargetFlags & OutputOptions;

export async function asmCommand(
  path: string,
  flags: AssemblyFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const text = decodeText(await readContent(path, terminal), displayName(path));
  const code = assemble(text, optionsOf(path, flags));
  if (code.length === 0) throw refusal(path, "there are no instructions");
  await writeOutput(code, [path], flags, terminal);
  return ExitStatus.success;
}

export async function disasmCommand(
  path: string,
  flags: AssemblyFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const bytes = await readContent(path, terminal);
  if (isSpirv(bytes)) throw refusal(path, "this is SPIR-V, not machine code; use `wavesmith compile`");
  await writeOutput(disassemble(bytes, optionsOf(path, flags)), [path], flags, terminal);
  return ExitStatus.success;
}

/** An empty input is more likely a step that failed earlier in a pipe than a program. */
async function readContent(path: string, terminal: Terminal): Promise<Uint8Array> {
  const bytes = await readInput(path, terminal);
  if (bytes.length > 0) return bytes;
  throw refusal(path, "the input is empty");
}

function optionsOf(path: string, flags: TargetFlags): AssemblyOptions {
  return { file: displayName(path), target: flags.target, waveSize: waveSizeOf(flags) };
}
