/** Vector arithmetic: stage the sources, run the kernel on every lane, and commit the active ones. */
import { Encoding, EXEC, Generation, Half, OperandKind, OperandType, State, Unit } from "@wavesmith/isa";
import { ROW, rowOf, type WaveState } from "../state.ts";
import { dwordsOf, unsupported, type Execute, type Site } from "../step.ts";
import { Dpp } from "./dpp.ts";
import { FloatMode } from "./float-mode.ts";
import {
  FLAG_ROW,
  Flow,
  PARTNER_RESULT_ROW,
  RESULT_ROW,
  SPARE_ROW,
  type Kernel,
  type KernelCall,
} from "./kernel.ts";
import { isNarrow, sdwaField, VectorSource } from "./vector-source.ts";

const OUTPUT_SCALES = [1, 2, 4, 0.5];
const DENORMAL_32_BITS = 0x30;
const DENORMAL_BITS = 0xf0;

/** What fills the bits of a register that a narrow result leaves. The values are those of SDWA's `dstUnused`. */
enum Rest {
  Zeros,
  Sign,
  Kept,
}

interface Placement {
  readonly shift: number;
  readonly bits: number;
  readonly rest: Rest;
}

export function vectorOperation(site: Site, kernel: Kernel): Execute {
  const operation = new VectorOperation(site, kernel, RESULT_ROW);
  const { instruction, info } = site;
  const canWriteInPlace = operation.writesWholeWords && instruction.definitions.length === 1 && !info.packed;
  const inPlace = canWriteInPlace
    ? new VectorOperation(site, kernel, rowOf(instruction.definitions[0]))
    : undefined;
  return (wave) => {
    if (inPlace && wave.isFull) return inPlace.compute(wave);
    operation.compute(wave);
    operation.commit(wave);
  };
}

/** Both halves of a VOPD pair read their sources before either writes. */
export function dualOperation(site: Site, kernel: Kernel, partnerSite: Site, partnerKernel: Kernel): Execute {
  const first = new VectorOperation(site, kernel, RESULT_ROW);
  const second = new VectorOperation(partnerSite, partnerKernel, PARTNER_RESULT_ROW);
  return (wave) => {
    first.compute(wave);
    second.compute(wave);
    first.commit(wave);
    second.commit(wave);
  };
}

class VectorOperation {
  private readonly kernel: Kernel;
  private readonly dpp: Dpp | undefined;
  private readonly sources: readonly VectorSource[];
  private readonly stages: readonly Execute[];
  private readonly call: KernelCall;
  /** For a packed operation, the call that makes the high half. */
  private readonly highCall: KernelCall | undefined;
  private readonly definitions: readonly number[];
  private readonly isCompare: boolean;
  private readonly writesExec: boolean;
  private readonly resultRows: number;
  /** Where in the wave's `poison` the masks lie of all that it reads, and of all that it writes. */
  private readonly sourceMasks: readonly number[];
  private readonly resultMasks: readonly number[];
  private readonly placement: Placement | undefined;
  /** Some opcodes ignore the wave's denormal mode: they clear or set these bits of it. */
  private readonly clearedModeBits: number;
  private readonly setModeBits: number;
  private readonly ownMode = new FloatMode(0);

  constructor(site: Site, kernel: Kernel, result: number) {
    const { instruction, info, settings } = site;
    const [definition] = info.definitions;
    this.isCompare = definition.type === OperandType.Mask;
    if (!this.isCompare && definition.kind !== OperandKind.Vgpr) throw unsupported(site);
    this.kernel = kernel;
    this.dpp = Dpp.of(site);
    this.sources = info.operands.map((_, index) => new VectorSource(site, index, this.dpp));
    this.stages = this.sources.flatMap(({ stages }) => stages);
    this.call = {
      lanes: settings.waveSize,
      sources: this.sources.map(({ row }) => row),
      result,
      clamp: instruction.clamp,
      scale: OUTPUT_SCALES[instruction.omod],
      neg: instruction.neg,
    };
    this.highCall = info.packed ? { ...this.call, result: SPARE_ROW } : undefined;
    this.definitions = instruction.definitions;
    this.writesExec = (info.writes & State.Exec) !== 0;
    this.resultRows = this.isCompare ? 1 : dwordsOf(site, definition);
    const masksOf = (row: number, rows: number): number[] => poisonMasks(row, rows, settings.waveSize);
    this.sourceMasks = this.sources.flatMap(({ row, rows }) => masksOf(row, rows));
    this.resultMasks = [
      ...masksOf(result, this.resultRows),
      ...masksOf(FLAG_ROW, this.definitions.length - 1),
    ];
    this.placement = this.isCompare ? undefined : placementOf(site, kernel);
    const alwaysFlushes = info.unit === Unit.Transcendental && definition.type === OperandType.F32;
    this.clearedModeBits = alwaysFlushes ? DENORMAL_32_BITS : 0;
    this.setModeBits = kernel.isExtreme && settings.chip.generation < Generation.gfx9 ? DENORMAL_BITS : 0;
  }

  /** Whether each active lane gets one whole VGPR, so that with all lanes active there is nothing to merge. */
  get writesWholeWords(): boolean {
    return !this.isCompare && this.resultRows === 1 && !this.placement && !this.dpp;
  }

  compute(wave: WaveState): void {
    const { stages, kernel, call, highCall } = this;
    for (let index = 0; index < stages.length; index++) stages[index](wave);
    const mode = this.modeIn(wave);
    kernel.run(wave, call, mode);
    this.spreadPoison(wave);
    if (!highCall) return;

    const { i32, size } = wave;
    for (const row of call.sources) for (let lane = 0; lane < size; lane++) i32[row + lane] >>>= 16;
    kernel.run(wave, highCall, mode);
    for (let lane = 0; lane < size; lane++) i32[call.result + lane] |= i32[highCall.result + lane] << 16;
  }

  commit(wave: WaveState): void {
    const { definitions, placement, dpp } = this;
    const { result } = this.call;
    for (let half = 0; half < wave.halves; half++) {
      const lanes = wave.exec(half) & (dpp ? dpp.writable[half] : -1);
      if (this.isCompare) {
        commitMask(wave, definitions[0], result, half, lanes);
        if (this.writesExec) commitMask(wave, EXEC, result, half, lanes);
        continue;
      }
      const target = rowOf(definitions[0]);
      if (placement) place(wave, result + 32 * half, target + 32 * half, placement);
      for (let word = 0; word < this.resultRows; word++)
        wave.copyLanes(target + word * ROW, result + word * ROW, half, lanes);
      if (definitions.length > 1) commitMask(wave, definitions[1], FLAG_ROW, half, lanes);
    }
  }

  private modeIn({ mode }: WaveState): FloatMode {
    const bits = (mode.bits & ~this.clearedModeBits) | this.setModeBits;
    if (bits === mode.bits) return mode;
    if (bits !== this.ownMode.bits) this.ownMode.set(bits);
    return this.ownMode;
  }

  private spreadPoison(wave: WaveState): void {
    const { poison } = wave;
    const { sourceMasks, resultMasks } = this;
    let any = 0;
    for (let index = 0; index < sourceMasks.length; index++) any |= poison[sourceMasks[index]];
    if (any === 0) for (let index = 0; index < resultMasks.length; index++) poison[resultMasks[index]] = 0;
    else for (let half = 0; half < wave.halves; half++) this.spreadPoisonIn(wave, half);
  }

  private spreadPoisonIn(wave: WaveState, half: number): void {
    const { poison } = wave;
    const { sources, kernel } = this;
    let low = 0;
    let any = 0;
    for (let index = 0; index < sources.length; index++) {
      const { row, rows } = sources[index];
      low |= poison[(row >> 5) + half];
      any |= poison[(row >> 5) + half] | poison[((row + (rows - 1) * ROW) >> 5) + half];
    }
    if (any !== 0 && (kernel.flow === Flow.Select || kernel.flow === Flow.Merge))
      any = this.chosenPoison(wave, half);
    poison[(this.call.result >> 5) + half] = kernel.flow === Flow.Upwards ? low : any;
    if (this.resultRows > 1) poison[((this.call.result + ROW) >> 5) + half] = any;
    poison[(FLAG_ROW >> 5) + half] = any;
  }

  private chosenPoison(wave: WaveState, half: number): number {
    const [first, second, chooser = 0] = this.sources.map(({ row }) => wave.poison[(row >> 5) + half]);
    if (this.kernel.flow === Flow.Merge) return (first & second) | chooser;
    const condition = maskOf(wave, this.sources[2].row, half);
    const takesSecond = this.kernel.whenTrue === 1 ? condition : ~condition;
    return (first & ~takesSecond) | (second & takesSecond) | chooser;
  }
}

function poisonMasks(firstRow: number, rows: number, waveSize: number): number[] {
  const masks: number[] = [];
  for (let row = firstRow; row < firstRow + rows * ROW; row += ROW) {
    for (let lane = 0; lane < waveSize; lane += 32) masks.push((row + lane) >> 5);
  }
  return masks;
}

function maskOf({ i32 }: WaveState, row: number, half: number): number {
  const first = row + 32 * half;
  let mask = 0;
  for (let lane = 0; lane < 32; lane++) mask |= i32[first + lane] << lane;
  return mask;
}

/** Inactive lanes get a defined zero. */
function commitMask(wave: WaveState, code: number, row: number, half: number, lanes: number): void {
  wave.setScalar(code, half, maskOf(wave, row, half) & lanes, wave.poison[(row >> 5) + half] & lanes);
}

/** Moves 32 narrow results into position. A register that keeps bits is poison only if both its parts are. */
function place(
  { i32, poison }: WaveState,
  result: number,
  target: number,
  { shift, bits, rest }: Placement,
): void {
  const field = ((1 << bits) - 1) << shift;
  for (let lane = 0; lane < 32; lane++) {
    const extended = ((i32[result + lane] << (32 - bits)) >> (32 - bits)) << shift;
    i32[result + lane] =
      rest === Rest.Sign
        ? extended
        : (extended & field) | (rest === Rest.Kept ? i32[target + lane] & ~field : 0);
  }
  if (rest === Rest.Kept) poison[result >> 5] &= poison[target >> 5];
}

function placementOf(site: Site, kernel: Kernel): Placement | undefined {
  const { instruction, info } = site;
  if (instruction.encoding === Encoding.Sdwa) {
    const [shift, bits] = sdwaField(instruction.dstSelect);
    return bits === 32 ? undefined : { shift, bits, rest: instruction.dstUnused };
  }
  if (!isNarrow(info.definitions[0].type)) return undefined;
  const isHigh = kernel.half === undefined ? (instruction.opsel & 8) !== 0 : kernel.half === Half.High;
  return info.keepsOtherHalf ? { shift: isHigh ? 16 : 0, bits: 16, rest: Rest.Kept } : undefined;
}
