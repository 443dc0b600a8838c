import {
  inlineConstantHigh,
  inlineConstantLow,
  isInlineConstant,
  EXEC_HI,
  FLAT_SCRATCH,
  LITERAL,
  NULL,
  OFF,
  OperandType,
  POPS_EXITING_WAVE_ID,
  SCC,
} from "@wavesmith/isa";
import { undefinedValue, type WaveState } from "./state.ts";
import { unsupported, type Site } from "./step.ts";

const FIRST_FLOAT_CONSTANT = 240;

/** An operand that is the same in every lane: an SGPR or a constant. One that is `OFF` reads as zero. */
export class ScalarSource {
  /** The register, or -1 for a constant. */
  private readonly code: number;
  private readonly low: number;
  private readonly high: number;

  constructor(site: Site, code: number, type = OperandType.B32) {
    const isRegister =
      code <= EXEC_HI || code >> 1 === FLAT_SCRATCH >> 1 || code === SCC || code === POPS_EXITING_WAVE_ID;
    this.code = isRegister && code !== NULL ? code : -1;
    [this.low, this.high] = isRegister || code === OFF ? [0, 0] : constantWords(site, code, type);
  }

  /** Dword 0 or 1, as a signed word. */
  read(wave: WaveState, word: number): number {
    if (this.code < 0) return word === 0 ? this.low : this.high;
    return this.code === SCC && word > 0 ? 0 : wave.scalars[this.code + word];
  }

  poison(wave: WaveState, word: number): number {
    return this.code < 0 || (this.code === SCC && word > 0) ? 0 : wave.scalarPoison[this.code + word];
  }

  /** The low dword, unsigned, where it decides `purpose`. */
  defined(wave: WaveState, purpose: string): number {
    if (this.poison(wave, 0) !== 0) throw undefinedValue(this.code, purpose, undefined);
    return this.read(wave, 0) >>> 0;
  }
}

export function isWide(type: OperandType): boolean {
  return (
    type === OperandType.B64 ||
    type === OperandType.U64 ||
    type === OperandType.I64 ||
    type === OperandType.F64
  );
}

function constantWords(site: Site, code: number, type: OperandType): [number, number] {
  if (code === LITERAL) {
    const literal = site.instruction.literal | 0;
    if (type === OperandType.F64) return [0, literal];
    return [literal, type === OperandType.I64 ? literal >> 31 : 0];
  }
  if (!isInlineConstant(code)) throw unsupported(site, `the special operand ${code}`);
  const isHalf = code >= FIRST_FLOAT_CONSTANT && (type === OperandType.F16 || type === OperandType.F16x2);
  const width = isWide(type) || type === OperandType.Mask ? 64 : isHalf ? 16 : 32;
  return [inlineConstantLow(code, width) | 0, inlineConstantHigh(code) | 0];
}
