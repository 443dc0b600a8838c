/** Scratch memory, which is one array of GPRs that the address register indexes. */
import { Attribute, CompileError, type Instr } from "@wavesmith/ir";
import { AluOp } from "@wavesmith/isa/r600";
import { Order } from "../machine/node.ts";
import { ALL_CHANNELS, arrayElement, CHANNELS, literal, register, type Operand } from "../machine/operand.ts";
import type { Context } from "./context.ts";
import { knownLowBits, locateWord, pickWord, splitOffset, VECTOR_SHIFT, WORD_SHIFT } from "./offsets.ts";

/** An array is spread over no more GPRs than this to make it quicker to index. */
const MOST_SPREAD_GPRS = 64;

interface Place {
  readonly index: Operand | undefined;
  readonly gpr: number;
  readonly channel: number;
}

export class ArraySelector {
  private readonly context: Context;
  /** A GPR holds `1 << shift` bytes. An index picks only the GPR, so the channel should be known from the offset. */
  private readonly shift: number;

  constructor(context: Context, accesses: readonly Instr[]) {
    const { shader, program, chip } = context;
    const bytes = accesses.length > 0 ? Math.max(shader.get(Attribute.scratch_size), 4) : 0;
    const known = accesses.reduce(
      (least, access) => Math.min(least, knownLowBits(shader, offsetOf(access))),
      VECTOR_SHIFT,
    );
    this.context = context;
    this.shift = bytes / 2 ** known > MOST_SPREAD_GPRS ? VECTOR_SHIFT : known;
    program.arrayGprs = Math.ceil(bytes / 2 ** this.shift);
    program.arrayChannels = 1 << (this.shift - WORD_SHIFT);
    if (program.arrayGprs > chip.gprs) {
      const message = `private arrays need ${program.arrayGprs} registers, and ${chip.name} has ${chip.gprs}`;
      throw new CompileError("limit", message, accesses[0].position);
    }
  }

  load(load: Instr): void {
    const { context } = this;
    const words = this.isChannelKnown(load)
      ? this.places(load, load.components).map(this.read, this)
      : Array.from({ length: load.components }, (_, word) => {
          const [places, channel] = this.candidates(load, word);
          return pickWord(context, channel, places.map(this.read, this));
        });
    context.defineComponents(load, words);
  }

  store(store: Instr): void {
    const { context } = this;
    const words = context.components(store.sources[0]);
    if (this.isChannelKnown(store)) {
      this.places(store, words.length).forEach((place, word) => this.write(place, words[word]));
      return;
    }
    words.forEach((data, word) => {
      const [places, channel] = this.candidates(store, word);
      const merged = places.map((place, position) =>
        context.alu(AluOp.CNDE_INT, context.sum(channel, literal(-position)), data, this.read(place)),
      );
      places.forEach((place, position) => this.write(place, merged[position]));
    });
  }

  private isChannelKnown(access: Instr): boolean {
    return knownLowBits(this.context.shader, offsetOf(access)) >= this.shift;
  }

  private places(access: Instr, count: number): Place[] {
    const { shift, context } = this;
    const { index, bytes, bound } = splitOffset(context, offsetOf(access), shift);
    const first = bytes + access.get(Attribute.base);
    const lastGpr = context.program.arrayGprs - 1;
    const gprOf = (word: number): number => Math.min(Math.floor((first + 4 * word) / 2 ** shift), lastGpr);
    const clamped = index && this.clamp(index, bound, lastGpr - gprOf(count - 1));
    return Array.from({ length: count }, (_, word) => ({
      index: clamped,
      gpr: gprOf(word),
      channel: ((first >>> WORD_SHIFT) + word) & (context.program.arrayChannels - 1),
    }));
  }

  /** The four channels that one word of an access may be in, and which it is. */
  private candidates(access: Instr, word: number): [Place[], Operand] {
    const { context } = this;
    const [gpr, channel] = locateWord(context, offsetOf(access), access.get(Attribute.base) + 4 * word);
    const index = this.clamp(gpr, Infinity, context.program.arrayGprs - 1);
    return [
      Array.from({ length: CHANNELS }, (_, position) => ({ index, gpr: 0, channel: position })),
      channel,
    ];
  }

  /** An index past the end would reach other values' registers. */
  private clamp(index: Operand, bound: number, most: number): Operand {
    const { context } = this;
    return bound <= most ? context.inRegister(index) : context.alu(AluOp.MIN_UINT, index, literal(most));
  }

  private read({ index, gpr, channel }: Place): Operand {
    const result = this.context.program.newValue();
    const node = this.context.emit(AluOp.MOV, result, [arrayElement(gpr, channel)]);
    node.order = Order.ArrayLoad;
    if (index) node.addIndex(index);
    return register(result);
  }

  private write({ index, gpr, channel }: Place, data: Operand): void {
    const element = this.context.program.newValue(channel);
    element.isInArray = true;
    element.gpr = gpr;
    const node = this.context.emit(AluOp.MOV, element, [data]);
    node.order = Order.ArrayStore;
    // Without slot t, two stores to one element cannot share a group.
    node.slots = ALL_CHANNELS;
    if (index) node.addIndex(index);
  }
}

function offsetOf(access: Instr): Instr {
  return access.sources[access.info.offsetSource!];
}
