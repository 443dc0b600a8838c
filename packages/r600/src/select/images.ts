/** Accesses to images, textures and texel buffers that need no sampler. */
import { Attribute, axesOf, canReorder, Dim, Op, Operation, type Instr } from "@wavesmith/ir";
import { AluOp, FetchOp, RatOp } from "@wavesmith/isa/r600";
import { CHANNELS, literal, OperandKind, ZERO, type Operand } from "../machine/operand.ts";
import { descriptorSize } from "./constants.ts";
import type { Context } from "./context.ts";
import { descriptorOf, fetchTexel, fetchUnsampled, resultsOf, type Descriptor } from "./fetches.ts";
import type { MemorySelector } from "./memory.ts";
import { selectSample } from "./textures.ts";

export class ImageSelector {
  private readonly context: Context;
  private readonly memory: MemorySelector;
  /** A fragment's x and y, from which an input attachment's coordinates count. */
  private readonly pixel: () => readonly Operand[];

  constructor(context: Context, memory: MemorySelector, pixel: () => readonly Operand[]) {
    this.context = context;
    this.memory = memory;
    this.pixel = pixel;
  }

  select(instr: Instr): void {
    const { context, memory } = this;
    const { name, operation, resourceSource, dataSource } = instr.info;
    const isNarrow = ({ bits }: Instr): boolean => bits === 8 || bits === 16;
    if (isNarrow(instr) || instr.sources.some(isNarrow)) context.refuse(`${name} on 16-bit values`);
    if (instr.get(Attribute.sparse)) context.refuse("sparse residency");
    const handle = instr.sources[resourceSource!];

    switch (operation) {
      case Operation.load:
      case Operation.fetch:
        return context.defineComponents(instr, this.load(instr, descriptorOf(context, handle)));
      case Operation.store: {
        const data = context.components(instr.sources[dataSource!]);
        const texel = Array.from({ length: CHANNELS }, (_, channel) => data[channel] ?? ZERO);
        return void memory.write(
          RatOp.STORE_TYPED,
          descriptorOf(context, handle),
          this.ratAddress(instr),
          texel,
        );
      }
      case Operation.atomic:
      case Operation.atomic_swap:
        return memory.atomic(instr, descriptorOf(context, handle), this.ratAddress(instr));
      case Operation.size:
        return context.defineComponents(instr, this.size(instr, handle));
      case Operation.levels:
        return context.define(instr, this.query(handle, ZERO)[3]);
      case Operation.samples: {
        const isMultisampled = instr.get(Attribute.multisampled);
        return context.define(
          instr,
          isMultisampled ? descriptorSize(context, "sample-count", handle) : literal(1),
        );
      }
      case Operation.samples_identical:
        // Images are not compressed by sample, so nothing is ever known about them.
        return context.define(instr, ZERO);
      case Operation.fragment_mask_load:
        return context.refuse(name);
      default:
        return selectSample(context, instr);
    }
  }

  private load(instr: Instr, descriptor: Descriptor): Operand[] {
    const { context, memory } = this;
    if (descriptor.slots.isWritten && !canReorder(instr)) {
      return memory.readThroughRat(descriptor, this.ratAddress(instr));
    }
    const [x, y, z] = this.coordinates(instr);
    if (instr.get(Attribute.dim) === Dim.buffer) {
      const resource = descriptor.slots.first + descriptor.element;
      return memory.read(instr, () => fetchTexel(context, resource, descriptor.index, x));
    }
    const { sampleSource, lodSource } = instr.info;
    const w = context.operand(instr.sources[instr.get(Attribute.multisampled) ? sampleSource! : lodSource!]);
    return memory.read(instr, () => fetchUnsampled(context, FetchOp.LD, descriptor, [x, y, z, w]));
  }

  private size(instr: Instr, handle: Instr): Operand[] {
    const { context } = this;
    const dim = instr.get(Attribute.dim);
    if (dim === Dim.buffer) return [descriptorSize(context, "texel-count", handle)];
    const size = this.query(handle, context.operand(instr.sources[instr.info.lodSource!]));
    if (dim === Dim.cube && instr.get(Attribute.array))
      size[2] = descriptorSize(context, "cube-count", handle);
    return size;
  }

  private query(handle: Instr, level: Operand): Operand[] {
    const descriptor = descriptorOf(this.context, handle);
    return resultsOf(
      fetchUnsampled(this.context, FetchOp.GET_TEXTURE_RESINFO, descriptor, [level, level, level, level]),
    );
  }

  private ratAddress(instr: Instr): Operand[] {
    const { context } = this;
    const { lodSource } = instr.info;
    if (instr.get(Attribute.multisampled)) context.refuse("a write to a multisampled image");
    const level = lodSource === undefined ? ZERO : context.operand(instr.sources[lodSource]);
    if (level.kind !== OperandKind.Literal || level.word !== 0) context.refuse("a level of a written image");
    const coordinates = this.coordinates(instr);
    return instr.get(Attribute.dim) === Dim.buffer ? coordinates.slice(0, 1) : coordinates;
  }

  /** Integer x, y and z. A layer always goes in z. */
  private coordinates(instr: Instr): Operand[] {
    const { context } = this;
    const dim = instr.get(Attribute.dim);
    const given = context.components(instr.sources[instr.info.coordinateSource!]);
    const offset = instr.op === Op.tex_fetch ? instr.source("texel_offset") : undefined;
    const steps = dim === Dim.subpass ? this.wholePixel() : offset && context.components(offset);
    const [x, y = ZERO, z = ZERO] = given
      .slice(0, axesOf(dim))
      .map((part, axis) => (steps ? context.sum(steps[axis], part) : part));
    return [x, y, instr.get(Attribute.array) && dim !== Dim.cube ? given[axesOf(dim)] : z];
  }

  private wholePixel(): Operand[] {
    const { context } = this;
    return this.pixel().map((part) => context.alu(AluOp.FLT_TO_INT, context.alu(AluOp.TRUNC, part)));
  }
}
