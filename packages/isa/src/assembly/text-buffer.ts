/** The most that a write of a whole word can pass the end of the text by. */
const SLACK = 3;

/** Text that recurs, packed four characters to a word so that it is quick to add. */
export class Phrase {
  readonly length: number;
  readonly words: number[] = [];

  constructor(text: string) {
    this.length = text.length;
    for (let i = 0; i < text.length; i++) {
      if (i % 4 === 0) this.words.push(0);
      this.words[i >> 2] |= text.charCodeAt(i) << (8 * (i % 4));
    }
  }
}

/** ASCII text that grows at its end. Joining the many small parts of a listing as strings costs several times more. */
export class TextBuffer {
  /** Lower it to take text back. */
  length = 0;
  private capacity: number;
  private view: DataView;

  constructor(capacity = 128) {
    this.capacity = capacity;
    this.view = new DataView(new ArrayBuffer(capacity + SLACK));
  }

  add(text: string): void {
    const end = this.extend(text.length);
    const { view } = this;
    for (let i = 0; i < text.length; i++) view.setUint8(end + i, text.charCodeAt(i));
  }

  addPhrase({ length, words }: Phrase): void {
    const end = this.extend(length);
    const { view } = this;
    for (let i = 0; i < words.length; i++) view.setInt32(end + 4 * i, words[i], true);
  }

  /** Adds a copy of some earlier text. */
  repeat(start: number, count: number): void {
    const end = this.extend(count);
    const { view } = this;
    for (let i = 0; i < count; i += 4) view.setInt32(end + i, view.getInt32(start + i, true), true);
  }

  toString(): string {
    return new TextDecoder().decode(new Uint8Array(this.view.buffer, 0, this.length));
  }

  /** Makes the text longer, and returns where the new part starts. */
  private extend(count: number): number {
    const end = this.length;
    this.length = end + count;
    if (this.length > this.capacity) this.grow();
    return end;
  }

  private grow(): void {
    this.capacity = 2 * this.length;
    const larger = new Uint8Array(this.capacity + SLACK);
    larger.set(new Uint8Array(this.view.buffer));
    this.view = new DataView(larger.buffer);
  }
}
