/** Which of the files in a folder are shaders. */
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { decodeText } from "@wavesmith/compiler";
import { isSpirv } from "@wavesmith/spirv";

const SHADER_NAME = /\.(spv|spvasm|ir|(comp|vert|frag|task)(\.glsl)?)$/i;
const GLSL_NAME = /\.glsl$/i;
/** Enough to get past a licence to the `#version` line. */
const HEAD_BYTES = 16_384;

/** A shader by its name, SPIR-V under any name, or a `.glsl` file that is not just something to include. */
export function isShaderFile(file: string): boolean {
  if (SHADER_NAME.test(file)) return true;
  try {
    // A link may lead to a pipe, and opening that would wait for a writer.
    if (!statSync(file).isFile()) return false;
    const head = readHead(file);
    return isSpirv(head) || (GLSL_NAME.test(file) && decodeText(head).includes("#version"));
  } catch {
    return false;
  }
}

function readHead(file: string): Uint8Array {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(file, "r");
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
