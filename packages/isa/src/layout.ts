/** The shapes of the generated packers and unpackers. Both directions come from defs/amd/formats/. */
import type { Encoding } from "./encoding.ts";
import type { Format } from "./generated/formats.ts";
import type { MachineInstruction } from "./generated/machine-instruction.ts";
import { OFF, VGPR0 } from "./registers.ts";

/** In a register field that the opcode does not use. */
export const UNUSED = -1;

/** `fields` is indexed by `Field` and holds the generation's register numbers; `addresses` holds VGPR numbers. */
export interface Layout {
  readonly format: Format;
  readonly encoding: Encoding;
  readonly variant: string | undefined;
  /** Its length, without a literal. */
  readonly words: number;
  /** How many image addresses it names after the first. */
  readonly addresses: number;
  /** A literal may follow. */
  readonly literal: boolean;
  /** It holds the literal in a field. */
  readonly constant: boolean;
  /** The top bit of a 16-bit operand's VGPR number picks the register's half. */
  readonly halves: boolean;
  /** A bit for each `Field` that it has. */
  readonly fields: number;
  /** The modifiers that concern its format. `allowed` and `required` have a bit for each. */
  readonly group: { readonly names: readonly string[]; used(instruction: MachineInstruction): number };
  readonly allowed: number;
  readonly required: number;
  /** Fills `words`, or returns the name of a field whose value does not fit. */
  pack(
    instruction: MachineInstruction,
    opcode: number,
    fields: Int32Array,
    addresses: Int32Array,
    words: Int32Array,
  ): string | undefined;
}

export interface Unpacker {
  /** The bits of the first two words that identify the layout, and their values. */
  readonly mask0: number;
  readonly match0: number;
  readonly mask1: number;
  readonly match1: number;
  readonly matchedBits: number;
  opcode(word0: number, word1: number): number;
  unpack(
    words: Uint32Array,
    index: number,
    instruction: MachineInstruction,
    fields: Int32Array,
    addresses: Int32Array,
  ): void;
}

/** What a register field holds; negative if it cannot. `off` is what it holds for `OFF`. */
export function sourceBits(number: number, off: number): number {
  if (number === UNUSED) return 0;
  return number === OFF ? off : number;
}

export function vgprBits(number: number, off: number): number {
  if (number === UNUSED) return 0;
  return number === OFF ? off : number - VGPR0;
}
