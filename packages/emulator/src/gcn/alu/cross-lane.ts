/** Instructions that read or write other lanes or other registers than their own. */
import { Behaviour, Encoding, Generation, isVgpr, M0, OperandType } from "@wavesmith/isa";
import { bitCount, lowestBit } from "@wavesmith/numerics";
import { requireDeclaredVgpr } from "../register-use.ts";
import { ScalarSource } from "../scalar-source.ts";
import { rowOf, type WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import { gatherRow, laneTable, quadSource } from "./dpp.ts";
import { Flow, RESULT_ROW, type Kernel } from "./kernel.ts";
import { VectorSource } from "./vector-source.ts";
import { vectorOperation } from "./vector.ts";

const SWIZZLE_QUAD = 0x8000;
const SWIZZLE_ROTATE = 0xc000;
const SWIZZLE_FFT = 0xe000;

function commit(wave: WaveState, code: number, row: number): void {
  for (let half = 0; half < wave.halves; half++) wave.copyLanes(rowOf(code), row, half, wave.exec(half));
}

function copyToScalar(wave: WaveState, code: number, index: number): void {
  const poison = wave.isPoisoned(index) ? (wave.spilledPoison.get(index) ?? -1) : 0;
  wave.setScalar(code, 0, wave.i32[index], poison);
}

export function readFirstLane({ instruction }: Site): Execute {
  const row = rowOf(instruction.operands[0]);
  return (wave) => {
    const half = wave.exec(0) === 0 && wave.exec(1) !== 0 ? 1 : 0;
    copyToScalar(wave, instruction.definitions[0], row + 32 * half + Math.max(lowestBit(wave.exec(half)), 0));
  };
}

export function readLane(site: Site): Execute {
  const { definitions, operands } = site.instruction;
  const lane = new ScalarSource(site, operands[1]);
  return (wave) => {
    if (lane.poison(wave, 0) !== 0) wave.setScalar(definitions[0], 0, wave.scalars[definitions[0]], -1);
    else copyToScalar(wave, definitions[0], rowOf(operands[0]) + (lane.read(wave, 0) & (wave.size - 1)));
  };
}

export function writeLane(site: Site): Execute {
  const { definitions, operands } = site.instruction;
  const [value, lane] = [0, 1].map((index) => new ScalarSource(site, operands[index]));
  return (wave) => {
    const index = rowOf(definitions[0]) + (lane.defined(wave, "a lane number") & (wave.size - 1));
    const poison = value.poison(wave, 0);
    wave.setLane(index, value.read(wave, 0), poison !== 0);
    if (poison !== 0) wave.spilledPoison.set(index, poison);
  };
}

export function countLanes(site: Site): Execute {
  const firstLane = site.info.behaviour === Behaviour.CountLanesLow ? 0 : 32;
  const kernel: Kernel = {
    flow: Flow.Anywhere,
    run({ i32 }, { lanes, sources: [mask, addend], result }) {
      for (let lane = 0; lane < lanes; lane++) {
        const below = lane - firstLane >= 32 ? -1 : (1 << Math.max(lane - firstLane, 0)) - 1;
        i32[result + lane] = bitCount(i32[mask + lane] & below) + i32[addend + lane];
      }
    },
  };
  return vectorOperation(site, kernel);
}

export function permuteRows(site: Site): Execute {
  const { definitions, operands, opsel } = site.instruction;
  const selectors = [1, 2].map((index) => new ScalarSource(site, operands[index]));
  const otherRow = site.info.behaviour === Behaviour.PermuteCrossRow ? 16 : 0;
  const [readsInactive, writesWithoutSource] = [(opsel & 1) !== 0, (opsel & 2) !== 0];
  const from = new Int8Array(64);
  const found = new Int32Array(2);
  return (wave) => {
    const nibbles = selectors.map((selector) => selector.defined(wave, "a lane number"));
    for (let lane = 0; lane < wave.size; lane++) {
      from[lane] = ((lane & ~15) ^ otherRow) | ((nibbles[(lane >> 3) & 1] >>> (4 * (lane & 7))) & 15);
    }
    gatherRow(wave, RESULT_ROW, rowOf(operands[0]), from, readsInactive, found);
    for (let half = 0; half < wave.halves; half++) {
      wave.copyLanes(
        rowOf(definitions[0]),
        RESULT_ROW,
        half,
        wave.exec(half) & (writesWithoutSource ? -1 : found[half]),
      );
    }
  };
}

function fixedGather({ instruction }: Site, from: Int8Array, readsInactive: boolean): Execute {
  const found = new Int32Array(2);
  return (wave) => {
    gatherRow(wave, RESULT_ROW, rowOf(instruction.operands[0]), from, readsInactive, found);
    commit(wave, instruction.definitions[0], RESULT_ROW);
  };
}

/** In wave32 it does nothing. */
export function permuteHalves(site: Site): Execute {
  if (site.settings.waveSize === 32) return () => {};
  const otherHalf = laneTable((lane) => lane ^ 32);
  return fixedGather(site, otherHalf, true);
}

export function swizzle(site: Site): Execute {
  const pattern = site.instruction.offset;
  const hasRotate = site.settings.chip.generation >= Generation.gfx9;
  if (hasRotate && pattern >= SWIZZLE_FFT) throw unsupported(site, "an FFT pattern");
  const [low, middle, high] = [0, 5, 10].map((shift) => (pattern >> shift) & 31);
  const sourceOf = (lane: number): number => {
    if (pattern < SWIZZLE_QUAD) return (lane & 32) | (((lane & low) | middle) ^ high);
    if (!hasRotate || pattern < SWIZZLE_ROTATE) return quadSource(pattern, lane);
    const rotated = high & 1 ? lane - middle : lane + middle;
    return (lane & (32 | low)) | (rotated & 31 & ~low);
  };
  return fixedGather(site, laneTable(sourceOf), false);
}

/** From GFX10, these stay within each half of a wave64. */
export function permuteByAddress({ instruction, info, settings }: Site): Execute {
  const [address, data] = instruction.operands.map(rowOf);
  const reach = settings.chip.generation >= Generation.gfx10 ? 31 : 63;
  const isBackward = info.behaviour === Behaviour.PermuteBackward;
  const from = new Int8Array(64);
  const found = new Int32Array(2);
  return (wave) => {
    from.fill(-1);
    for (let lane = 0; lane < wave.size; lane++) {
      const other = (lane & ~reach) | (((wave.i32[address + lane] + instruction.offset) >> 2) & reach);
      if (isBackward) from[lane] = other;
      else if (wave.isActive(lane)) from[other] = lane;
    }
    if (!isBackward) wave.requireDefined(instruction.operands[0], 1, "a lane number");
    gatherRow(wave, RESULT_ROW, data, from, false, found);
    for (let half = 0; half < wave.halves; half++)
      wave.poison[(RESULT_ROW >> 5) + half] |= wave.poison[(address >> 5) + half];
    commit(wave, instruction.definitions[0], RESULT_ROW);
  };
}

export function swap(site: Site): Execute {
  const { instruction, info } = site;
  if (info.operands[0].type !== OperandType.B32) throw unsupported(site);
  const [first, second] = [instruction.definitions[0], instruction.operands[0]];
  return (wave) => {
    for (let half = 0; half < wave.halves; half++) wave.copyLanes(RESULT_ROW, rowOf(first), half, -1);
    commit(wave, first, rowOf(second));
    commit(wave, second, RESULT_ROW);
  };
}

export function vectorRelativeMove(site: Site): Execute {
  const { instruction, info, settings } = site;
  if (instruction.encoding !== Encoding.Native && instruction.encoding !== Encoding.Vop3)
    throw unsupported(site, "DPP or SDWA");
  const source = new VectorSource(site, 0, undefined);
  const indexed = (wave: WaveState, code: number, isWrite: boolean): number => {
    const register = code + wave.definedScalar(M0, "a register number");
    requireDeclaredVgpr(settings, register);
    wave.waits.check(register, isWrite, undefined, wave.exec(0), wave.exec(1));
    return register;
  };
  const [[result], [operand]] = [instruction.definitions, instruction.operands];
  const indexesSource = info.behaviour !== Behaviour.MoveRelativeDestination && isVgpr(operand);
  const indexesResult = info.behaviour !== Behaviour.MoveRelativeSource;
  return (wave) => {
    for (const stage of source.stages) stage(wave);
    const row = indexesSource ? rowOf(indexed(wave, operand, false)) : source.row;
    commit(wave, indexesResult ? indexed(wave, result, true) : result, row);
  };
}
