import { OFF } from "@wavesmith/isa";
import type { Inst } from "./inst.ts";
import type { MachineBlock } from "./program.ts";

/** The first three kinds are the register banks, and index the tables that are kept for each. */
export enum Kind {
  /** SGPRs. These follow the linear control-flow graph. */
  Scalar,
  /** VGPRs that hold a value in the active lanes alone. These follow the logical graph. */
  Vector,
  /** VGPRs that hold a value in every lane. They live within one stretch of whole-wave code. */
  Linear,
  /** The scalar condition code. It is never saved, so nothing may overwrite it between definition and use. */
  Condition,
  Constant,
  /** A register that the allocator does not hand out, such as exec. */
  Fixed,
  /** An operand of a phi or a join whose value does not matter. */
  Undefined,
}

export type Bank = Kind.Scalar | Kind.Vector | Kind.Linear;
export const BANKS: readonly Bank[] = [Kind.Scalar, Kind.Vector, Kind.Linear];

/**
 * Some registers sit above all those that are allocated, so their numbers are known only afterwards.
 * Until the code is expanded, each such group has its own range of codes.
 */
export enum Above {
  LinearVgprs = 0x400,
  /** The VGPRs whose lanes hold spilled SGPRs. */
  SpillVgprs = 0x600,
  /** The VGPRs that the halves of a GFX10 wave64 share. */
  SharedVgprs = 0x800,
  /** The four SGPRs that describe scratch memory before GFX9. */
  ScratchDescriptor = 0xa00,
  /** The pairs of SGPRs in which a fragment shader keeps masks that control flow changes. */
  KeptMasks = 0xc00,
}

/**
 * An SSA temporary, or any other operand. Sizes are in dwords: a value of 8 or 16 bits takes a whole register,
 * with anything above it, and a boolean is a lane mask with anything in its inactive lanes.
 */
export class Value {
  /** Dense among temporaries, and -1 for the rest. */
  readonly id: number;
  readonly kind: Kind;
  readonly size: number;
  /** A constant's words, signed; a fixed register's code is `low`. */
  readonly low: number;
  readonly high: number;
  definer: Inst | undefined;
  /** Where it is at the point that the allocator has reached; -1 before its definition, or if it is in no register. */
  register: number;
  /** Scratch for one pass at a time, with numbers from `Program.newMark`. */
  mark: number;
  /** The join that it dies in, which the allocator finds. */
  join: Inst | undefined;
  /** Whether the instruction that the allocator has reached is its last use. */
  isDying: boolean;
  /** Its dwords as values of their own, if it was made from them or has been split. */
  parts: readonly Value[] | undefined;
  /** The same value in the other bank, if it has been copied there. */
  twin: Value | undefined;
  /** The blocks that made `parts` and `twin`, outside which they may not exist. Undefined means everywhere. */
  partsBlock: MachineBlock | undefined;
  twinBlock: MachineBlock | undefined;

  constructor(id: number, kind: Kind, size: number, low: number, high: number) {
    this.id = id;
    this.kind = kind;
    this.size = size;
    this.low = low;
    this.high = high;
    this.definer = undefined;
    this.register = kind === Kind.Fixed ? low : -1;
    this.mark = 0;
    this.join = undefined;
    this.isDying = false;
    this.parts = undefined;
    this.twin = undefined;
    this.partsBlock = undefined;
    this.twinBlock = undefined;
  }

  /** Whether the register allocator places it. */
  get isAllocated(): boolean {
    return this.kind <= Kind.Linear;
  }

  get inVgprs(): boolean {
    return this.kind === Kind.Vector || this.kind === Kind.Linear;
  }

  get isConstant(): boolean {
    return this.kind === Kind.Constant;
  }
}

const SMALL_CONSTANTS = Array.from({ length: 65 }, (_, word) => new Value(-1, Kind.Constant, 1, word, 0));

export function constant(word: number): Value {
  if (word >>> 0 < SMALL_CONSTANTS.length) return SMALL_CONSTANTS[word >>> 0];
  return new Value(-1, Kind.Constant, 1, word | 0, 0);
}

const floatBits = new DataView(new ArrayBuffer(4));

export function float(value: number): Value {
  floatBits.setFloat32(0, value);
  return constant(floatBits.getInt32(0));
}

export function wideConstant(low: number, high: number): Value {
  return new Value(-1, Kind.Constant, 2, low | 0, high | 0);
}

export function fixed(register: number, size: number): Value {
  return new Value(-1, Kind.Fixed, size, register, 0);
}

/** An optional operand or definition that is left out. */
export const NONE = fixed(OFF, 0);
export const UNDEFINED = new Value(-1, Kind.Undefined, 0, 0, 0);
/** A part of a tuple that is left as it is. */
export const UNDEFINED_WORD = new Value(-1, Kind.Undefined, 1, 0, 0);

/** Where each is, at the point that the allocator has reached. */
export function registersOf(values: readonly Value[]): number[] {
  // Literals are made at their final size, and in one step.
  if (values.length === 1) return [values[0].register];
  if (values.length === 2) return [values[0].register, values[1].register];
  if (values.length === 3) return [values[0].register, values[1].register, values[2].register];
  const registers: number[] = [];
  for (let i = 0; i < values.length; i++) registers.push(values[i].register);
  return registers;
}
