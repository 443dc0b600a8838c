/** A command's input and output, each a file or a standard stream. */
import { existsSync, statSync, writeFileSync, type Stats } from "node:fs";
import { CompileError, type CompileErrorKind } from "@wavesmith/compiler";
import { describeSystemError, readInputFile, readInputStream } from "@wavesmith/compiler/node";
import { UsageError, type Terminal } from "./terminal.ts";

export const STANDARD_STREAM = "-";

export function displayName(path: string): string {
  return path === STANDARD_STREAM ? "<stdin>" : path;
}

/** An error about a file as a whole. */
export function refusal(path: string, message: string, kind: CompileErrorKind = "invalid"): CompileError {
  return new CompileError(kind, message, { file: displayName(path), line: 0, column: 0 });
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
    // The library would take a short write, as on a full disk, for a whole one. Node's own goes on, and fails.
    const tmpfileCreated = (temporary: string): void => writeFileSync(temporary, data);
    writeFileAtomic.sync(output, "", { fsync: false, tmpfileCreated });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw refusal(output, `cannot write it: ${describeSystemError(error)}`);
  }
}

function isSameFile(path: string, file: Stats): boolean {
  const other = existsSync(path) ? statSync(path) : undefined;
  return other?.ino === file.ino && other.dev === file.dev;
}
