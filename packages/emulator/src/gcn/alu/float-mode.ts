/** The wave's MODE register, and what it does to floats on their way into and out of an operation. */
import { DenormalMode, RoundMode } from "@wavesmith/isa";
import { floatFromWords, floatLowWord, roundFloat, SMALLEST_NORMAL } from "@wavesmith/numerics";

export class FloatMode {
  /** MODE's low bits: two each for the four fields of `COMPUTE_PGM_RSRC1`, then `dx10Clamp` and `ieeeMode`. */
  bits = 0;
  round32 = RoundMode.NearestEven;
  round16And64 = RoundMode.NearestEven;
  // A source or result of smaller magnitude than its floor becomes zero.
  sourceFloor16 = 0;
  sourceFloor32 = 0;
  sourceFloor64 = 0;
  resultFloor16 = 0;
  resultFloor32 = 0;
  resultFloor64 = 0;
  clampsNan = false;
  ieee = false;

  constructor(bits: number) {
    this.set(bits);
  }

  set(bits: number): void {
    const denormal32 = (bits >> 4) & 3;
    const denormal16And64 = (bits >> 6) & 3;
    this.bits = bits;
    this.round32 = bits & 3;
    this.round16And64 = (bits >> 2) & 3;
    this.sourceFloor16 = sourceFloor(denormal16And64, 16);
    this.sourceFloor32 = sourceFloor(denormal32, 32);
    this.sourceFloor64 = sourceFloor(denormal16And64, 64);
    this.resultFloor16 = resultFloor(denormal16And64, 16);
    this.resultFloor32 = resultFloor(denormal32, 32);
    this.resultFloor64 = resultFloor(denormal16And64, 64);
    this.clampsNan = (bits & 0x100) !== 0;
    this.ieee = (bits & 0x200) !== 0;
  }
}

function sourceFloor(mode: DenormalMode, bits: 16 | 32 | 64): number {
  return mode === DenormalMode.Keep || mode === DenormalMode.FlushResults ? 0 : SMALLEST_NORMAL[bits];
}

function resultFloor(mode: DenormalMode, bits: 16 | 32 | 64): number {
  return mode === DenormalMode.Keep || mode === DenormalMode.FlushSources ? 0 : SMALLEST_NORMAL[bits];
}

export function flush(value: number, floor: number): number {
  return Math.abs(value) < floor ? value * 0 : value;
}

/** Rounds to a float of 16 or 32 bits. */
export function roundInMode(value: number, bits: number, mode: RoundMode): number {
  const nearest = roundFloat(value, bits);
  if (mode === RoundMode.NearestEven || nearest === value || Number.isNaN(value)) return nearest;
  const wantsLarger = mode === (value > 0 ? RoundMode.Up : RoundMode.Down);
  if (wantsLarger === Math.abs(nearest) > Math.abs(value)) return nearest;
  return floatFromWords(floatLowWord(nearest, bits) + (wantsLarger ? 1 : -1), 0, bits);
}
