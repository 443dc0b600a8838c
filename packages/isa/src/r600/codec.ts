/** What the generated packers and unpackers are made of. */
import { EncodingError } from "../encoding-error.ts";
import type { ChipClass } from "../generated/r600-chips.ts";

/** The fields of an instruction that follow from the program's structure. */
export class Frame {
  opcode = 0;
  /** The number of a RAT operation. */
  operation = 0;
  address = 0;
  /** The length of a clause, less one. */
  count = 0;
  /** The instruction ends its group. */
  last = false;
}

export interface FieldInfo {
  readonly name: string;
  /** The enum that names the values. */
  readonly values?: Readonly<Record<string, string | number>>;
}

export interface Codec<Instruction> {
  readonly words: number;
  /** The fields that are not within a list. */
  readonly fields: readonly FieldInfo[];
  /** The opcode number, if the words have this format; otherwise -1 or a number that no opcode has. */
  opcode(chipClass: ChipClass, words: Uint32Array, at: number): number;
  pack(chipClass: ChipClass, record: Instruction, frame: Frame, words: Uint32Array, at: number): void;
  /** The record's lists must be as long as the format's. */
  unpack(chipClass: ChipClass, record: Instruction, frame: Frame, words: Uint32Array, at: number): void;
}

export function fit(value: number, width: number, field: string): number {
  if ((value << (32 - width)) >>> (32 - width) !== value) overflow(value, width, field);
  return value;
}

export function fitSigned(value: number, width: number, field: string): number {
  if ((value << (32 - width)) >> (32 - width) !== value) overflow(value, width, field);
  return value & ((1 << width) - 1);
}

function overflow(value: number, width: number, field: string): never {
  throw new EncodingError(`${value} does not fit in the ${width} bits of ${field}`);
}

export function refuse(field: string): never {
  throw new EncodingError(`its encoding has no ${field}`);
}
