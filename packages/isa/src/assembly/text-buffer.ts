/** ASCII text that grows at its end. Joining the many small parts of a listing as strings costs several times more. */
export class TextBuffer {
  /** Lower it to take text back. */
  length = 0;
  private bytes: Uint8Array;

  constructor(capacity = 128) {
    this.bytes = new Uint8Array(capacity);
  }

  add(text: string): void {
    const count = text.length;
    const bytes = this.withRoom(count);
    const end = this.length;
    for (let i = 0; i < count; i++) bytes[end + i] = text.charCodeAt(i);
    this.length = end + count;
  }

  /** Adds a copy of some earlier text. */
  repeat(start: number, count: number): void {
    const bytes = this.withRoom(count);
    const end = this.length;
    for (let i = 0; i < count; i++) bytes[end + i] = bytes[start + i];
    this.length = end + count;
  }

  toString(): string {
    return new TextDecoder().decode(this.bytes.subarray(0, this.length));
  }

  private withRoom(count: number): Uint8Array {
    if (this.length + count > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + count));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return this.bytes;
  }
}
