/** The GPU's address space. Addresses are numbers that hold the 48 bits which hardware translates. */
import { alignUp } from "@wavesmith/ir";
import { EmulatorError } from "../core/error.ts";

export const MEMORY_LIMIT = 2 ** 30;

const WINDOW = 2 ** 32;
const ALIGNMENT = 256;
/** Unmapped bytes between buffers in one window. */
const GAP = 1 << 16;
const LOWER_HALF_END = 2 ** 47;

/** A mapped range of addresses. */
export class GpuBuffer {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** Its whole dwords. */
  readonly words: Int32Array;

  constructor(name: string, address: number, size: number) {
    this.name = name;
    this.address = address;
    this.size = size;
    this.bytes = new Uint8Array(size);
    this.view = new DataView(this.bytes.buffer);
    this.words = new Int32Array(this.bytes.buffer, 0, size >> 2);
  }
}

/** The address in a 64-bit pointer. One whose top 16 bits are mixed gives an address that is never mapped. */
export function addressFromWords(low: number, high: number): number {
  return (high >> 16 === -1 ? high & 0xffff : high >>> 0) * WINDOW + (low >>> 0);
}

export class Memory {
  /** In address order. */
  private readonly buffers: GpuBuffer[] = [];
  private recent = new GpuBuffer("", 0, 0);
  private used = 0;

  /**
   * A buffer of zeros with unmapped memory on both sides. It starts just below a multiple of 4 GiB, so
   * address arithmetic that drops a carry faults. With `addressHigh`, all its addresses have that high word.
   */
  allocate(size: number, name = "buffer", addressHigh?: number): GpuBuffer {
    if (!Number.isInteger(size) || size < 0)
      throw new EmulatorError("limit", `${name} cannot be ${size} bytes`);
    if (this.used + size > MEMORY_LIMIT) {
      throw new EmulatorError(
        "limit",
        `${name} (${size} bytes) passes the limit of 1 GiB of emulated memory`,
      );
    }
    const address = addressHigh === undefined ? this.freeBoundary() : this.freeInWindow(addressHigh);
    const buffer = new GpuBuffer(name, address, size);
    this.buffers.splice(this.countUpTo(address), 0, buffer);
    this.used += size;
    return buffer;
  }

  free(buffer: GpuBuffer): void {
    const index = this.countUpTo(buffer.address) - 1;
    if (this.buffers[index] !== buffer) return;
    this.buffers.splice(index, 1);
    this.used -= buffer.size;
    this.recent = new GpuBuffer("", 0, 0);
  }

  /** The buffer that holds all `size` bytes at `address`, if one does. */
  find(address: number, size: number): GpuBuffer | undefined {
    const { recent } = this;
    if (address >= recent.address && address + size <= recent.address + recent.size) return recent;
    const buffer = this.lastUpTo(address);
    if (!buffer || address + size > buffer.address + buffer.size) return undefined;
    this.recent = buffer;
    return buffer;
  }

  /** Like `find`, but unmapped memory is a fault. */
  access(address: number, size: number): GpuBuffer {
    const buffer = this.find(address, size);
    if (buffer) return buffer;
    const below = this.lastUpTo(address);
    const isNear = below !== undefined && address - below.address < below.size + GAP;
    const hint = isNear
      ? `, at offset ${address - below.address} of ${below.name} (${below.size} bytes)`
      : "";
    const reason = `access to ${size} bytes of unmapped memory at 0x${address.toString(16)}${hint}`;
    throw new EmulatorError("unmapped-memory", reason);
  }

  private freeBoundary(): number {
    const last = this.lastUpTo(LOWER_HALF_END - 1);
    const end = last ? last.address + last.size + GAP : WINDOW + GAP;
    // When the boundaries run short, the remaining buffers are packed.
    if (end > LOWER_HALF_END / 2) return alignUp(end, ALIGNMENT);
    return alignUp(end, WINDOW) - ALIGNMENT;
  }

  private freeInWindow(addressHigh: number): number {
    const start = addressFromWords(0, addressHigh);
    const last = this.lastUpTo(start + WINDOW - 1);
    return alignUp(Math.max(start, last ? last.address + last.size : 0) + GAP, ALIGNMENT);
  }

  private lastUpTo(address: number): GpuBuffer | undefined {
    const count = this.countUpTo(address);
    return count === 0 ? undefined : this.buffers[count - 1];
  }

  /** How many buffers start at or below `address`. */
  private countUpTo(address: number): number {
    let low = 0;
    let high = this.buffers.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.buffers[middle].address <= address) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
