/** Loads and stores of whole dwords, a register at a time. Anything out of the ordinary is left to `laneByLane`. */
import { Half, MemoryEffect, type MemoryInfo } from "@wavesmith/isa";
import { ROW, rowOf, type WaveState } from "../state.ts";
import type { Execute } from "../step.ts";
import type { Locator, Transfer } from "./transfer.ts";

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
  // Each lane's address in dwords. It is a copy, since a load may overwrite its address.
  const places = new Int32Array(ROW);
  return (wave) => {
    const isOrdinary =
      wave.isFull && (isLoad || mayStore(wave, parts)) && locator.locateWave(wave, reach, places);
    if (!isOrdinary) laneByLane(wave);
    else if (isLoad) load(wave, locator.buffer.words, places, parts);
    else store(wave, locator.buffer.words, places, parts);
  };
}

function mayStore({ helpers, poison, halves }: WaveState, parts: readonly Part[]): boolean {
  let doubtful = helpers[0] | helpers[halves - 1];
  for (const { row } of parts) doubtful |= poison[row >> 5] | poison[(row >> 5) + halves - 1];
  return doubtful === 0;
}

function load(
  { i32, poison, size }: WaveState,
  words: Int32Array,
  places: Int32Array,
  parts: readonly Part[],
): void {
  for (let index = 0; index < parts.length; index++) {
    const { row, offset } = parts[index];
    // Four at a time, which halves the cost: V8 checks each array anew on every round.
    for (let lane = 0; lane < size; lane += 4) {
      const to = row + lane;
      i32[to] = words[places[lane] + offset];
      i32[to + 1] = words[places[lane + 1] + offset];
      i32[to + 2] = words[places[lane + 2] + offset];
      i32[to + 3] = words[places[lane + 3] + offset];
    }
    poison[row >> 5] = poison[(row >> 5) + 1] = 0;
  }
}

function store(wave: WaveState, words: Int32Array, places: Int32Array, parts: readonly Part[]): void {
  const { i32, size } = wave;
  let changed = 0;
  for (let index = 0; index < parts.length; index++) {
    const { row, offset } = parts[index];
    for (let lane = 0; lane < size; lane++) {
      const at = places[lane] + offset;
      changed |= words[at] ^ i32[row + lane];
      words[at] = i32[row + lane];
    }
  }
  if (changed !== 0) wave.memoryChanges++;
}
