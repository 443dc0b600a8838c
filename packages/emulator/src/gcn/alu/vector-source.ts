/** Turns an operand of a vector instruction, with its modifiers, into a row that a kernel can read. */
import { Encoding, Half, isVgpr, OperandType, SdwaSelect } from "@wavesmith/isa";
import { f16FromBits, f32ToBits } from "@wavesmith/numerics";
import { mergeHalf } from "../memory/transfer.ts";
import { ScalarSource } from "../scalar-source.ts";
import { ROW, rowOf, type WaveState } from "../state.ts";
import { dwordsOf, type Execute, type Site } from "../step.ts";
import type { Dpp } from "./dpp.ts";
import { SOURCE_ROWS } from "./kernel.ts";

export function isNarrow(type: OperandType): boolean {
  return (
    type === OperandType.B16 ||
    type === OperandType.U16 ||
    type === OperandType.I16 ||
    type === OperandType.F16
  );
}

function isPair(type: OperandType): boolean {
  return (
    type === OperandType.U16x2 ||
    type === OperandType.I16x2 ||
    type === OperandType.F16x2 ||
    type === OperandType.Bf16x2
  );
}

/** The lowest bit and the width of what SDWA selects. */
export function sdwaField(select: SdwaSelect): [shift: number, bits: number] {
  if (select === SdwaSelect.Dword) return [0, 32];
  return select < SdwaSelect.Word0 ? [8 * select, 8] : [16 * (select - SdwaSelect.Word0), 16];
}

export class VectorSource {
  /** Where the operand lies once `stages` have run. A VGPR without modifiers is read in place. */
  row: number;
  /** How many rows it takes. */
  readonly rows: number;
  readonly stages: Execute[] = [];
  private readonly staging: number;

  constructor(site: Site, index: number, dpp: Dpp | undefined) {
    const { instruction, info } = site;
    const code = instruction.operands[index];
    const has = (modifier: number): boolean => ((modifier >> index) & 1) !== 0;
    const isMixed = info.operands[index].type === OperandType.Mixed;
    const mixedType = has(instruction.opselHi) ? OperandType.F16 : OperandType.F32;
    const type = isMixed ? mixedType : info.operands[index].type;
    this.staging = SOURCE_ROWS[index];
    this.rows = type === OperandType.Mask ? 1 : dwordsOf(site, info.operands[index]);
    this.row = isVgpr(code) ? rowOf(code) : this.staging;

    if (type === OperandType.Mask) this.expandMask(new ScalarSource(site, code, type));
    else if (!isVgpr(code)) this.broadcast(new ScalarSource(site, code, type));
    if (dpp && index === 0) this.stage((wave, target, source) => dpp.gather(wave, target, source));

    if (isPair(type)) {
      const [lowShift, highShift] = [instruction.opsel, instruction.opselHi].map((select) =>
        has(select) ? 16 : 0,
      );
      const signs = (has(instruction.neg) ? 0x8000 : 0) | (has(instruction.negHi) ? 0x80000000 : 0);
      this.map((word) => mergeHalf(word >>> lowShift, word >>> highShift, Half.High) ^ signs);
      return;
    }
    if (instruction.encoding === Encoding.Sdwa && index < 2) {
      this.extract(
        ...sdwaField(index === 0 ? instruction.src0Select : instruction.src1Select),
        has(instruction.sext),
      );
    } else if (isNarrow(type)) {
      const selectsHigh = info.operands[index].tied ? (instruction.opsel & 8) !== 0 : has(instruction.opsel);
      if (selectsHigh) this.extract(16, 16, false);
    }
    if (isMixed || has(info.inputModifiers)) {
      const sign = isNarrow(type) ? 0x8000 : 0x80000000;
      this.changeSign(has(instruction.abs) ? sign : 0, has(instruction.neg) ? sign : 0);
    }
    if (isMixed && type === OperandType.F16) this.map((word) => f32ToBits(f16FromBits(word)));
  }

  private stage(action: (wave: WaveState, target: number, source: number) => void): void {
    const { row, staging } = this;
    this.stages.push((wave) => action(wave, staging, row));
    this.row = staging;
  }

  private broadcast(source: ScalarSource): void {
    const { staging, rows } = this;
    this.stages.push((wave) => {
      for (let word = 0; word < rows; word++) {
        const row = staging + word * ROW;
        wave.i32.fill(source.read(wave, word), row, row + wave.size);
        wave.poison[row >> 5] = wave.poison[(row >> 5) + 1] = source.poison(wave, word) === 0 ? 0 : -1;
      }
    });
  }

  private expandMask(source: ScalarSource): void {
    const { staging } = this;
    this.stages.push((wave) => {
      for (let half = 0; half < wave.halves; half++) {
        const mask = source.read(wave, half);
        const first = staging + 32 * half;
        for (let lane = 0; lane < 32; lane++) wave.i32[first + lane] = (mask >>> lane) & 1;
        wave.poison[first >> 5] = source.poison(wave, half);
      }
    });
  }

  private extract(shift: number, bits: number, isSigned: boolean): void {
    if (bits === 32) return;
    const above = 32 - shift - bits;
    this.map(isSigned ? (word) => (word << above) >> (32 - bits) : (word) => (word << above) >>> (32 - bits));
  }

  private changeSign(cleared: number, flipped: number): void {
    if (cleared === 0 && flipped === 0) return;
    const top = (this.rows - 1) * ROW;
    this.stage((wave, target, source) => {
      const { i32, size } = wave;
      for (let half = 0; top > 0 && half < wave.halves; half++) wave.copyLanes(target, source, half, -1);
      for (let lane = 0; lane < size; lane++)
        i32[target + top + lane] = (i32[source + top + lane] & ~cleared) ^ flipped;
      copyPoison(wave, target + top, source + top);
    });
  }

  private map(change: (word: number) => number): void {
    this.stage((wave, target, source) => {
      for (let lane = 0; lane < wave.size; lane++) wave.i32[target + lane] = change(wave.i32[source + lane]);
      copyPoison(wave, target, source);
    });
  }
}

function copyPoison({ poison }: WaveState, target: number, source: number): void {
  poison[target >> 5] = poison[source >> 5];
  poison[(target >> 5) + 1] = poison[(source >> 5) + 1];
}
