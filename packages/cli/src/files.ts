/** A command's input and output, each a file or a standard stream. */
import { existsSync, statSync, writeFileSync, type Stats } from "node:fs";
import { CompileError } from "@wavesmith/compiler";
import { describeSystemError, readInputFile, readInputStream } from "@wavesmith/compiler/node";
import { UsageError, type Terminal } from "./terminal.ts";

export const STANDARD_STREAM = "-";

export function displayName(path: string): string {
  return path === STANDARD_STREAM ? "<stdin>" : path;
}

/** Standard input can be read only once, but a message may quote it later. */
const piped = new WeakMap<Terminal, Uint8Array>();

export async function readInput(path: string, terminal: Terminal): Promise<Uint8Array> {
  if (path !== STANDARD_STREAM) return readInputFile(path);
  const bytes = await readInputStream(terminal.input(), displayName(path));
  piped.set(terminal, bytes);
  return bytes;
}

/** What standard input held, if it has been read. */
export function pipedInput(terminal: Terminal): Uint8Array | undefined {
  return piped.get(terminal);
}

export interface OutputOptions {
  readonly output?: string;
}

/** A file is written whole or not at all, and never over one of the `inputs` that it came from. */
export async function writeOutput(
  data: string | Uint8Array,
  inputs: readonly string[],
  { output = STANDARD_STREAM }: OutputOptions,
  terminal: Terminal,
): Promise<void> {
  if (output === STANDARD_STREAM) {
    if (typeof data !== "string" && terminal.isScreen())
      throw new UsageError("the output is binary: give -o FILE");
    return terminal.write(data);
  }
  try {
    const existing = statSync(output, { throwIfNoEntry: false });
    // Renaming over a device or a pipe would replace it.
    if (existing && !existing.isFile()) return writeFileSync(output, data);
    if (existing && inputs.some((input) => isSameFile(input, existing))) {
      throw new UsageError(`writing ${output} would replace the input`);
    }
    const { default: writeFileAtomic } = await import("write-file-atomic");
    writeFileAtomic.sync(output, typeof data === "string" ? data : Buffer.from(data), { fsync: false });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const position = { file: output, line: 0, column: 0 };
    throw new CompileError("invalid", `cannot write it: ${describeSystemError(error)}`, position);
  }
}

function isSameFile(path: string, file: Stats): boolean {
  const other = existsSync(path) ? statSync(path) : undefined;
  return other?.ino === file.ino && other.dev === file.dev;
}
