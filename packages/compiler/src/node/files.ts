/** Reads input within its limit, whether or not its size is known beforehand. */
import { createReadStream, readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CompileError } from "@wavesmith/ir";
import { fileError } from "../errors.ts";
import { checkInputSize } from "../source.ts";

/** A file that cannot be read is a CompileError. */
export async function readInputFile(file: string): Promise<Uint8Array> {
  try {
    const status = statSync(file);
    if (status.isDirectory()) throw fileError("invalid", "this is a folder, not a file", file);
    if (!status.isFile()) return await readInputStream(createReadStream(file), file);
    checkInputSize(status.size, file);
    return readFileSync(file);
  } catch (error) {
    if (error instanceof CompileError) throw error;
    throw fileError("invalid", `cannot read it: ${describeSystemError(error)}`, file);
  }
}

export async function readInputStream(stream: AsyncIterable<Uint8Array>, name: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkInputSize(size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The system's own words, such as "permission denied". */
export function describeSystemError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
