/** What vertex and fragment shaders share: values cross between stages as 32-bit words, and leave by exports. */
import { Attribute, DataType, list, Op, type Instr } from "@wavesmith/ir";
import { Opcode } from "@wavesmith/isa";
import { CHANNELS, type OutputScalar } from "../abi/interface.ts";
import type { Inst } from "../machine/inst.ts";
import { NONE, type Value } from "../machine/value.ts";
import type { AluSelector } from "./alu.ts";
import type { Context } from "./context.ts";

/** It has a gap for each channel that is not exported. */
export type Channels = readonly (Value | undefined)[];

export class Export {
  /** A value of `exportTarget`. */
  readonly target: number;
  readonly channels: Channels;
  readonly isCompressed: boolean;

  constructor(target: number, channels: Channels, isCompressed = false) {
    this.target = target;
    this.channels = channels;
    this.isCompressed = isCompressed;
  }
}

const WIDENING = new Map([
  [DataType.float, Op.f2f32],
  [DataType.int, Op.i2i32],
  [DataType.uint, Op.u2u32],
]);

function outputWord(context: Context, alu: AluSelector, { vector, component, type }: OutputScalar): Value {
  const value = context.components(vector)[component];
  return vector.bits === 32 ? value : alu.compute(WIDENING.get(type)!, vector.bits, [value]);
}

export function outputWords(
  context: Context,
  alu: AluSelector,
  scalars: readonly (OutputScalar | undefined)[],
): (Value | undefined)[] {
  const words = list<Value | undefined>();
  for (const scalar of scalars) words.push(scalar && outputWord(context, alu, scalar));
  return words;
}

/** A word as the value that a load of an input gives. A narrow integer is already in its low bits. */
export function narrowInput(context: Context, load: Instr, word: Value): Value {
  const isHalf = load.bits === 16 && load.get(Attribute.data_type) === DataType.float;
  return isHalf ? context.alu(Opcode.v_cvt_f16_f32, [word]) : word;
}

/** An export reads its registers late, so all are filled before the first, and none has to be waited for. */
export function emitExports(context: Context, exports: readonly Export[]): Inst[] {
  const operands = list<Value>();
  for (const { channels } of exports) {
    for (let i = 0; i < CHANNELS; i++) {
      const word = i < channels.length ? channels[i] : undefined;
      operands.push(word ? context.toVgprs(word) : NONE);
    }
  }
  const insts = list<Inst>();
  for (let i = 0; i < exports.length; i++) {
    const inst = context.add(Opcode.exp, [], operands.slice(CHANNELS * i, CHANNELS * (i + 1)));
    inst.modifiers.target = exports[i].target;
    inst.modifiers.compressed = exports[i].isCompressed;
    insts.push(inst);
  }
  return insts;
}
