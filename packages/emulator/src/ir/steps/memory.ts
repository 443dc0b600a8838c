/** Loads, stores, copies and atomics on everything but images. */
import { derefType, memberOffset, Op, Operation, strideOf, writeMaskOf, type Instr } from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import { bytesOf, readHigh, readLow, writeCell } from "../cells.ts";
import type { Program, StepTable } from "../program.ts";
import { scalarsOf } from "../storage.ts";
import { eachLane, type PerLane, type Step } from "../wave.ts";
import { addressOf, derefAddress } from "./addresses.ts";
import { descriptorAtDeref, descriptorOf, resourceIndexStep } from "./descriptors.ts";
import { atomicStep, mayWrite } from "./writes.ts";

/** One scalar of a copy. */
interface Move {
  readonly to: number;
  readonly from: number;
  readonly bits: number;
}

export const MEMORY_STEPS: StepTable = {
  [Op.resource_index]: resourceIndexStep,
  [Op.deref_array_length]: arrayLengthStep,
  [Op.get_ssbo_size](instr, program) {
    const result = program.register(instr);
    const buffer = descriptorOf(instr.sources[0], "ssbo", program);
    return eachLane((wave, lane) => result.write(wave.words, lane, 0, buffer("buffer", wave, lane).range));
  },
  [Op.copy_deref](instr, program) {
    const [to, from] = instr.sources.map((deref) => scalarsOf(derefType(deref)));
    const moves = to.map(({ offset, type }, index) => ({
      to: offset,
      from: from[index].offset,
      bits: type.bits,
    }));
    return copyStep(instr, program, () => moves);
  },
  [Op.memcpy_deref](instr, program) {
    const count = program.register(instr.sources[2]);
    return copyStep(instr, program, ({ words }, lane) => {
      const length = count.low(words, lane);
      if (length > LONGEST_COPY)
        throw new EmulatorError("limit", `a copy of ${length} bytes passes the limit of ${LONGEST_COPY}`);
      return Array.from({ length }, (_, offset) => ({ to: offset, from: offset, bits: 8 }));
    });
  },
};

const LONGEST_COPY = 2 ** 20;

export function memoryStep(instr: Instr, program: Program): Step {
  const { reads, writes, name, operation } = instr.info;
  if (reads && writes) {
    const { offset, space } = addressOf(instr, program);
    return atomicStep(instr, program, (wave, lane) => space(wave, lane, offset(wave, lane), instr.bits / 8));
  }
  if (operation === Operation.load || operation === Operation.counter_read) return loadStep(instr, program);
  if (operation === Operation.store) return storeStep(instr, program);
  throw new EmulatorError("unsupported", `the interpreter cannot run ${name}`);
}

/** Bytes from one component to the next. Only a deref's type can space them out. */
function componentStride(instr: Instr, bits: number): number {
  const deref = instr.sources.find((source) => source.info.kind === "deref");
  const type = deref && derefType(deref);
  return type?.kind === "numeric" ? strideOf(type) : bytesOf(bits);
}

function loadStep(instr: Instr, program: Program): Step {
  const { bits, components } = instr;
  const { offset, space } = addressOf(instr, program);
  const result = program.register(instr);
  const stride = componentStride(instr, bits);
  return eachLane((wave, lane) => {
    const start = offset(wave, lane);
    for (let component = 0; component < components; component++) {
      const cell = space(wave, lane, start + component * stride, bytesOf(bits));
      result.write(wave.words, lane, component, readLow(cell, bits), readHigh(cell, bits));
    }
  });
}

function storeStep(instr: Instr, program: Program): Step {
  const { offset, space } = addressOf(instr, program);
  const data = program.register(instr.sources[instr.info.dataSource!]);
  const { bits, components } = data;
  const stride = componentStride(instr, bits);
  const mask = writeMaskOf(instr);
  const writes = mayWrite(instr);
  return eachLane((wave, lane) => {
    if (!writes(wave, lane)) return;
    const start = offset(wave, lane);
    for (let component = 0; component < components; component++) {
      if (!(mask & (1 << component))) continue;
      const cell = space(wave, lane, start + component * stride, bytesOf(bits));
      const at = data.at(lane, component);
      if (writeCell(cell, bits, wave.words[at], wave.words[at + 1])) wave.changes++;
    }
  });
}

/** A lane reads all before it writes any, as the two ends may overlap. */
function copyStep(instr: Instr, program: Program, movesOf: PerLane<readonly Move[]>): Step {
  const destination = derefAddress(instr.sources[0], program);
  const origin = derefAddress(instr.sources[1], program);
  const writes = mayWrite(instr);
  return eachLane((wave, lane) => {
    if (!writes(wave, lane)) return;
    const moves = movesOf(wave, lane);
    const originStart = origin.offset(wave, lane);
    const values = moves.map(({ from, bits }) => {
      const cell = origin.space(wave, lane, originStart + from, bytesOf(bits));
      return [readLow(cell, bits), readHigh(cell, bits)] as const;
    });
    const destinationStart = destination.offset(wave, lane);
    moves.forEach(({ to, bits }, index) => {
      const cell = destination.space(wave, lane, destinationStart + to, bytesOf(bits));
      if (writeCell(cell, bits, ...values[index])) wave.changes++;
    });
  });
}

/** The deref is of the array, or of the struct that it ends. */
function arrayLengthStep(instr: Instr, program: Program): Step {
  const [deref] = instr.sources;
  const outer = derefType(deref);
  const array = outer.kind === "struct" ? outer.members.at(-1)?.type : outer;
  if (array?.kind !== "array") throw new EmulatorError("bad-program", "the deref does not end in an array");
  const within = outer.kind === "struct" ? memberOffset(outer, outer.members.length - 1) : 0;
  const { offset } = derefAddress(deref, program);
  const buffer = descriptorAtDeref(deref, program);
  const result = program.register(instr);
  return eachLane((wave, lane) => {
    const bytes = buffer("buffer", wave, lane).range - offset(wave, lane) - within;
    result.write(wave.words, lane, 0, Math.max(Math.floor(bytes / strideOf(array)), 0));
  });
}
