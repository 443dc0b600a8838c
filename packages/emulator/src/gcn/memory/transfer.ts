/** Untyped loads, stores and atomics. They are the same in every memory space, but for finding the address. */
import { AtomicOperation, Half, MemoryEffect, OFF, type MemoryInfo } from "@wavesmith/isa";
import { highWord, lowestBit, lowWord, u64FromWords } from "@wavesmith/numerics";
import { EmulatorError } from "../../core/error.ts";
import { GpuBuffer } from "../../resources/memory.ts";
import { ROW, rowOf, undefinedValue, type WaveState } from "../state.ts";
import type { Execute } from "../step.ts";
import { atomicUpdate } from "./atomics.ts";
import { byRows, type LaneOffsets } from "./rows.ts";

export abstract class Locator {
  /** The buffer in which `locate` last found its bytes. */
  buffer = new GpuBuffer("", 0, 0);

  /** Reads what the lanes share, and checks that the address registers are defined. */
  abstract begin(wave: WaveState): void;

  /** Where in `buffer` the `size` bytes lie that are `offset` past a lane's address; -1 if out of bounds. */
  abstract locate(wave: WaveState, lane: number, offset: number, size: number): number;

  /** Describes the addresses if each is a lane's offset into one buffer that keeps no poison. It sets `buffer`. */
  locateWave(_wave: WaveState): LaneOffsets | undefined {
    return undefined;
  }

  protected map(wave: WaveState, address: number, size: number): number {
    this.buffer = wave.memory.access(address, size);
    return address - this.buffer.address;
  }
}

/** The VGPRs of one access; those that it lacks are `OFF`. */
export interface Transfer {
  readonly result: number;
  readonly data: number;
  /** What a compare-swap compares with, or the second operand of any other atomic. */
  readonly compare: number;
  /** Bytes to add to the address. */
  readonly offset: number;
}

export type LaneAction = (wave: WaveState, lane: number) => void;

/** Runs `action` on the active lanes, and adds the lane to any fault. */
export function forActiveLanes(wave: WaveState, action: LaneAction): void {
  let lane = 0;
  try {
    for (let half = 0; half < wave.halves; half++) {
      for (let rest = wave.exec(half); rest !== 0; rest &= rest - 1) {
        lane = 32 * half + lowestBit(rest);
        action(wave, lane);
      }
    }
  } catch (error) {
    throw error instanceof EmulatorError ? error.at({ lane }) : error;
  }
}

/** An instruction's accesses. Results are staged, since they may overwrite the address. */
export function untypedAccess(memory: MemoryInfo, locator: Locator, transfers: readonly Transfer[]): Execute {
  const dwords = Math.ceil(memory.bytes / 4);
  const actions = transfers.map((transfer, index) => {
    const staging = index * dwords * ROW;
    if (memory.effect === MemoryEffect.Load) return loadLane(memory, locator, transfer, staging);
    if (memory.effect === MemoryEffect.Store) return storeLane(memory, locator, transfer);
    return atomicLane(memory, locator, transfer, staging);
  });
  return byRows(memory, locator, transfers, (wave) => {
    if ((wave.exec(0) | wave.exec(1)) === 0) return;
    locator.begin(wave);
    for (const action of actions) forActiveLanes(wave, action);
    if (transfers[0].result !== OFF) commitStagedRows(wave, transfers[0].result, transfers.length * dwords);
  });
}

/** Moves the first staging rows to the active lanes of the VGPRs from `result` up. */
export function commitStagedRows(wave: WaveState, result: number, dwords: number): void {
  for (let word = 0; word < dwords; word++) {
    for (let half = 0; half < wave.halves; half++)
      wave.copyLanes(rowOf(result + word), word * ROW, half, wave.exec(half));
  }
}

/** `value` in one half of a word whose other half is that of `old`. */
export function mergeHalf(old: number, value: number, half: Half): number {
  if (half === Half.None) return value;
  return half === Half.Low ? (old & 0xffff0000) | (value & 0xffff) : (old & 0xffff) | (value << 16);
}

function readMemory(view: DataView, at: number, size: number): number {
  if (size === 4) return view.getInt32(at, true);
  return size === 2 ? view.getUint16(at, true) : view.getUint8(at);
}

function loadLane(
  memory: MemoryInfo,
  locator: Locator,
  { result, offset }: Transfer,
  staging: number,
): LaneAction {
  const { bytes, half } = memory;
  const size = Math.min(bytes, 4);
  const unusedBits = memory.signed ? 32 - 8 * size : 0;
  return (wave, lane) => {
    for (let word = 0; 4 * word < bytes; word++) {
      const at = locator.locate(wave, lane, offset + 4 * word, size);
      let value = at < 0 ? 0 : (readMemory(locator.buffer.view, at, size) << unusedBits) >> unusedBits;
      if (half !== Half.None) value = mergeHalf(wave.i32[rowOf(result) + lane], value, half);
      const poisoned = at >= 0 && wave.poisonIn(locator.buffer)?.[at] === 1;
      wave.setLane(staging + word * ROW + lane, value, poisoned);
    }
  };
}

function storeLane({ bytes, half }: MemoryInfo, locator: Locator, { data, offset }: Transfer): LaneAction {
  const size = Math.min(bytes, 4);
  return (wave, lane) => {
    for (let word = 0; 4 * word < bytes; word++) {
      const at = locator.locate(wave, lane, offset + 4 * word, size);
      if (at < 0) continue;
      const index = rowOf(data + word) + lane;
      const poisoned = wave.isPoisoned(index);
      const poison = wave.poisonIn(locator.buffer);
      if (poison) poison.fill(poisoned ? 1 : 0, at, at + size);
      else {
        wave.requireNoHelper(lane, locator.buffer);
        if (poisoned) throw undefinedValue(data + word, "stored data", lane);
      }
      writeMemory(
        wave,
        locator.buffer.view,
        at,
        size,
        half === Half.High ? wave.i32[index] >> 16 : wave.i32[index],
      );
    }
  };
}

function writeMemory(wave: WaveState, view: DataView, at: number, size: number, value: number): void {
  const old = readMemory(view, at, size);
  if (size === 4) view.setInt32(at, value, true);
  else if (size === 2) view.setUint16(at, value, true);
  else view.setUint8(at, value);
  if (readMemory(view, at, size) !== old) wave.memoryChanges++;
}

function atomicLane(memory: MemoryInfo, locator: Locator, transfer: Transfer, staging: number): LaneAction {
  const { bytes } = memory;
  const { on32, on64 } = atomicUpdate(memory.atomic!);
  const word = (wave: WaveState, code: number, index: number, lane: number): number => {
    if (code === OFF) return 0;
    if (wave.isPoisoned(rowOf(code + index) + lane)) throw undefinedValue(code + index, "stored data", lane);
    return wave.u32[rowOf(code + index) + lane];
  };
  const pair = (wave: WaveState, code: number, lane: number): bigint =>
    u64FromWords(word(wave, code, 0, lane), word(wave, code, 1, lane));

  return (wave, lane) => {
    const at = locator.locate(wave, lane, transfer.offset, bytes);
    const { view } = locator.buffer;
    for (let index = 0; 4 * index < bytes; index++) {
      wave.setLane(staging + index * ROW + lane, at < 0 ? 0 : view.getInt32(at + 4 * index, true), false);
    }
    if (at < 0) return;
    wave.requireNoHelper(lane, locator.buffer);
    if (at % bytes !== 0)
      throw new EmulatorError("bad-program", `an atomic's address is not a multiple of ${bytes}`);
    if (bytes === 4) {
      const value = on32(
        view.getUint32(at, true),
        word(wave, transfer.data, 0, lane),
        word(wave, transfer.compare, 0, lane),
      );
      writeMemory(wave, view, at, 4, value);
    } else {
      const value = on64(
        view.getBigUint64(at, true),
        pair(wave, transfer.data, lane),
        pair(wave, transfer.compare, lane),
      );
      writeMemory(wave, view, at, 4, lowWord(value));
      writeMemory(wave, view, at + 4, 4, highWord(value));
    }
  };
}

export function isCompareSwap({ atomic }: MemoryInfo): boolean {
  return atomic === AtomicOperation.Cmpxchg || atomic === AtomicOperation.Fcmpxchg;
}

/** The access of a buffer, image or flat instruction, where a compare-swap's comparand follows its data. */
export function vectorTransfer(memory: MemoryInfo, result = OFF, data = OFF): Transfer {
  return { result, data, compare: isCompareSwap(memory) ? data + memory.bytes / 4 : OFF, offset: 0 };
}
