/** Contents that depend on a seed and a name alone, so that two shaders with one interface see the same. */
import { DataType, type Type } from "@wavesmith/ir";
import { writeCell } from "../cells.ts";
import { wordsFromNumber } from "../locations.ts";
import { scalarsOf } from "../storage.ts";

/** The elements of a runtime-sized array. Longer arrays are zero past this many. */
export const SEEDED_LENGTH = 256;

export class SeededValues {
  private readonly state: number;

  constructor(seed: number, name: string) {
    this.state = [...name].reduce((hash, letter) => mix(hash + letter.charCodeAt(0)), mix(seed));
  }

  /** An integer below `bound`. */
  below(bound: number, index: number): number {
    return mix(this.state + mix(index)) % bound;
  }

  /** Integers are small enough to index and to count loops; floats are exact at 16 bits. */
  number(type: DataType, index: number): number {
    return type === DataType.float ? (this.below(65, index) - 32) / 8 : this.below(16, index);
  }

  fillWords(view: DataView): void {
    for (let at = 0; at + 4 <= view.byteLength; at += 4)
      view.setUint32(at, this.number(DataType.uint, at), true);
  }

  /** A 64-bit unsigned integer is made to serve as an address. */
  fill(view: DataView, type: Type): void {
    for (const {
      offset,
      type: { base, bits },
    } of scalarsOf(type, SEEDED_LENGTH)) {
      const dataType = base === "bool" ? DataType.uint : DataType[base];
      const scale = base === "uint" && bits === 64 ? 2 ** 32 + 2 ** 16 : 1;
      writeCell(
        { view, at: offset },
        bits,
        ...wordsFromNumber(scale * this.number(dataType, offset), dataType, bits),
      );
    }
  }
}

/** Multiplying by odd constants and folding the high half down spreads each bit over the word. */
function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16) ^ 0x5bd1e995, 0x2c1b3c6d);
  const second = Math.imul(first ^ (first >>> 15), 0x297a2d39);
  return (second ^ (second >>> 15)) >>> 0;
}
