/** The SPIR-V assembler numbers ids afresh, so a message about its module names ids that the author never wrote. */
import { CompileError } from "@wavesmith/compiler";

interface WrittenId {
  readonly name: string;
  /** Of its definition, or else of its first use. */
  offset: number;
}

const READER_MESSAGE = /^invalid SPIR-V| at word \d+\)$/;
const NUMBERED_ID = /%(\d+)/g;
/** A string, a comment, a definition with any result type, or a use. */
const TOKEN = /"(?:\\[^]|[^"\\])*"|;.*|(%\w+)\s*=\s*(?:Op(?!Type|Label)\w+[ \t]+(%\w+))?|(%\w+)/g;

/** Unless the error has a line already, it gets that of the last id that it names. */
export function withWrittenIds(error: CompileError, file: string, text: string): CompileError {
  if (!READER_MESSAGE.test(error.message) || !/^[ \t]*OpMemoryModel\b/m.test(text)) return error;
  const ids = writtenIds(text);
  let last: WrittenId | undefined;
  const message = error.message.replace(NUMBERED_ID, (numbered, number) => {
    last = ids[Number(number) - 1];
    return last?.name ?? numbered;
  });
  if (!last || error.position?.line) return new CompileError(error.kind, message, error.position);
  const lines = text.slice(0, last.offset).split("\n");
  return new CompileError(error.kind, message, {
    file,
    line: lines.length,
    column: lines.at(-1)!.length + 1,
  });
}

/** In the order of the numbers that they get, which is that of their first words in the module. */
function writtenIds(text: string): WrittenId[] {
  const ids = new Map<string, WrittenId>();
  const meet = (name: string, offset: number): WrittenId =>
    ids.get(name) ?? ids.set(name, { name, offset }).get(name)!;
  for (const { 0: token, 1: defined, 2: type, 3: used, index } of text.matchAll(TOKEN)) {
    if (type) meet(type, index + token.length - type.length);
    if (defined) meet(defined, index).offset = index;
    if (used) meet(used, index);
  }
  return [...ids.values()];
}
