/** Uniform buffers, push constants and the driver's constants: from the constant cache, or else by fetches. */
import { Attribute, Op, type Instr } from "@wavesmith/ir";
import { AluOp } from "@wavesmith/isa/r600";
import { VECTOR_BYTES, type DriverValue } from "../abi/bindings.ts";
import { cachedConstant, CHANNELS, register, VECTORS_PER_BANK, type Operand } from "../machine/operand.ts";
import type { Context } from "./context.ts";
import { descriptorOf, fetchWords, resultsOf } from "./fetches.ts";
import { knownLowBits, locateWord, pickWord, splitOffset, VECTOR_SHIFT } from "./offsets.ts";

/** A constant buffer, which is `number` plus any `index`. */
interface Buffer {
  readonly number: number;
  readonly index: Operand | undefined;
}

export function selectConstantLoad(context: Context, load: Instr): void {
  const buffer = bufferOf(context, load);
  const offset = load.sources[load.info.offsetSource!];
  const base = load.get(Attribute.base);
  if (knownLowBits(context.shader, offset) >= VECTOR_SHIFT) {
    const { index, bytes } = splitOffset(context, offset, VECTOR_SHIFT);
    return context.defineComponents(load, readWords(context, buffer, index, bytes + base, load.components));
  }
  // A fetch addresses whole vectors, so each word is picked out of its own.
  const words = Array.from({ length: load.components }, (_, word) => {
    const [index, channel] = locateWord(context, offset, base + 4 * word);
    return pickWord(context, channel, readWords(context, buffer, index, 0, CHANNELS));
  });
  return context.defineComponents(load, words);
}

/** Words of a value that the driver supplies, from one element of it if it has several. */
export function driverWords(
  context: Context,
  value: DriverValue,
  words = 1,
  { count = 1, element = 0, index }: { count?: number; element?: number; index?: Operand | undefined } = {},
): Operand[] {
  const { bindings } = context;
  const bytes = bindings.driverOffset(value, count) + element * VECTOR_BYTES;
  return readWords(context, { number: bindings.driverBuffer, index: undefined }, index, bytes, words);
}

/** A size that the driver supplies for the descriptor of a handle. */
export function descriptorSize(
  context: Context,
  kind: Extract<DriverValue, { set: number }>["kind"],
  handle: Instr,
): Operand {
  const { slots, element, index } = descriptorOf(context, handle);
  const { variable, count } = slots;
  const value = { kind, set: variable.get(Attribute.set), binding: variable.get(Attribute.binding) };
  return driverWords(context, value, 1, { count, element, index })[0];
}

function bufferOf(context: Context, load: Instr): Buffer {
  if (load.op === Op.load_push_constant)
    return { number: context.bindings.pushConstantBuffer!, index: undefined };
  const { slots, element, index } = descriptorOf(context, load.sources[0]);
  return { number: slots.first + element, index };
}

function readWords(
  context: Context,
  buffer: Buffer,
  index: Operand | undefined,
  bytes: number,
  count: number,
): Operand[] {
  const words: Operand[] = [];
  const isInCache =
    buffer.number < context.chip.constantBuffers && bytes + 4 * count <= VECTORS_PER_BANK * VECTOR_BYTES;
  if (isInCache && !index) {
    for (let i = 0; i < count; i++) words.push(readCached(context, buffer, (bytes >> 2) + i));
    return words;
  }
  for (let done = 0; done < count; done += CHANNELS) {
    const element = { index, bytes: bytes + 4 * done };
    const size = Math.min(count - done, CHANNELS);
    words.push(...resultsOf(fetchWords(context, buffer.number, buffer.index, element, VECTOR_SHIFT, size)));
  }
  return words;
}

function readCached(context: Context, { number, index }: Buffer, word: number): Operand {
  const constant = cachedConstant(number, word);
  if (!index) return constant;
  const result = context.program.newValue();
  context.emit(AluOp.MOV, result, [constant]).addIndex(index);
  return register(result);
}
