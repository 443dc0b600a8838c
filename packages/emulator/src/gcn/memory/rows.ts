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
    else if (isLoad) load(wave, locator.buffer.words, offsets, parts);
    else for (const part of parts) storeRow(wave, locator.buffer.words, offsets, part);
  };
}

function mayStore({ helpers, poison, halves }: WaveState, parts: readonly Part[]): boolean {
  let doubtful = helpers[0] | helpers[halves - 1];
  for (const { row } of parts) doubtful |= poison[row >> 5] | poison[(row >> 5) + halves - 1];
  return doubtful === 0;
}

function load(wave: WaveState, words: Int32Array, offsets: LaneOffsets, parts: readonly Part[]): void {
  let overwritesAddress: Part | undefined;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    if (part.row === offsets.row) overwritesAddress = part;
    else loadRow(wave, words, offsets, part);
  }
  if (overwritesAddress) loadRow(wave, words, offsets, overwritesAddress);
}

// The hot loops take eight lanes a round, which halves their cost: V8 checks each array anew on every round.

function fit({ i32, size }: WaveState, { row, start, room, alignment }: LaneOffsets, reach: number): boolean {
  let bits = 0;
  for (let at = row; at < row + size; at += 8) {
    bits |= i32[at] | i32[at + 1] | i32[at + 2] | i32[at + 3];
    bits |= i32[at + 4] | i32[at + 5] | i32[at + 6] | i32[at + 7];
  }
  if (bits < 0 || (bits & (alignment - 1)) !== 0 || (start & 3) !== 0) return false;
  // No offset is more than all of their bits together.
  if (bits + reach <= room) return true;
  for (let at = row; at < row + size; at++) if (i32[at] + reach > room) return false;
  return true;
}

function loadRow(
  { i32, poison, size }: WaveState,
  words: Int32Array,
  offsets: LaneOffsets,
  part: Part,
): void {
  const first = (offsets.start >> 2) + part.offset;
  const address = offsets.row;
  const { row } = part;
  for (let lane = 0; lane < size; lane += 8) {
    const from = address + lane;
    const to = row + lane;
    i32[to] = words[first + (i32[from] >> 2)];
    i32[to + 1] = words[first + (i32[from + 1] >> 2)];
    i32[to + 2] = words[first + (i32[from + 2] >> 2)];
    i32[to + 3] = words[first + (i32[from + 3] >> 2)];
    i32[to + 4] = words[first + (i32[from + 4] >> 2)];
    i32[to + 5] = words[first + (i32[from + 5] >> 2)];
    i32[to + 6] = words[first + (i32[from + 6] >> 2)];
    i32[to + 7] = words[first + (i32[from + 7] >> 2)];
  }
  poison[row >> 5] = poison[(row >> 5) + 1] = 0;
}

function storeRow(wave: WaveState, words: Int32Array, offsets: LaneOffsets, part: Part): void {
  const { i32, size } = wave;
  const first = (offsets.start >> 2) + part.offset;
  const address = offsets.row;
  const { row } = part;
  let changed = 0;
  for (let lane = 0; lane < size; lane++) {
    const at = first + (i32[address + lane] >> 2);
    const word = i32[row + lane];
    changed |= words[at] ^ word;
    words[at] = word;
  }
  if (changed !== 0) wave.memoryChanges++;
}
