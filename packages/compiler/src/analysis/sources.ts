/** Finds the text of the files that a shader's instructions came from. */
import { isSpirv, listEmbeddedSources } from "@wavesmith/spirv";
import type { ShaderInput } from "../compile.ts";
import { lineDirectiveBias } from "../glsl/version.ts";
import type { SourceText } from "./types.ts";

export interface SourceOptions {
  /** The input's name, which a module's unnamed source also gets. */
  readonly file?: string;
  /** Texts that the caller has, such as the GLSL that the module was made from. They win over the module's own. */
  readonly sources?: readonly SourceText[];
  /** Asked for a file whose text is neither in `sources` nor in the module. */
  readonly readSource?: (file: string) => string | undefined;
}

const LINE_DIRECTIVE = /^[ \t]*#[ \t]*line[ \t]+(\d+)(?:[ \t]+"([^"]*)")?/;
/** A directive may name any line, and the lines before it take room. */
const MAX_LINE = 1_000_000;

export function findSources(
  input: ShaderInput,
  files: Iterable<string>,
  options: SourceOptions,
): SourceText[] {
  const given = new Map(options.sources?.map(({ file, text }) => [file, text]));
  const wanted = new Set(files);
  const embedded = [...wanted].every((file) => given.has(file))
    ? []
    : embeddedTexts(input, options.file ?? "");
  const known = new Map([...given, ...embedded, ...given]);
  const [main] = known.keys();
  const ordered = new Set([
    ...[...known.keys()].filter((file) => file === main || wanted.has(file)),
    ...wanted,
  ]);
  return [...ordered].flatMap((file) => {
    const text = known.get(file) ?? options.readSource?.(file);
    return text === undefined ? [] : [{ file, text: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") }];
  });
}

function embeddedTexts(input: ShaderInput, unnamed: string): [file: string, text: string][] {
  if (!ArrayBuffer.isView(input)) return [];
  const bytes = new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  const files = new Map<string, string[]>();
  for (const { file, text } of isSpirv(bytes) ? listEmbeddedSources(bytes) : []) {
    if (text !== "") placeLines(text, file || unnamed, files);
  }
  return [...files].map(([file, lines]) => [file, lines.join("\n")]);
}

/** Undoes `#line`, by which producers put a preamble, or the files that it includes, into a source. */
function placeLines(text: string, firstFile: string, files: Map<string, string[]>): void {
  const bias = lineDirectiveBias(text);
  let file = firstFile;
  let index = 0;
  let hasPreamble = text.startsWith("// OpModuleProcessed");
  for (const line of text.split(/\r\n?|\n/)) {
    const directive = LINE_DIRECTIVE.exec(line);
    if (directive) {
      index = Number(directive[1]) - 1 + (hasPreamble ? 0 : bias);
      file = directive[2] ?? file;
      hasPreamble = false;
    } else if (!hasPreamble && index < MAX_LINE) {
      const lines = files.get(file) ?? [];
      files.set(file, lines);
      lines[index++] = line;
    }
  }
}
