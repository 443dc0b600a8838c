/** What machine instructions read and write. */
import { selectOfWord, Select } from "@wavesmith/isa/r600";
import type { Node } from "./node.ts";

export const CHANNELS = 4;
export const EACH_CHANNEL: readonly number[] = [0, 1, 2, 3];
export const ALL_CHANNELS = 0b1111;
export const UNASSIGNED = -1;

/** One channel of one GPR, once the scheduler has chosen the first and the allocator the second. */
export class Value {
  readonly id: number;
  channel: number;
  gpr = UNASSIGNED;
  tuple: Tuple | undefined = undefined;
  /** An element of the indexed array, whose `gpr` counts from the array's start until allocation. */
  isInArray = false;
  /** Only what was a phi is written more than once. What the hardware loads is never written. */
  writes = 0;
  reads = 0;

  // Scratch for one pass at a time.
  writer: Node | undefined = undefined;
  readers: Node[] | undefined = undefined;
  replacement: Value | undefined = undefined;
  /** The number of the group that last wrote it, and the slot from which the next group can take it. */
  group = UNASSIGNED;
  slot = 0;
  start = UNASSIGNED;
  end = UNASSIGNED;

  constructor(id: number, channel: number) {
    this.id = id;
    this.channel = channel;
  }
}

/** Values that must share a GPR, because one fetch, export or memory write names them together. */
export class Tuple {
  readonly members: Value[] = [];
  /** The channels that members have. */
  taken = 0;
  gpr = UNASSIGNED;

  add(value: Value): void {
    this.members.push(value);
    value.tuple = this;
    if (value.channel !== UNASSIGNED) this.taken |= 1 << value.channel;
    if (value.gpr !== UNASSIGNED) this.gpr = value.gpr;
  }
}

/** The channels that a value could still be written to. */
export function openChannels({ channel, tuple }: Value): number {
  return channel === UNASSIGNED ? ALL_CHANNELS & ~(tuple?.taken ?? 0) : 1 << channel;
}

export function assignChannel(value: Value, channel: number): void {
  value.channel = channel;
  if (value.tuple) value.tuple.taken |= 1 << channel;
}

export enum OperandKind {
  /** A component of a vector that nothing looks at. */
  Unused,
  Register,
  /** A value that the group before has just computed, read as PV or PS. */
  Previous,
  /** `word` holds its bits, whether it needs a literal or is an inline constant. */
  Literal,
  /** `word` counts vectors from the start of bank 0. */
  Constant,
  /** `word` counts registers from the start of the indexed array. */
  Array,
  /** Any other select, such as a parameter. */
  Special,
}

export class Operand {
  readonly kind: OperandKind;
  value: Value | undefined;
  readonly word: number;
  readonly select: number;
  /** A register's is its value's. */
  readonly channel: number;
  readonly negate: boolean;
  readonly absolute: boolean;

  constructor(
    kind: OperandKind,
    value: Value | undefined,
    word: number,
    select: number,
    channel: number,
    negate = false,
    absolute = false,
  ) {
    this.kind = kind;
    this.value = value;
    this.word = word;
    this.select = select;
    this.channel = channel;
    this.negate = negate;
    this.absolute = absolute;
  }

  get isPlainRegister(): boolean {
    return this.kind === OperandKind.Register && !this.negate && !this.absolute;
  }

  withModifiers(negate: boolean, absolute: boolean): Operand {
    return new Operand(this.kind, this.value, this.word, this.select, this.channel, negate, absolute);
  }
}

export const UNUSED = new Operand(OperandKind.Unused, undefined, 0, 0, 0);
export const ZERO = literal(0);
export const ONE = floatLiteral(1);
export const TRUE = literal(-1);

export function register(value: Value): Operand {
  return new Operand(OperandKind.Register, value, 0, 0, 0);
}

export function literal(word: number): Operand {
  return new Operand(OperandKind.Literal, undefined, word | 0, selectOfWord(word), 0);
}

export function floatLiteral(value: number): Operand {
  return literal(new Int32Array(Float32Array.of(value).buffer)[0]);
}

export function special(select: number, channel = 0): Operand {
  return new Operand(OperandKind.Special, undefined, 0, select, channel);
}

export function arrayElement(offset: number, channel: number): Operand {
  return new Operand(OperandKind.Array, undefined, offset, 0, channel);
}

/** A constant buffer holds this many vectors. */
export const VECTORS_PER_BANK = 4096;

/** A word of the constant cache. */
export function cachedConstant(bank: number, word: number): Operand {
  return new Operand(OperandKind.Constant, undefined, bank * VECTORS_PER_BANK + (word >> 2), 0, word & 3);
}

export function needsLiteral({ kind, select }: Operand): boolean {
  return kind === OperandKind.Literal && select === (Select.Literal as number);
}
