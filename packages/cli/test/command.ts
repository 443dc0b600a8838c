/** Runs the command line in this process, on files in a folder whose name has a space and an accent. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { afterAll } from "@jest/globals";
import { main, type Terminal } from "@wavesmith/cli";

export async function wavesmith(
  args: string[],
  input: string | Uint8Array = "",
  terminal: Partial<Terminal> = {},
) {
  const written: Uint8Array[] = [];
  let errors = "";
  const status = await main(args, {
    input: () => Readable.from([Buffer.from(input)]),
    write: (data) => written.push(Buffer.from(data)),
    report: (line) => (errors += `${line}\n`),
    isScreen: () => false,
    ...terminal,
  });
  const bytes = Buffer.concat(written);
  return { status, bytes, output: bytes.toString(), errors };
}

export const folder = mkdtempSync(join(tmpdir(), "wavesmith é "));
afterAll(() => rmSync(folder, { recursive: true }));

export function file(name: string, content: string | Uint8Array) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const SHADER = `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint values[]; };
void main() {
  uint index = gl_LocalInvocationID.x;
  if (values[index] > 2)
    values[index] ^= 0x1234;
}
`;
