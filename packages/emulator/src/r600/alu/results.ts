/** How each slot's result follows from the sources of its group. */
import {
  ALU_OPS,
  AluOp,
  isParameter,
  OutputModifier,
  Reduction,
  Select,
  Slot,
  ValueType,
  type AluInstruction,
} from "@wavesmith/isa/r600";
import { bitCount, f32FromBits, f32ToBits, legacyMultiply, maxNumber, saturate } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import { MEANINGS } from "../../generated/r600-kernels.ts";
import { cubeFace, faceCoordinates } from "../../resources/cube.ts";
import { unsupported } from "../faults.ts";
import { ALL_LANES, hasLane, lanesWhere } from "../lanes.ts";
import { CHANNELS, RESULT_ROWS, SPARE_ROW, type Rows } from "../rows.ts";
import type { Parameter, Settings, WaveState } from "../state.ts";
import { flush, storeFloat, type Kernel } from "./kernel.ts";

/** The rows of each slot's sources. */
export type GroupSources = readonly (readonly number[])[];

/** Fills the slot's row of `RESULT_ROWS`. Higher slots go first, so a slot can build on the one above it. */
export type Compute = (wave: WaveState, sources: GroupSources) => void;

type Preparation = (instruction: AluInstruction, slot: Slot, settings: Settings) => Compute;

const SCALES: Record<OutputModifier, number> = {
  [OutputModifier.None]: 1,
  [OutputModifier.Times2]: 2,
  [OutputModifier.Times4]: 4,
  [OutputModifier.Half]: 0.5,
};

/** The opcodes whose results need more than their own slot's sources in their own lane. */
const SPECIAL_RESULTS: Partial<Record<AluOp, Preparation>> = {
  [AluOp.CUBE]: cube,
  [AluOp.DOT]: chainedProduct(legacyMultiply),
  [AluOp.DOT_IEEE]: chainedProduct((a, b) => a * b),
  [AluOp.MBCNT_32HI_INT]: countLanesBelow(32),
  [AluOp.MBCNT_32LO_ACCUM_PREV_INT]: countLanesBelow(0),
  [AluOp.INTERP_XY]: interpolation([Slot.X, Slot.Y]),
  [AluOp.INTERP_ZW]: interpolation([Slot.Z, Slot.W]),
  [AluOp.INTERP_X]: interpolation([Slot.X]),
  [AluOp.INTERP_Z]: interpolation([Slot.Z]),
  [AluOp.INTERP_LOAD_P0]: parameterLoad(([word]) => word),
  [AluOp.INTERP_LOAD_P10]: parameterLoad(([, alongI]) => f32ToBits(alongI)),
  [AluOp.INTERP_LOAD_P20]: parameterLoad(([, , alongJ]) => f32ToBits(alongJ)),
  [AluOp.SIN]: reducedAngle,
  [AluOp.COS]: reducedAngle,
};

export function prepareResult(instruction: AluInstruction, slot: Slot, settings: Settings): Compute {
  const { result, reduction, sources } = ALU_OPS[instruction.op];
  if (result === undefined) return nothing(slot);
  const special = SPECIAL_RESULTS[instruction.op];
  if (special) return special(instruction, slot, settings);
  if (reduction !== Reduction.None) return reduce(instruction, slot, settings);
  const isSelect = sources.length === 3 && result === ValueType.B32;
  return (isSelect ? select : plain)(instruction, slot, settings);
}

/** The output modifier and the clamp, if the instruction has either. */
export function prepareModifiers(
  instruction: AluInstruction,
  slot: Slot,
  { clampsNan }: Settings,
): ((rows: Rows) => void) | undefined {
  const { clamp, outputModifier, op } = instruction;
  if (!clamp && outputModifier === OutputModifier.None) return undefined;
  const { result } = ALU_OPS[op];
  if (result !== ValueType.F32 && result !== ValueType.B32)
    throw badProgram("only a float result can be scaled or clamped");
  const row = RESULT_ROWS[slot];
  const scale = SCALES[outputModifier];
  return (rows) => {
    for (let lane = 0; lane < rows.width; lane++) {
      const value = flush(rows.f32[row + lane]) * scale;
      storeFloat(rows, row + lane, clamp && (clampsNan || !Number.isNaN(value)) ? saturate(value) : value);
    }
  };
}

function kernelOf({ op }: AluInstruction, { chip }: Settings): Kernel {
  const kernel = MEANINGS.get(op)?.[chip.class];
  if (!kernel) throw unsupported(ALU_OPS[op].name);
  return kernel;
}

function nothing(slot: Slot): Compute {
  return ({ rows }) => rows.setPoison(RESULT_ROWS[slot], ALL_LANES);
}

function plain(instruction: AluInstruction, slot: Slot, settings: Settings): Compute {
  const kernel = kernelOf(instruction, settings);
  const result = RESULT_ROWS[slot];
  return ({ rows }, sources) => {
    kernel(rows, sources[slot], result);
    rows.setPoison(result, rows.anyPoison(sources[slot]));
  };
}

/** Poison does not pass through the side that is not chosen. */
function select(instruction: AluInstruction, slot: Slot, settings: Settings): Compute {
  const kernel = kernelOf(instruction, settings);
  const result = RESULT_ROWS[slot];
  return ({ rows }, sources) => {
    const [condition, first, second] = sources[slot];
    let poison = rows.anyPoison(sources[slot]);
    if (poison !== 0n) {
      rows.fill(result, 1);
      rows.fill(SPARE_ROW, 0);
      kernel(rows, [condition, result, SPARE_ROW], result);
      const takesFirst = lanesWhere(rows.width, (lane) => rows.i32[result + lane] === 1);
      poison =
        rows.poison(condition) | (rows.poison(first) & takesFirst) | (rows.poison(second) & ~takesFirst);
    }
    kernel(rows, sources[slot], result);
    rows.setPoison(result, poison);
  };
}

function reducedAngle(instruction: AluInstruction, slot: Slot, settings: Settings): Compute {
  const compute = plain(instruction, slot, settings);
  const [limit, range] = settings.chip.features.radians
    ? [Math.fround(Math.PI), "-pi to pi radians"]
    : [0.5, "-0.5 to 0.5 turns"];
  return (wave, sources) => {
    const { rows } = wave;
    const [angle] = sources[slot];
    const lane = wave.runningLanes.find(
      (lane) => Math.abs(rows.f32[angle + lane]) > limit && !hasLane(rows.poison(angle), lane),
    );
    if (lane !== undefined) {
      throw badProgram(
        `the angle ${rows.f32[angle + lane]} is not reduced: ${ALU_OPS[instruction.op].name} takes ${range}`,
        lane,
      );
    }
    compute(wave, sources);
  };
}

/** Slot x, which goes last, combines the four and gives each slot the total. */
function reduce(instruction: AluInstruction, slot: Slot, settings: Settings): Compute {
  const own = plain(instruction, slot, settings);
  if (slot !== Slot.X) return own;
  const combine =
    ALU_OPS[instruction.op].reduction === Reduction.Max
      ? maxNumber
      : (a: number, b: number) => Math.fround(a + b);
  const [x, y, z, w] = RESULT_ROWS;
  return (wave, sources) => {
    const { rows } = wave;
    const { f32 } = rows;
    own(wave, sources);
    for (let lane = 0; lane < rows.width; lane++)
      storeFloat(
        rows,
        x + lane,
        combine(combine(f32[x + lane], f32[y + lane]), combine(f32[z + lane], f32[w + lane])),
      );
    rows.setPoison(x, rows.anyPoison([x, y, z, w]));
    for (const row of [y, z, w]) rows.copy(row, x);
  };
}

function chainedProduct(multiply: (a: number, b: number) => number): Preparation {
  return (_, slot) => {
    if (slot === Slot.W) throw badProgram("slot w has no slot above it to add");
    const [result, above] = RESULT_ROWS.slice(slot);
    return ({ rows }, sources) => {
      const [a, b] = sources[slot];
      for (let lane = 0; lane < rows.width; lane++) {
        const product = Math.fround(multiply(flush(rows.f32[a + lane]), flush(rows.f32[b + lane])));
        storeFloat(rows, result + lane, product + rows.f32[above + lane]);
      }
      rows.setPoison(result, rows.anyPoison([a, b, above]));
    };
  };
}

/** The source is the half of a lane mask that starts at `firstLane`. The low half adds the slot above. */
function countLanesBelow(firstLane: number): Preparation {
  return (_, slot) => {
    const result = RESULT_ROWS[slot];
    const added = firstLane === 0 ? [RESULT_ROWS[slot + 1]] : [];
    return ({ rows }, sources) => {
      const [mask] = sources[slot];
      rows.fillWords(result, (lane) => {
        const below = 2 ** Math.min(Math.max(lane - firstLane, 0), 32) - 1;
        return added.reduce(
          (sum, row) => sum + rows.i32[row + lane],
          bitCount(rows.i32[mask + lane] & below),
        );
      });
      rows.setPoison(result, rows.anyPoison([mask, ...added]));
    };
  };
}

function cube(_: AluInstruction, slot: Slot): Compute {
  return ({ rows }, sources) => {
    const [[z, y], [sameZ, x], [sameX, thirdZ], [sameY, lastZ]] = sources;
    const poison = rows.anyPoison(CHANNELS.flatMap((channel) => sources[channel]));
    rows.fillFloats(RESULT_ROWS[slot], (lane) => {
      const word = (row: number): number => rows.i32[row + lane];
      const agrees =
        word(x) === word(sameX) &&
        word(y) === word(sameY) &&
        [sameZ, thirdZ, lastZ].every((row) => word(row) === word(z));
      if (!agrees && !hasLane(poison, lane))
        throw badProgram("CUBE needs its direction as zzxy and yxzz", lane);
      const direction = [x, y, z].map((row) => flush(rows.f32[row + lane]));
      const face = cubeFace(direction);
      const twiceMajor = 2 * direction[face >> 1];
      const [s, t] = faceCoordinates(face, direction).map(
        (coordinate) => (coordinate - 0.5) * Math.abs(twiceMajor),
      );
      return [t, s, twiceMajor, face][slot];
    });
    rows.setPoison(RESULT_ROWS[slot], poison);
  };
}

/** Reads the attribute that an instruction's last source names. */
function parameterReader(
  { op, sources }: AluInstruction,
  { chip }: Settings,
): (wave: WaveState, lane: number, channel: number) => Parameter {
  const { select } = sources[ALU_OPS[op].sources.length - 1];
  if (!isParameter(chip, select)) throw badProgram(`${ALU_OPS[op].name} must read a parameter`);
  return ({ port }, lane, channel) => {
    if (!port.parameter) throw badProgram(`a ${port.stage} shader has no parameters to interpolate`);
    return port.parameter(lane, select - Select.Parameter, channel);
  };
}

/** A pair of slots has j and i as its first sources. Only the slots in `giving` get a result. */
function interpolation(giving: readonly Slot[]): Preparation {
  return (instruction, slot, settings) => {
    if (!giving.includes(slot)) return nothing(slot);
    const read = parameterReader(instruction, settings);
    const result = RESULT_ROWS[slot];
    return (wave, sources) => {
      const { rows } = wave;
      const [[j], [i]] = sources.slice(slot & ~1);
      for (const lane of wave.runningLanes) {
        const [word, alongI, alongJ] = read(wave, lane, slot);
        storeFloat(
          rows,
          result + lane,
          f32FromBits(word) + alongI * rows.f32[i + lane] + alongJ * rows.f32[j + lane],
        );
      }
      rows.setPoison(result, rows.anyPoison([i, j]));
    };
  };
}

function parameterLoad(pick: (parameter: Parameter) => number): Preparation {
  return (instruction, slot, settings) => {
    const read = parameterReader(instruction, settings);
    const [{ channel }] = instruction.sources;
    return (wave) => wave.rows.fillWords(RESULT_ROWS[slot], (lane) => pick(read(wave, lane, channel)));
  };
}
