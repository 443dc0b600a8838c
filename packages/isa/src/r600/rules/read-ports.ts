/**
 * A group reads its sources over three cycles, and each cycle reads one GPR for each channel. An instruction's bank
 * swizzle says which cycle reads which of its sources. The solver works on plain numbers and allocates nothing, so
 * a scheduler can try groups before they have instructions or even registers.
 */
import { Slot, TRANS_READ_CYCLES, VECTOR_READ_CYCLES } from "../../generated/r600-vocabulary.ts";
import type { Chip } from "../chip.ts";

/** No source, or one that needs no port: a parameter, an LDS queue. */
export const NO_READ = -1;
/** PV or PS. */
export const PREVIOUS_READ = -2;
/** A literal or an inline constant. */
export const IMMEDIATE_READ = -3;
export const ANY_SWIZZLE = -1;

const FIRST_CONSTANT_READ = -4;
const SLOTS = 5;
const SOURCES = 3;
const CHANNELS = 4;
const CYCLES = 3;
const MOST_TRANS_CONSTANTS = 2;

/** `register` is any number that tells one register from another. */
export function gprRead(register: number, channel: number): number {
  return register * CHANNELS + channel;
}

/** `constant` is any number that tells one vector of the constant cache from another. */
export function constantRead(constant: number, channel: number): number {
  return FIRST_CONSTANT_READ - (constant * CHANNELS + channel);
}

export class BankSwizzleSolver {
  /** By slot, after `solve` has succeeded. */
  readonly swizzles = new Uint8Array(SLOTS);
  private readonly chip: Chip;
  private readonly reads = new Int32Array(SLOTS * SOURCES).fill(NO_READ);
  private readonly fixed = new Int8Array(SLOTS).fill(ANY_SWIZZLE);
  /** By cycle and channel: what is read, and by how many sources. */
  private readonly ports = new Int32Array(CYCLES * CHANNELS);
  private readonly readers = new Uint8Array(CYCLES * CHANNELS);
  private readonly constants = new Int32Array(SLOTS * SOURCES);
  private transConstants = 0;

  constructor(chip: Chip) {
    this.chip = chip;
  }

  clear(): void {
    for (let slot = 0; slot < SLOTS; slot++) this.remove(slot);
  }

  /** Says what a slot's sources read, and the swizzle that it must have, if any. */
  set(slot: Slot, first: number, second = NO_READ, third = NO_READ, swizzle = ANY_SWIZZLE): void {
    const sharesFirst = slot !== Slot.Trans && second === first;
    this.reads[slot * SOURCES] = first;
    this.reads[slot * SOURCES + 1] = sharesFirst ? NO_READ : second;
    this.reads[slot * SOURCES + 2] = third;
    this.fixed[slot] = swizzle;
  }

  remove(slot: Slot): void {
    this.set(slot, NO_READ);
  }

  /** Whether the group can read its sources. Of several solutions, it finds the same one every time. */
  solve(): boolean {
    if (!this.constantsFit() || !this.transConstantsFit()) return false;
    for (let port = 0; port < CYCLES * CHANNELS; port++) this.readers[port] = 0;
    return this.place(Slot.Trans);
  }

  /** Whether the constant cache has ports enough. */
  constantsFit(): boolean {
    const { reads, constants, chip } = this;
    let count = 0;
    for (let index = 0; index < reads.length; index++) {
      if (reads[index] > FIRST_CONSTANT_READ) continue;
      const port = (FIRST_CONSTANT_READ - reads[index]) & -chip.constantReadWidth;
      let known = 0;
      while (known < count && constants[known] !== port) known++;
      if (known === count) constants[count++] = port;
    }
    return count <= chip.constantReads;
  }

  /** Slot t takes its constants, of any kind, in its first cycles. */
  transConstantsFit(): boolean {
    this.transConstants = 0;
    for (let source = 0; source < SOURCES; source++) {
      if (this.reads[Slot.Trans * SOURCES + source] <= IMMEDIATE_READ) this.transConstants++;
    }
    return this.transConstants <= MOST_TRANS_CONSTANTS;
  }

  /** Backtracks from `slot` down to x. Slot t goes first because it has the fewest choices. */
  private place(slot: number): boolean {
    if (slot < 0) return true;
    const choices = slot === Slot.Trans ? TRANS_READ_CYCLES : VECTOR_READ_CYCLES;
    const fixed = this.fixed[slot];
    const end = fixed === ANY_SWIZZLE ? choices.length : Math.min(fixed + 1, choices.length);
    let tried = 0;
    for (let swizzle = Math.max(fixed, 0); swizzle < end; swizzle++) {
      const cycles = choices[swizzle];
      if (!this.fits(slot, cycles)) continue;
      // Swizzles that differ only in sources that read no GPR lead to the same search.
      const pattern = 1 << this.patternOf(slot, cycles);
      if (tried & pattern) continue;
      tried |= pattern;
      this.reserve(slot, cycles, 1);
      this.swizzles[slot] = swizzle;
      if (this.place(slot - 1)) return true;
      this.reserve(slot, cycles, -1);
    }
    return false;
  }

  private fits(slot: Slot, cycles: readonly number[]): boolean {
    const { reads, ports, readers } = this;
    const firstCycle = slot === Slot.Trans ? this.transConstants : 0;
    for (let source = 0; source < SOURCES; source++) {
      const read = reads[slot * SOURCES + source];
      if (read === PREVIOUS_READ && cycles[source] < firstCycle) return false;
      if (read < 0) continue;
      const port = portOf(read, cycles[source]);
      if (cycles[source] < firstCycle || (readers[port] > 0 && ports[port] !== read)) return false;
      // Slot t reads two of its own sources in one cycle.
      for (let earlier = 0; earlier < source; earlier++) {
        const other = reads[slot * SOURCES + earlier];
        if (other >= 0 && other !== read && portOf(other, cycles[earlier]) === port) return false;
      }
    }
    return true;
  }

  /** The cycles of the GPR reads, as a number below 27. */
  private patternOf(slot: Slot, cycles: readonly number[]): number {
    let pattern = 0;
    for (let source = 0; source < SOURCES; source++) {
      if (this.reads[slot * SOURCES + source] >= 0) pattern = pattern * CYCLES + cycles[source];
    }
    return pattern;
  }

  private reserve(slot: Slot, cycles: readonly number[], change: 1 | -1): void {
    for (let source = 0; source < SOURCES; source++) {
      const read = this.reads[slot * SOURCES + source];
      if (read < 0) continue;
      const port = portOf(read, cycles[source]);
      this.ports[port] = read;
      this.readers[port] += change;
    }
  }
}

function portOf(read: number, cycle: number): number {
  return cycle * CHANNELS + (read & (CHANNELS - 1));
}
