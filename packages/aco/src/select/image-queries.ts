/** Sizes and counts are read from the descriptor, which is far quicker than asking the texture unit. */
import { Attribute, Dim, Op, type Instr } from "@wavesmith/ir";
import { BUFFER_DESCRIPTOR, fieldPosition, Generation, IMAGE_DESCRIPTOR, Opcode } from "@wavesmith/isa";
import { constant, type Value } from "../machine/value.ts";
import type { AluSelector } from "./alu.ts";
import { usedComponents, type Context } from "./context.ts";
import { axesOf } from "./image-coordinates.ts";

/** The high word of a product with this is two thirds of the other factor. */
const TWO_THIRDS = 0xaaaaaaab;
const EXTENTS = ["width", "height", "depth"] as const;

export class ImageQueries {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly instr: Instr;
  private readonly words: readonly Value[];

  constructor(context: Context, alu: AluSelector, instr: Instr, descriptor: Value) {
    this.context = context;
    this.alu = alu;
    this.instr = instr;
    this.words = context.split(descriptor);
  }

  size(): Value[] {
    const { context, instr } = this;
    const dim = instr.get(Attribute.dim);
    if (dim === Dim.buffer) return [this.texelCount()];
    const lod = instr.sources[instr.info.lodSource!];
    const axes = dim === Dim.cube ? 2 : axesOf(dim);
    const extents = this.extents(axes, lod.op === Op.absent ? constant(0) : context.value(lod));
    if (!instr.get(Attribute.array) || !(usedComponents(instr) >> axes))
      return [...extents, constant(0)].slice(0, instr.components);
    const layers = this.span("baseArray", context.generation < Generation.gfx9 ? "lastArray" : "depth");
    return [...extents, dim === Dim.cube ? this.third(layers, 1) : layers];
  }

  /** The first axes at a level of the view. */
  extents(axes: number, lod: Value): Value[] {
    const { context, alu } = this;
    const whole = EXTENTS.slice(0, axes).map((name) => context.sum(this.field(name), constant(1)));
    if (this.instr.get(Attribute.multisampled)) return whole;
    const level = context.sum(this.field("baseLevel"), lod);
    return whole.map((extent) =>
      alu.compute(Op.umax, 32, [alu.compute(Op.ushr, 32, [extent, level]), constant(1)]),
    );
  }

  levels(): Value {
    return this.instr.get(Attribute.multisampled) ? constant(1) : this.span("baseLevel", "lastLevel");
  }

  samples(): Value {
    if (!this.instr.get(Attribute.multisampled)) return constant(1);
    return this.context.alu(Opcode.s_lshl_b32, [constant(1), this.field("lastLevel")]);
  }

  private span(first: ImageField, last: ImageField): Value {
    return this.context.sum(
      this.alu.compute(Op.isub, 32, [this.field(last), this.field(first)]),
      constant(1),
    );
  }

  private field(name: ImageField): Value {
    const { context, words } = this;
    const { word, shift, width } = fieldPosition(IMAGE_DESCRIPTOR, context.generation, name)!;
    const inFirst = Math.min(width, 32 - shift);
    const low = context.bitField(words[word], shift, inFirst);
    if (inFirst === width) return low;
    const high = context.bitField(words[word + 1], 0, width - inFirst);
    // Only the width spans two words, with its lowest two bits in the first.
    return context.alu(Opcode.s_lshl2_add_u32, [high, low]);
  }

  /** Divides by three, and then by two `halvings` times. */
  private third(value: Value, halvings: number): Value {
    const { alu } = this;
    const twoThirds = alu.compute(Op.umul_high, 32, [value, constant(TWO_THIRDS)]);
    return alu.compute(Op.ushr, 32, [twoThirds, constant(1 + halvings)]);
  }

  /** GFX8 counts a texel buffer in bytes. A stride is a power of two, or three times one. */
  private texelCount(): Value {
    const { context, alu, words } = this;
    const records = words[fieldPosition(BUFFER_DESCRIPTOR, context.generation, "numRecords")!.word];
    if (context.generation !== Generation.gfx8) return records;
    const { word, shift, width } = fieldPosition(BUFFER_DESCRIPTOR, context.generation, "stride")!;
    const stride = context.bitField(words[word], shift, width);
    const twos = alu.compute(Op.find_lsb, 32, [stride]);
    const scaled = alu.compute(Op.ushr, 32, [records, twos]);
    const third = context.toScalar(this.third(scaled, 0));
    const isPowerOfTwo = context.alu(Opcode.s_cmp_eq_u32, [
      alu.compute(Op.ushr, 32, [stride, twos]),
      constant(1),
    ]);
    return context.alu(Opcode.s_cselect_b32, [scaled, third, isPowerOfTwo]);
  }
}

type ImageField = keyof typeof IMAGE_DESCRIPTOR.fields;
