/**
 * A kernel applies an opcode's meaning to rows of lanes, whether they are active or not. Kernels are generated
 * from the opcode tables; this is what they are built on. A 64-bit value takes two rows in turn.
 */
import { RoundMode, type Half } from "@wavesmith/isa";
import {
  f16ToBits,
  f64HighWord,
  f64LowWord,
  floatClass,
  floatFromWords,
  highWord,
  lowWord,
  roundFloat,
  saturate,
} from "@wavesmith/numerics";
import { EmulatorError } from "../../core/error.ts";
import { ROW, type WaveState } from "../state.ts";
import { flush, roundInMode, type FloatMode } from "./float-mode.ts";

/** The staging rows, by use. Each source and result has two. */
export const SOURCE_ROWS = [0, 2 * ROW, 4 * ROW, 6 * ROW];
export const RESULT_ROW = 8 * ROW;
export const PARTNER_RESULT_ROW = 10 * ROW;
export const FLAG_ROW = 12 * ROW;
export const SPARE_ROW = 13 * ROW;

export interface KernelCall {
  readonly lanes: number;
  /** The operands, then scc if the kernel reads it. A lane mask is a row of zeros and ones. */
  readonly sources: readonly number[];
  readonly result: number;
  readonly clamp: boolean;
  /** What the output modifier multiplies by. */
  readonly scale: number;
  readonly neg: number;
}

/** Which parts of the sources can reach which parts of the result, for tracking poison. */
export enum Flow {
  Anywhere,
  /** Each bit depends on the same bit of the sources. */
  Bitwise,
  /** The low word depends only on the sources' low words. */
  Upwards,
  /** It joins parts of the first two sources, of which one is often left unwritten on purpose. */
  Merge,
  /** The last source chooses between the first two. */
  Select,
}

export interface Kernel {
  /** A carry or scc goes to `FLAG_ROW`. */
  readonly run: (wave: WaveState, call: KernelCall, mode: FloatMode) => void;
  readonly flow: Flow;
  /** The meaning of a bitwise scalar opcode, on one word. */
  readonly onWords?: (a: number, b: number) => number;
  /** Which source a select takes when its condition holds. */
  readonly whenTrue?: number;
  readonly readsScc?: true;
  readonly setsFlag?: true;
  /** It returns one of its sources, which before GFX9 it does not flush. */
  readonly isExtreme?: true;
  /** The half of the register that a 16-bit result goes to, where the opcode says. */
  readonly half?: Half;
}

// JavaScript leaves a NaN's bits open, so these store the ones that hardware makes.

export function storeF16(
  wave: WaveState,
  index: number,
  value: number,
  call: KernelCall,
  mode: FloatMode,
): void {
  const result = modify(roundInMode(value, 16, mode.round16And64), 16, mode.resultFloor16, call, mode);
  wave.i32[index] = Number.isNaN(result) ? 0x7e00 : f16ToBits(result);
}

/** A result of at least this magnitude needs nothing but rounding to nearest. NaN if none is so plain. */
export function leastPlainResult(call: KernelCall, mode: FloatMode): number {
  return mode.round32 === RoundMode.NearestEven && call.scale === 1 && !call.clamp ? mode.resultFloor32 : NaN;
}

export function storeF32(
  wave: WaveState,
  index: number,
  value: number,
  call: KernelCall,
  mode: FloatMode,
): void {
  const rounded =
    mode.round32 === RoundMode.NearestEven ? Math.fround(value) : roundInMode(value, 32, mode.round32);
  const result = modify(rounded, 32, mode.resultFloor32, call, mode);
  if (Number.isNaN(result)) wave.i32[index] = 0x7fc00000;
  else wave.f32[index] = result;
}

export function storeF64(
  wave: WaveState,
  index: number,
  value: number,
  call: KernelCall,
  mode: FloatMode,
): void {
  const result = modify(value, 64, mode.resultFloor64, call, mode);
  wave.i32[index] = Number.isNaN(result) ? 0 : f64LowWord(result);
  wave.i32[index + ROW] = Number.isNaN(result) ? 0x7ff80000 : f64HighWord(result);
}

export function store64(wave: WaveState, index: number, value: bigint): void {
  wave.i32[index] = lowWord(value);
  wave.i32[index + ROW] = highWord(value);
}

/** The output modifier works only where denormal results are flushed, outside IEEE mode; it drops a zero's sign. */
function modify(value: number, bits: number, floor: number, call: KernelCall, mode: FloatMode): number {
  let result = flush(value, floor);
  if (call.scale !== 1 && floor > 0 && !mode.ieee)
    result = flush(roundFloat(result * call.scale, bits), floor) + 0;
  return call.clamp && (mode.clampsNan || !Number.isNaN(result)) ? saturate(result) : result;
}

export function clampInteger<Integer extends number | bigint>(
  value: Integer,
  lowest: Integer,
  highest: Integer,
): Integer {
  if (value < lowest) return lowest;
  return value > highest ? highest : value;
}

const SIGNALLING_NAN = 1;
const QUIET_BITS = { 16: 1 << 9, 32: 1 << 22, 64: 1 << 19 };

/** `floatClass` of the float at `index` in the rows. */
export function classOfBits({ u32 }: WaveState, index: number, bits: 16 | 32 | 64): number {
  const top = u32[bits === 64 ? index + ROW : index];
  const value = floatFromWords(u32[index], top, bits);
  return Number.isNaN(value) && (top & QUIET_BITS[bits]) === 0 ? SIGNALLING_NAN : floatClass(value, bits);
}

export function requireNearestDoubles(mode: FloatMode): void {
  if (mode.round16And64 === RoundMode.NearestEven) return;
  throw new EmulatorError("unsupported", "the emulator rounds 64-bit float arithmetic only to nearest");
}
