/**
 * The hardware reaches buffers in whole words, so a driver rounds the size of each up to one. The bytes that this adds
 * may lie past the end of the emulated buffer, where they read as zero and cannot be written.
 */
import { alignUp } from "@wavesmith/ir";
import { texelFormats } from "@wavesmith/numerics";
import { TexelBufferView, type BufferView } from "../../resources/bindings.ts";
import type { GpuBuffer } from "../../resources/memory.ts";

const WORD_BYTES = 4;

export function inWholeWords({ buffer, offset, range }: BufferView): BufferView {
  return { buffer, offset, range: alignUp(range, WORD_BYTES) };
}

export function readWord({ bytes, size, view }: GpuBuffer, at: number): number {
  if (at + WORD_BYTES <= size) return view.getUint32(at, true);
  return bytes.subarray(at).reduceRight((word, byte) => (word << 8) | byte, 0);
}

export function writeWord({ bytes, size, view }: GpuBuffer, at: number, word: number): void {
  if (at + WORD_BYTES <= size) view.setUint32(at, word, true);
  else for (let byte = 0; at + byte < size; byte++) bytes[at + byte] = word >>> (8 * byte);
}

/** A storage buffer, as its resource and its RAT see it. */
export class WordView extends TexelBufferView {
  constructor(view: BufferView) {
    super(inWholeWords(view), texelFormats().get("R32_UINT")!);
  }

  override write(offset: number, words: ArrayLike<number>): void {
    writeWord(this.buffer, offset, words[0]);
  }
}
