/** The shapes of the generated tables of special operands, bit fields and names. */
import type { Generation } from "./generated/chips.ts";

/** Values, each under the first generation that has it. */
export type Since<Value> = readonly (readonly [generation: number, value: Value])[];

export function valueOn<Value>(table: Since<Value>, generation: Generation): Value {
  let index = table.length - 1;
  while (table[index][0] > generation) index--;
  return table[index][1];
}

export interface SpecialOperand {
  readonly name: string;
  readonly code: number;
  /** What the generation encodes. */
  readonly number: number;
  /** It stands for this many numbered registers. */
  readonly count?: number;
  /** The name of this register and the next together. */
  readonly pair?: string;
}

export type Names = Readonly<Record<string, number>>;

/** Runs of bits, least significant first. */
export type BitField = readonly { readonly low: number; readonly width: number }[];
export type BitFields = Readonly<Record<string, BitField>>;

export function readField(field: BitField, word: number): number {
  let value = 0;
  let shift = 0;
  for (const { low, width } of field) {
    value |= ((word >>> low) & ((1 << width) - 1)) << shift;
    shift += width;
  }
  return value;
}

export function writeField(field: BitField, word: number, value: number): number {
  for (const { low, width } of field) {
    const mask = ((1 << width) - 1) << low;
    word = (word & ~mask) | ((value << low) & mask);
    value >>>= width;
  }
  return word;
}

export function fieldLimit(field: BitField): number {
  return readField(field, -1);
}
