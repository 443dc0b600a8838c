import type { WaveState } from "../state.ts";

/** A descriptor in SGPRs. It is read at every access, and decoded again whenever its words have changed. */
export class DescriptorOperand<Decoded> {
  private readonly first: number;
  private readonly words: Uint32Array;
  private readonly decode: (words: Uint32Array, wave: WaveState) => Decoded;
  private decoded: Decoded | undefined = undefined;

  constructor(first: number, dwords: number, decode: (words: Uint32Array, wave: WaveState) => Decoded) {
    this.first = first;
    this.words = new Uint32Array(dwords);
    this.decode = decode;
  }

  read(wave: WaveState): Decoded {
    for (let index = 0; index < this.words.length; index++) {
      const word = wave.definedScalar(this.first + index, "a descriptor");
      if (word !== this.words[index]) this.decoded = undefined;
      this.words[index] = word;
    }
    this.decoded ??= this.decode(this.words, wave);
    return this.decoded;
  }
}
