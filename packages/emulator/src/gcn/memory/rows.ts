/** Loads and stores of whole dwords, a register at a time. Anything out of the ordinary is left to `laneByLane`. */
import { Half, MemoryEffect, type MemoryInfo } from "@wavesmith/isa";
import { rowOf, type WaveState } from "../state.ts";
import type { Execute } from "../step.ts";
import type { Locator, Transfer } from "./transfer.ts";

/** Addresses that are `start` plus a word of `row`, in bytes from the start of a buffer. */
export interface LaneOffsets {
  readonly row: number;
  readonly start: number;
  /** The bytes from `start` that may be reached. */
  readonly room: number;
  /** What each offset must be a multiple of. */
  readonly alignment: number;
}

/** One register of an access, and how many dwords past a lane's address it lies. */
interface Part {
  readonly row: number;
  readonly offset: number;
}

export function byRows(
  memory: MemoryInfo,
  locator: Locator,
  transfers: readonly Transfer[],
  laneByLane: Execute,
): Execute {
  const isLoad = memory.effect === MemoryEffect.Load;
  const isPlain =
    (isLoad || memory.effect === MemoryEffect.Store) && memory.bytes >= 4 && memory.half === Half.None;
  if (!isPlain || transfers.some(({ offset }) => offset % 4 !== 0)) return laneByLane;
  const dwords = memory.bytes / 4;
  const parts = transfers.flatMap(({ result, data, offset }, index) =>
    Array.from({ length: dwords }, (_, word): Part => {
      return {
        row: rowOf(isLoad ? result + index * dwords + word : data + word),
        offset: (offset >> 2) + word,
      };
    }),
  );
  const reach = 4 * (Math.max(...parts.map(({ offset }) => offset)) + 1);
  return (wave) => {
    const offsets = wave.isFull && (isLoad || mayStore(wave, parts)) ? locator.locateWave(wave) : undefined;
    if (!offsets || !fit(wave, offsets, reach)) laneByLane(wave);
    else if (isLoad) load(wave, locator.buffer.words, offsets.row, offsets.start >> 2, parts);
    else store(wave, locator.buffer.words, offsets.row, offsets.start >> 2, parts);
  };
}

// The hot loops take four lanes a round, which halves their cost: V8 checks each array anew on every round.

function fit({ i32, size }: WaveState, { row, start, room, alignment }: LaneOffsets, reach: number): boolean {
  let bits = 0;
  for (let at = row; at < row + size; at += 4) bits |= i32[at] | i32[at + 1] | i32[at + 2] | i32[at + 3];
  if (bits < 0 || (bits & (alignment - 1)) !== 0 || (start & 3) !== 0) return false;
  // No offset is more than all of their bits together.
  if (bits + reach <= room) return true;
  for (let at = row; at < row + size; at++) if (i32[at] + reach > room) return false;
  return true;
}

function mayStore({ helpers, poison, halves }: WaveState, parts: readonly Part[]): boolean {
  let doubtful = helpers[0] | helpers[halves - 1];
  for (const { row } of parts) doubtful |= poison[row >> 5] | poison[(row >> 5) + halves - 1];
  return doubtful === 0;
}

function load(
  wave: WaveState,
  words: Int32Array,
  address: number,
  start: number,
  parts: readonly Part[],
): void {
  let overwritesAddress: Part | undefined;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    if (part.row === address) overwritesAddress = part;
    else loadRow(wave, words, address, part.row, start + part.offset);
  }
  if (overwritesAddress) loadRow(wave, words, address, address, start + overwritesAddress.offset);
}

function loadRow(
  { i32, poison, size }: WaveState,
  words: Int32Array,
  address: number,
  row: number,
  first: number,
): void {
  for (let lane = 0; lane < size; lane += 4) {
    const from = address + lane;
    const to = row + lane;
    i32[to] = words[first + (i32[from] >> 2)];
    i32[to + 1] = words[first + (i32[from + 1] >> 2)];
    i32[to + 2] = words[first + (i32[from + 2] >> 2)];
    i32[to + 3] = words[first + (i32[from + 3] >> 2)];
  }
  poison[row >> 5] = poison[(row >> 5) + 1] = 0;
}

function store(
  wave: WaveState,
  words: Int32Array,
  address: number,
  start: number,
  parts: readonly Part[],
): void {
  const { i32, size } = wave;
  let changed = 0;
  for (let index = 0; index < parts.length; index++) {
    const { row, offset } = parts[index];
    for (let lane = 0; lane < size; lane++) {
      const at = start + offset + (i32[address + lane] >> 2);
      changed |= words[at] ^ i32[row + lane];
      words[at] = i32[row + lane];
    }
  }
  if (changed !== 0) wave.memoryChanges++;
}
