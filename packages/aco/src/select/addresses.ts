/** How each kind of memory is addressed by vector instructions, on each generation. */
import { Op, type Instr } from "@wavesmith/ir";
import { BUFFER_DESCRIPTOR, Generation, MemorySpace, packDescriptor, rawBufferFields } from "@wavesmith/isa";
import { Above, constant, fixed, Kind, NONE, wideConstant, type Value } from "../machine/value.ts";
import type { AluSelector } from "./alu.ts";
import type { Context } from "./context.ts";

/** The operands that come before an instruction's data, and its address modifiers. */
export interface Address {
  readonly operands: Value[];
  readonly offset: number;
  readonly offen?: boolean;
  readonly idxen?: boolean;
  readonly addr64?: boolean;
}

/** A place in memory. An access may be split, so it gives the address of any byte from there on. */
export interface Place {
  readonly space: MemorySpace;
  /** The widest single access. */
  readonly maxBytes: number;
  at(byte: number): Address;
}

/** A value plus a constant. */
export interface Offset {
  readonly variable: Value | undefined;
  readonly constant: number;
}

const BUFFER_OFFSET_RANGE = 4096;
const FLAT_OFFSET_RANGE = 2048;
const LDS_OFFSET_RANGE = 65536;

/** Takes a constant addend below `range` off an address. Only do so where the hardware's sum wraps as the IR's does. */
export function splitOffset(context: Context, offset: Instr, range: number): Offset {
  const value = context.value(offset);
  if (value.isConstant && value.size === 1) return { variable: undefined, constant: value.low >>> 0 };
  const addend = offset.op === Op.iadd ? offset.sources[1] : undefined;
  if (!addend?.isConstant || addend.high !== 0 || addend.low >= range)
    return { variable: value, constant: 0 };
  return { variable: context.value(offset.sources[0]), constant: addend.low };
}

export function splitAddress(context: Context, address: Instr): Offset {
  return splitOffset(context, address, FLAT_OFFSET_RANGE / 2);
}

/** Moves into the variable part whatever of the constant does not fit an offset field. */
function fitOffset(
  context: Context,
  { variable, constant: total }: Offset,
  byte: number,
  range: number,
): Offset {
  const small = (total + byte) % range;
  const excess = constant(total + byte - small);
  if (variable) return { variable: context.sum(variable, excess), constant: small };
  return { variable: excess.low === 0 ? undefined : excess, constant: small };
}

export function bufferPlace(context: Context, descriptor: Value, offset: Instr): Place {
  const whole = splitOffset(context, offset, context.value(offset).inVgprs ? BUFFER_OFFSET_RANGE : 0);
  return offsetBufferPlace(context, descriptor, whole, 16, context.generation >= Generation.gfx8);
}

/** The scalar offset is left out of bounds checks before GFX8, and of swizzling always. */
function offsetBufferPlace(
  context: Context,
  descriptor: Value,
  whole: Offset,
  maxBytes: number,
  hasScalarOffset: boolean,
): Place {
  return {
    space: MemorySpace.Buffer,
    maxBytes,
    at(byte) {
      const { variable, constant: offset } = fitOffset(context, whole, byte, BUFFER_OFFSET_RANGE);
      if (!variable) return { operands: [descriptor, NONE, constant(0)], offset };
      if (hasScalarOffset && !variable.inVgprs)
        return { operands: [descriptor, NONE, context.toSgprs(variable)], offset };
      return { operands: [descriptor, context.toVgprs(variable), constant(0)], offset, offen: true };
    },
  };
}

export function sharedPlace(context: Context, offset: Instr, base: number): Place {
  // GFX6 checks the register against the size of LDS before it adds the offset.
  const split = splitOffset(context, offset, context.generation === Generation.gfx6 ? 0 : LDS_OFFSET_RANGE);
  const whole = { variable: split.variable ?? context.toVgprs(constant(0)), constant: split.constant + base };
  return {
    space: MemorySpace.Lds,
    maxBytes: 16,
    at(byte) {
      const { variable, constant: offset } = fitOffset(context, whole, byte, LDS_OFFSET_RANGE);
      return { operands: [context.toVgprs(variable!)], offset };
    },
  };
}

/** A scratch address register must not be negative, so constants are added to it first. */
export function scratchPlace(context: Context, offset: Instr, base: number): Place {
  const sum = context.sum(context.value(offset), constant(base));
  const whole = sum.isConstant
    ? { variable: undefined, constant: sum.low >>> 0 }
    : { variable: sum, constant: 0 };
  if (context.generation < Generation.gfx9)
    return offsetBufferPlace(context, fixed(Above.ScratchDescriptor, 4), whole, 4, false);
  return {
    space: MemorySpace.Scratch,
    maxBytes: 16,
    at(byte) {
      const { variable, constant: offset } = fitOffset(context, whole, byte, FLAT_OFFSET_RANGE);
      if (variable?.inVgprs) return { operands: [variable, NONE], offset };
      const needsRegister = variable !== undefined || context.generation < Generation.gfx10_3;
      return { operands: [NONE, needsRegister ? context.toSgprs(variable ?? constant(0)) : NONE], offset };
    },
  };
}

/** A 64-bit address, plus an unsigned 32-bit `index` if there is one, plus a constant from `splitAddress`. */
export function globalPlace(
  context: Context,
  alu: AluSelector,
  base: Value,
  index: Value | undefined,
  start: number,
): Place {
  const { generation } = context;
  if (generation >= Generation.gfx9 && !base.inVgprs) {
    const operands = [context.toVgprs(index ?? constant(0)), context.toSgprs(base)];
    return { space: MemorySpace.Global, maxBytes: 16, at: (byte) => ({ operands, offset: start + byte }) };
  }
  const advance = (address: Value, step: Value): Value => alu.compute(Op.iadd, 64, [address, step]);
  const address = index ? advance(base, context.pair(index, constant(0))) : base;
  const space = globalSpace(generation);
  const descriptor = space === MemorySpace.Buffer ? unboundedDescriptor(context) : undefined;
  return {
    space,
    maxBytes: 16,
    at(byte) {
      const offset = space === MemorySpace.Flat ? 0 : start + byte;
      const excess = start + byte - offset;
      const vgprs = context.toVgprs(excess === 0 ? address : advance(address, wideConstant(excess, 0)));
      return descriptor
        ? { operands: [descriptor, vgprs, constant(0)], offset, addr64: true }
        : { operands: [vgprs, NONE], offset };
    },
  };
}

/** The instructions that reach memory by a 64-bit address. */
export function globalSpace(generation: Generation): MemorySpace {
  if (generation === Generation.gfx6) return MemorySpace.Buffer;
  return generation < Generation.gfx9 ? MemorySpace.Flat : MemorySpace.Global;
}

function unboundedDescriptor(context: Context): Value {
  const { generation } = context;
  const words = packDescriptor(BUFFER_DESCRIPTOR, generation, {
    ...rawBufferFields(generation),
    numRecords: 0xffffffff,
  });
  return context.join(words.map(constant), Kind.Scalar);
}
