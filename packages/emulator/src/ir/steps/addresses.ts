/** Turns derefs and explicit addresses alike into cells of memory. */
import {
  arrayType,
  Attribute,
  derefMode,
  derefPath,
  derefType,
  memberOffset,
  Mode,
  Op,
  strideOf,
  Variable,
  type ArrayType,
  type Instr,
  type NumericType,
  type StructType,
} from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import { addressFromWords } from "../../resources/memory.ts";
import { cellWithin } from "../cells.ts";
import type { Program } from "../program.ts";
import type { Register } from "../registers.ts";
import type { Extent } from "../storage.ts";
import type { Cell, PerLane, Wave } from "../wave.ts";
import { descriptorAtDeref, descriptorOf, descriptorPath, type Descriptor } from "./descriptors.ts";

/** Finds `size` bytes at an offset, unless they are out of range. */
type Space = (wave: Wave, lane: number, offset: number, size: number) => Cell | undefined;

export interface Address {
  /** NaN where an index is out of range. */
  readonly offset: PerLane<number>;
  readonly space: Space;
}

/** A step through an array or a vector. */
interface Index {
  readonly register: Register;
  readonly stride: number;
  /** Undefined where only the end of the space limits the index. */
  readonly length: number | undefined;
}

/** Spaces whose layout the shader fixes, so that an index past one array reaches whatever follows. */
const LAID_OUT_MODES = Mode.ubo | Mode.ssbo | Mode.global | Mode.push_constant;

/** The address of an intrinsic that has a memory family. */
export function addressOf(instr: Instr, program: Program): Address {
  const { derefsRead, derefsWritten, offsetSource } = instr.info;
  const derefSource: number | undefined = derefsRead[0] ?? derefsWritten[0];
  if (derefSource !== undefined) return derefAddress(instr.sources[derefSource], program);
  if (offsetSource === undefined) return derefAddress(instr.sources[0], program);

  const register = program.register(instr.sources[offsetSource]);
  const { space: mode, resourceSource } = instr.info;
  if (mode === Mode.global) return { offset: pointerIn(register), space: globalSpace };
  const base = mode === Mode.counter ? 0 : instr.get(Attribute.base);
  const offset: PerLane<number> = ({ words }, lane) => (register.low(words, lane) + base) >>> 0;
  if (mode === Mode.counter) return { offset, space: counterSpace(counterBuffer(instr.get(Attribute.base))) };
  if (resourceSource === undefined) return { offset, space: explicitSpace(mode, program) };
  const buffer = descriptorOf(instr.sources[resourceSource], mode === Mode.ubo ? "ubo" : "ssbo", program);
  return { offset, space: bufferSpace(buffer) };
}

export function derefAddress(deref: Instr, program: Program): Address {
  const path = derefPath(deref);
  const [root] = path;
  const mode = derefMode(deref);
  if (root.op === Op.deref_cast) {
    const start = pointerIn(program.register(root.sources[0]));
    const within = offsetAlong(path.slice(1), mode, program);
    const space = mode & (Mode.global | Mode.ssbo | Mode.ubo) ? globalSpace : explicitSpace(mode, program);
    return { offset: (wave, lane) => start(wave, lane) + within(wave, lane), space };
  }
  if (mode & (Mode.ubo | Mode.ssbo | Mode.uniform)) {
    const within = offsetAlong(path.slice(descriptorPath(deref).length), mode, program);
    // Lowered code has 32-bit offsets, which wrap.
    const offset: PerLane<number> = (wave, lane) => {
      const exact = within(wave, lane);
      return Number.isNaN(exact) ? exact : exact >>> 0;
    };
    return { offset, space: bufferSpace(descriptorAtDeref(deref, program)) };
  }
  return { offset: offsetAlong(path.slice(1), mode, program), space: variableSpace(root.variable!, program) };
}

function offsetAlong(steps: readonly Instr[], mode: Mode, program: Program): PerLane<number> {
  let fixed = 0;
  const indices: Index[] = [];
  for (const step of steps) {
    const parent = derefType(step.sources[0]);
    if (step.op === Op.deref_struct) fixed += memberOffset(parent as StructType, step.get(Attribute.member));
    else indices.push(indexInto(parent as ArrayType | NumericType, step.sources[1], mode, program));
  }
  return ({ words }, lane) => {
    let offset = fixed;
    for (const { register, stride, length } of indices) {
      const index = register.signed(words, lane);
      if (length !== undefined && (index < 0 || index >= length)) return NaN;
      offset += index * stride;
    }
    return offset;
  };
}

function indexInto(type: ArrayType | NumericType, index: Instr, mode: Mode, program: Program): Index {
  const register = program.register(index);
  const stride = strideOf(type);
  const isBounded = !(mode & LAID_OUT_MODES);
  if (type.kind === "array") return { register, stride, length: isBounded ? type.length : undefined };
  // Passes delete an access to a constant component that the vector lacks, in any space.
  return { register, stride, length: isBounded || index.isConstant ? type.components : undefined };
}

function pointerIn(register: Register): PerLane<number> {
  return ({ words }, lane) => addressFromWords(register.low(words, lane), register.high(words, lane));
}

/** Where constant data seems to be: above every buffer, and within 48 bits. */
export const CONSTANT_ADDRESS = 0x7fff_0000_0000;

const globalSpace: Space = ({ environment, program }, _lane, address, size) => {
  if (Number.isNaN(address)) return undefined;
  const { constantData } = program;
  const constant = cellWithin(constantData, 0, constantData.byteLength, address - CONSTANT_ADDRESS, size);
  return constant ?? environment.global(address, size);
};

function bufferSpace(descriptor: Descriptor): Space {
  return (wave, lane, offset, size) => {
    const { buffer, offset: start, range } = descriptor("buffer", wave, lane);
    return cellWithin(buffer.view, start, range, offset, size);
  };
}

/** The counter buffer at a binding of set 0. */
function counterBuffer(binding: number): Variable {
  const type = arrayType({ kind: "counter" }, undefined);
  return new Variable(-1, "counters", Mode.counter, type).set(Attribute.binding, binding);
}

/** A counter variable starts `base` bytes into its buffer. */
function counterSpace(variable: Variable): Space {
  const whole = bufferSpace((part, { environment }) => environment.descriptor(part, variable, 0));
  return (wave, lane, offset, size) => whole(wave, lane, variable.get(Attribute.base) + offset, size);
}

function variableSpace(variable: Variable, program: Program): Space {
  if (variable.mode === Mode.counter) return counterSpace(variable);
  const extent = program.storage.extentOf(variable);
  if (!extent) return explicitSpace(variable.mode, program, variable);
  return program.storage.isShared(variable) ? sharedSpace(extent) : privateSpace(extent, program);
}

function explicitSpace(mode: Mode, program: Program, variable?: Variable): Space {
  const whole = (view: DataView, offset: number, size: number): Cell | undefined =>
    cellWithin(view, 0, view.byteLength, offset, size);
  switch (mode) {
    case Mode.shared:
      return sharedSpace(program.storage.explicitShared);
    case Mode.private:
      return privateSpace(program.storage.scratch, program);
    case Mode.task_payload:
      return (wave, _lane, offset, size) => whole(wave.workgroup.payload, offset, size);
    case Mode.push_constant:
      return (wave, _lane, offset, size) => whole(wave.environment.pushConstants, offset, size);
    default: {
      const what = variable ? `the ${Mode[mode]} variable ${variable.name}` : `${Mode[mode]} memory`;
      throw new EmulatorError("unsupported", `the interpreter cannot address ${what}`);
    }
  }
}

function sharedSpace({ start, size: range }: Extent): Space {
  return (wave, _lane, offset, size) => cellWithin(wave.workgroup.shared, start, range, offset, size);
}

function privateSpace({ start, size: range }: Extent, { storage }: Program): Space {
  return (wave, lane, offset, size) =>
    cellWithin(wave.privateMemory, lane * storage.privateSize + start, range, offset, size);
}
