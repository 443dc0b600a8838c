import { CompileError } from "@wavesmith/ir";

/** The mistake in the log of SPIRV-Tools' assembler, whose WebAssembly build gives no place. */
export function assemblyError(log: string, file: string): CompileError {
  const [, line = 0, column = 0, message = log.trim()] = /^error: (?:(\d+): (\d+): )?(.*)/m.exec(log) ?? [];
  return new CompileError("invalid", message, { file, line: Number(line), column: Number(column) });
}
