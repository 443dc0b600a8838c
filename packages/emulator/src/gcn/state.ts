/**
 * A wave's registers. Each carries poison where its value stems from a register that was never written:
 * an SGPR for each bit, a VGPR for each lane. Poison is a fault only when it decides something.
 */
import { EXEC, FLAT_SCRATCH, isVgpr, M0, NULL, SCC, VCC, VGPR0 } from "@wavesmith/isa";
import { lowestBit } from "@wavesmith/numerics";
import { EmulatorError } from "../core/error.ts";
import { WaveStatus } from "../core/scheduler.ts";
import { GpuBuffer, type Memory } from "../resources/memory.ts";
import { FloatMode } from "./alu/float-mode.ts";
import type { Settings } from "./driver/settings.ts";
import { Port } from "./port.ts";
import { Waits } from "./waits.ts";

/** Vector registers are rows of this many words in one array. A row is named by the index of its first word. */
export const ROW = 64;
/** Rows in front of the VGPRs, in which an instruction stages its sources and results. */
export const STAGING_ROWS = 16;
/** What unwritten registers and LDS hold. */
export const GARBAGE = 0xbaadf00d;

export function rowOf(code: number): number {
  return (code - VGPR0 + STAGING_ROWS) * ROW;
}

export function registerName(code: number): string {
  if (isVgpr(code)) return `v${code - VGPR0}`;
  const pairs = { vcc: VCC, exec: EXEC, flat_scratch: FLAT_SCRATCH };
  for (const [name, low] of Object.entries(pairs)) {
    if (code >> 1 === low >> 1) return `${name}_${code === low ? "lo" : "hi"}`;
  }
  if (code === M0) return "m0";
  return code === SCC ? "scc" : `s${code}`;
}

/** Scratch or the attribute ring: memory in which registers keep their poison, by byte. */
export interface TrackedMemory {
  readonly buffer: GpuBuffer;
  readonly poison: Uint8Array;
}

const NO_PORT = new Port();
const NO_LDS = new GpuBuffer("LDS", 0, 0);

export class WaveState {
  status = WaveStatus.Running;
  /** The dword index of the next instruction. */
  pc = 0;
  clock = 0;
  /** How many of the wave's stores have changed memory. */
  memoryChanges = 0;
  scratch: TrackedMemory | undefined = undefined;
  attributeRing: TrackedMemory | undefined = undefined;
  port = NO_PORT;
  /** Approximate instructions err away from zero if this is 1, and towards it if -1. */
  skew = 0;
  /** `HW_REG_POPS_PACKER`. */
  packer = 0;
  /** The lanes that have no pixel of their own to shade, in two halves. */
  readonly helpers = new Int32Array(2);
  readonly size: number;
  /** Dwords in a lane mask. */
  readonly halves: number;
  readonly memory: Memory;
  readonly code: GpuBuffer;
  lds = NO_LDS;
  readonly mode: FloatMode;
  readonly waits: Waits;
  /** By register code; `SCC` is among them. */
  readonly scalars = new Int32Array(VGPR0);
  readonly scalarPoison = new Int32Array(VGPR0);
  readonly u32: Uint32Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  /** One bit for each word of the rows: the mask of `row`'s half `h` is at `(row >> 5) + h`. */
  readonly poison: Int32Array;
  /** The poisoned bits of SGPRs that were spilled to a lane, by the lane's index in the rows. */
  readonly spilledPoison = new Map<number, number>();
  private readonly initialMode: number;

  constructor(settings: Settings, memory: Memory, code: GpuBuffer) {
    this.size = settings.waveSize;
    this.halves = settings.waveSize / 32;
    this.memory = memory;
    this.code = code;
    this.initialMode = settings.mode;
    this.mode = new FloatMode(settings.mode);
    this.waits = new Waits(settings);
    this.u32 = new Uint32Array((STAGING_ROWS + settings.vgprs + settings.sharedVgprs) * ROW);
    this.i32 = new Int32Array(this.u32.buffer);
    this.f32 = new Float32Array(this.u32.buffer);
    this.poison = new Int32Array(this.u32.length / 32);
  }

  /** Makes it a wave that has not run, with every register unwritten. */
  reset(): void {
    this.pc = this.clock = this.memoryChanges = this.packer = 0;
    this.mode.set(this.initialMode);
    this.waits.retireAll();
    this.scalars.fill(GARBAGE);
    this.scalars[SCC] = 1;
    this.scalarPoison.fill(-1);
    this.u32.fill(GARBAGE);
    this.poison.fill(-1);
    if (this.spilledPoison.size > 0) this.spilledPoison.clear();
    if (this.scratch) {
      this.scratch.buffer.words.fill(GARBAGE);
      this.scratch.poison.fill(0);
    }
  }

  /** Activates the first `count` lanes. */
  activateLanes(count: number): void {
    for (let half = 0; half < 2; half++) this.setScalar(EXEC, half, firstLanes(count, half), 0);
  }

  /** Where `buffer` keeps its poison, if it does. */
  poisonIn(buffer: GpuBuffer): Uint8Array | undefined {
    if (buffer === this.scratch?.buffer) return this.scratch.poison;
    return buffer === this.attributeRing?.buffer ? this.attributeRing.poison : undefined;
  }

  /** Checks that a lane may write memory that others see. */
  requireNoHelper(lane: number, buffer: GpuBuffer): void {
    if (((this.helpers[lane >> 5] >>> lane) & 1) === 0) return;
    throw new EmulatorError("helper-write", `a helper lane writes ${buffer.name}`, { lane });
  }

  /** The active lanes among the 32 of one half. */
  exec(half: number): number {
    return half < this.halves ? this.scalars[EXEC + half] : 0;
  }

  /** Whether every lane is active. */
  get isFull(): boolean {
    return (this.exec(0) & this.exec(this.halves - 1)) === -1;
  }

  isActive(lane: number): boolean {
    return ((this.scalars[EXEC + (lane >> 5)] >>> lane) & 1) !== 0;
  }

  /** Writes dword `word` of the scalar register that starts at `code`. */
  setScalar(code: number, word: number, value: number, poison: number): void {
    if (code === NULL) return;
    const target = code + word;
    if (poison !== 0 && target >= EXEC && target < EXEC + this.halves) {
      const lane = 32 * (target - EXEC) + lowestBit(poison);
      throw new EmulatorError("undefined-value", "exec depends on a register that was never written", {
        lane,
      });
    }
    this.scalars[target] = value;
    this.scalarPoison[target] = poison;
  }

  /** An SGPR that decides `purpose`, as an unsigned word. */
  definedScalar(code: number, purpose: string): number {
    if (this.scalarPoison[code] !== 0) throw undefinedValue(code, purpose, undefined);
    return this.scalars[code] >>> 0;
  }

  /** Checks the active lanes of `dwords` VGPRs that decide `purpose`. */
  requireDefined(code: number, dwords: number, purpose: string): void {
    for (let register = code; register < code + dwords; register++) {
      for (let half = 0; half < this.halves; half++) {
        const lanes = this.poison[(rowOf(register) >> 5) + half] & this.exec(half);
        if (lanes !== 0) throw undefinedValue(register, purpose, 32 * half + lowestBit(lanes));
      }
    }
  }

  /** Whether the word at `index` in the rows is poisoned. */
  isPoisoned(index: number): boolean {
    return ((this.poison[index >> 5] >>> index) & 1) !== 0;
  }

  /** Writes the word at `index` in the rows. */
  setLane(index: number, value: number, poisoned: boolean): void {
    this.i32[index] = value;
    if (poisoned) this.poison[index >> 5] |= 1 << index;
    else this.poison[index >> 5] &= ~(1 << index);
  }

  /** Clears the poison of a row's first `count` lanes, and poisons the rest. */
  defineLanes(row: number, count: number): void {
    this.poison[row >> 5] = ~firstLanes(count, 0);
    this.poison[(row >> 5) + 1] = ~firstLanes(count, 1);
  }

  /** Copies the lanes of one half of a row that `lanes` selects, with their poison. */
  copyLanes(target: number, source: number, half: number, lanes: number): void {
    const { i32, poison } = this;
    const to = target + 32 * half;
    const from = source + 32 * half;
    if (lanes === -1) {
      for (let lane = 0; lane < 32; lane++) i32[to + lane] = i32[from + lane];
    } else {
      for (let rest = lanes; rest !== 0; rest &= rest - 1) {
        const lane = lowestBit(rest);
        i32[to + lane] = i32[from + lane];
      }
    }
    poison[to >> 5] = (poison[to >> 5] & ~lanes) | (poison[from >> 5] & lanes);
  }
}

/** One half of the mask of the first `count` lanes. */
function firstLanes(count: number, half: number): number {
  return (2 ** Math.min(Math.max(count - 32 * half, 0), 32) - 1) | 0;
}

export function undefinedValue(code: number, purpose: string, lane: number | undefined): EmulatorError {
  const reason = `${registerName(code)} decides ${purpose}, but stems from a register that was never written`;
  return new EmulatorError("undefined-value", reason, { lane });
}
