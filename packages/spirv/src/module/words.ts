import { invalid, pastLimit, unsupported } from "../errors.ts";

export const HEADER_WORDS = 5;
const MAGIC = 0x07230203;
const NEWEST_MINOR_VERSION = 6;
const MAX_BYTES = 64 * 2 ** 20;

const decoder = new TextDecoder();

/** Whether the bytes start as a SPIR-V module does, in either byte order. */
export function isSpirv(bytes: Uint8Array): boolean {
  if (bytes.length < 4) return false;
  const first = bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24);
  return first === MAGIC || swapBytes(first) === MAGIC;
}

/** The module's words in this machine's byte order. They may share memory with the bytes. */
export function wordsOf(bytes: Uint8Array): Uint32Array {
  if (bytes.length > MAX_BYTES) throw pastLimit("the module's size", MAX_BYTES / 2 ** 20, "MiB");
  if (!isSpirv(bytes)) throw invalid("it does not start with the magic number");
  if (bytes.length % 4 !== 0) throw invalid("the module is truncated in the middle of a word");
  if (bytes.length < 4 * HEADER_WORDS) throw invalid("the module is truncated in its header");

  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  let words: Uint32Array = new Uint32Array(aligned.buffer, aligned.byteOffset, bytes.length / 4);
  if (words[0] !== MAGIC) words = words.map(swapBytes);

  const major = words[1] >>> 16;
  const minor = (words[1] >>> 8) & 0xff;
  if (major !== 1 || minor > NEWEST_MINOR_VERSION) throw unsupported(`SPIR-V ${major}.${minor}`);
  return words;
}

function swapBytes(word: number): number {
  return (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);
}

/** The word after the string that starts at `start`. */
export function stringEnd(words: Uint32Array, start: number, end: number): number {
  for (let at = start; at < end; at++) {
    if (words[at] >>> 24 === 0) return at + 1;
  }
  throw invalid(`the string at word ${start} has no end`);
}

export function stringAt(words: Uint32Array, start: number, end: number): string {
  const last = stringEnd(words, start, end) - 1;
  const size = 4 * (last - start) + Math.ceil((32 - Math.clz32(words[last])) / 8);
  return decoder.decode(new Uint8Array(words.buffer, words.byteOffset + 4 * start, size));
}
