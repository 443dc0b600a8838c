const SLOT_BITS = 12;
const LONGEST = 2;

/** Finds an earlier copy of an instruction. Waits, moves, interpolations and descriptor loads recur constantly. */
export class RecentInstructions {
  private readonly words: Uint32Array;
  /** By a hash of their words: where the latest instructions start, and their lengths, which are 0 in a free slot. */
  private readonly starts = new Int32Array(2 ** SLOT_BITS);
  private readonly lengths = new Uint8Array(2 ** SLOT_BITS);

  constructor(words: Uint32Array) {
    this.words = words;
  }

  add(index: number, length: number): void {
    if (length > LONGEST) return;
    const slot = this.slotOf(index, length);
    this.starts[slot] = index;
    this.lengths[slot] = length;
  }

  /** Where an instruction starts that is just the `length` words at `index`, or -1 if none is known. */
  find(index: number, length: number): number {
    const { words } = this;
    const last = length - 1;
    if (index + last >= words.length) return -1;
    const slot = this.slotOf(index, length);
    if (this.lengths[slot] !== length) return -1;
    const start = this.starts[slot];
    return words[start] === words[index] && words[start + last] === words[index + last] ? start : -1;
  }

  private slotOf(index: number, length: number): number {
    const second = length > 1 ? Math.imul(this.words[index + 1], 0x85ebca6b) : 0;
    return Math.imul(this.words[index] ^ second, 0x9e3779b1) >>> (32 - SLOT_BITS);
  }
}
