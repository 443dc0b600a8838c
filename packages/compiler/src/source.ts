/** Tells what language a file is in, and brings it to one that `compile` reads. */
import { isSpirv } from "@wavesmith/spirv";
import { fileError } from "./errors.ts";
import { otherLanguageHint } from "./other-languages.ts";
import type { GlslOptions, SourceTools } from "./tools.ts";

/** The most bytes that an input may have. */
export const MAX_INPUT_BYTES = 64 * 2 ** 20;

export function checkInputSize(size: number, file: string | undefined): void {
  if (size > MAX_INPUT_BYTES) throw fileError("limit", "the input passes the limit of 64 MiB", file);
}

/** Text as editors save it: UTF-8, or UTF-16 with a byte-order mark, and any line ending. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw fileError("invalid", "this is binary data, where text was expected", file);
  return text.replace(/\r\n?/g, "\n");
}

/** SPIR-V bytes or text IR, from those or from GLSL or SPIR-V assembly. The content says which it is. */
export async function translateSource(
  bytes: Uint8Array,
  tools: SourceTools,
  options: GlslOptions = {},
): Promise<Uint8Array | string> {
  const { file } = options;
  checkInputSize(bytes.length, file);
  if (isSpirv(bytes)) return bytes;
  if (bytes.length > 0 && bytes[0] < 0xfe && bytes.includes(0)) {
    throw fileError("invalid", "this is neither text nor SPIR-V, which starts with 0x07230203", file);
  }
  const text = decodeText(bytes, file);
  if (text.trim() === "") throw fileError("invalid", "the input is empty", file);
  if (text.startsWith("#!amber"))
    throw fileError("invalid", "this is an AmberScript; use `wavesmith run`", file);
  if (/^[ \t]*OpMemoryModel[ \t]/m.test(text) || /\.spvasm$/.test(file ?? "")) {
    return tools.assembleSpirv(text, options);
  }
  if (
    /^[ \t]*(version[ \t]+\d|shader[ \t]+[a-z])/m.test(text) &&
    !/^[ \t]*#[ \t]*version\s+\d{3}/m.test(text)
  ) {
    return text;
  }
  const hint = otherLanguageHint(text, file, options.stage);
  if (hint) throw fileError("unsupported", hint, file);
  return tools.compileGlsl(text, options);
}
