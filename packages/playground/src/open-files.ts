/** Reads the files that the user drops or picks. */
import { decodeText, MAX_INPUT_BYTES } from "@wavesmith/compiler";
import { isSpirv } from "@wavesmith/spirv";
import { fromUint8Array } from "js-base64";
import type { ShaderSource } from "./state.ts";

const VERSION_LINE = /^\s*#\s*version\b/m;

/** One SPIR-V module, or GLSL with the files that it includes. Rejects with a message for the user. */
export async function readShaderFiles(opened: readonly File[]): Promise<ShaderSource> {
  if (opened.reduce((sum, { size }) => sum + size, 0) > MAX_INPUT_BYTES) {
    throw new Error(`That is more than the limit of ${MAX_INPUT_BYTES / 2 ** 20} MiB.`);
  }
  const contents = await Promise.all(
    opened.map(async (file) => ({ file: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const module = contents.find(({ bytes }) => isSpirv(bytes));
  if (module && contents.length > 1) throw new Error(`${module.file} is SPIR-V, so open it by itself.`);
  if (module) return { file: module.file, spirv: fromUint8Array(module.bytes, true) };

  const files = contents.map(({ file, bytes }) => {
    try {
      return { file, text: decodeText(bytes) };
    } catch (cause) {
      throw new Error(`${file} is neither text nor SPIR-V.`, { cause });
    }
  });
  const mains = files.filter(({ text }) => VERSION_LINE.test(text));
  if (mains.length > 1)
    throw new Error(`${mains[0].file} and ${mains[1].file} are both shaders: open one, with its headers.`);
  const headers = files.filter((file) => !mains.includes(file));
  return { files: [...mains, ...headers] };
}
