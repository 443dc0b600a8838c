/** Storage images, textures and texel buffers. */
import {
  Attribute,
  DataType,
  Dim,
  Family,
  ImageFormat,
  list,
  Op,
  Operation,
  type Instr,
} from "@wavesmith/ir";
import { Generation, ImageFeature, MemoryEffect, MemorySpace, Opcode, type OpcodeInfo } from "@wavesmith/isa";
import { bitCount } from "@wavesmith/numerics";
import { CHANNELS } from "../abi/interface.ts";
import type { Inst } from "../machine/inst.ts";
import { constant, float, Kind, NONE, type Value } from "../machine/value.ts";
import type { Address } from "./addresses.ts";
import type { AluSelector } from "./alu.ts";
import { usedComponents, type Context } from "./context.ts";
import {
  dimensionOf,
  isLayered,
  lowestIfStill,
  packTexelOffset,
  sampleCoordinates,
  texelAddress,
} from "./image-coordinates.ts";
import { ImageQueries } from "./image-queries.ts";
import type { Resources } from "./resources.ts";
import { atomicAt, emitAccess } from "./transfers.ts";

/** An image instruction's address operand, and any further addresses in registers of their own. */
interface ImageAddress extends Address {
  readonly further: Value[];
}

export class ImageSelector {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly resources: Resources;

  constructor(context: Context, alu: AluSelector, resources: Resources) {
    this.context = context;
    this.alu = alu;
    this.resources = resources;
  }

  select(instr: Instr): void {
    this.refuseWhatIsMissing(instr);
    switch (instr.info.operation) {
      case Operation.load:
      case Operation.fetch:
        return this.load(instr);
      case Operation.store:
        return this.store(instr);
      case Operation.atomic:
      case Operation.atomic_swap:
        return this.atomic(instr);
      case Operation.sample:
      case Operation.sample_lod:
      case Operation.sample_grad:
      case Operation.gather:
        return this.sample(instr);
      case Operation.query_lod:
        return this.queryLod(instr);
      case Operation.size:
        return this.context.defineComponents(instr, this.queries(instr).size());
      case Operation.levels:
        return this.context.define(instr, this.queries(instr).levels());
      case Operation.samples:
        return this.context.define(instr, this.queries(instr).samples());
      case Operation.samples_identical:
        // Images are not compressed by sample, so nothing is ever known about them.
        return this.context.define(instr, this.context.maskOf(false));
      default:
        return this.context.refuse(instr.info.name);
    }
  }

  private refuseWhatIsMissing(instr: Instr): void {
    const { context } = this;
    const { name, resourceSource } = instr.info;
    if (isNarrow(instr) || instr.sources.some(isNarrow)) context.refuse(`${name} on 16-bit values`);
    const handle = instr.sources[resourceSource!];
    if (handle.op === Op.absent || handle.info.kind === "deref")
      context.refuse(`${name} with no descriptor handle`);
  }

  private descriptor(instr: Instr): Value {
    return this.resources.descriptor(
      instr.sources[instr.info.resourceSource!],
      isBuffer(instr) ? "texel-buffer" : "image",
    );
  }

  private sampler(instr: Instr): Value {
    return this.resources.sampler(instr.source("sampler")!, instr.source("texture")!);
  }

  /** A 64-bit texel has one channel, which the hardware sees as two. */
  private load(instr: Instr): void {
    const { context } = this;
    const used = instr.bits === 64 ? 0b11 : usedChannels(instr);
    let dwords: Value[];
    if (isBuffer(instr)) {
      const count = 32 - Math.clz32(used);
      const info = context.memoryOpcodes.formatted(MemoryEffect.Load, count);
      const words = this.fetch(instr, info, this.indexAddress(instr), count);
      dwords = [0, 1, 2, 3]
        .map((channel) => (channel < count ? words[channel] : constant(0)))
        .concat(words.slice(count));
    } else {
      const [address, features] = this.texelAddressWithLevel(instr);
      dwords = this.read(instr, context.memoryOpcodes.image(MemoryEffect.Load, features)!, address, used);
    }
    context.defineDwords(
      instr,
      instr.bits === 64 ? [dwords[0], dwords[1], ...[0, 0, 0, 0, 1, 0].map(constant)] : dwords,
    );
  }

  private store(instr: Instr): void {
    const { context } = this;
    const value = instr.sources[instr.info.dataSource!];
    const data = context.join(
      context.dwords(value).slice(0, (value.bits / 32) * channelsOf(instr, value)),
      Kind.Vector,
    );
    if (isBuffer(instr)) {
      const info = context.memoryOpcodes.formatted(MemoryEffect.Store, data.size);
      emitAccess(context, instr, info, NONE, this.indexAddress(instr), [data]);
      return;
    }
    const [address, features] = this.texelAddressWithLevel(instr);
    const info = context.memoryOpcodes.image(MemoryEffect.Store, features)!;
    this.finish(
      instr,
      emitAccess(context, instr, info, NONE, address, [data]),
      address,
      (1 << data.size) - 1,
    );
  }

  private atomic(instr: Instr): void {
    const { context } = this;
    if (isBuffer(instr)) {
      atomicAt(context, instr, MemorySpace.Buffer, this.indexAddress(instr));
      return;
    }
    const address = this.address(instr, NONE, texelAddress(context, instr));
    const inst = atomicAt(context, instr, MemorySpace.Image, address);
    this.finish(instr, inst, address, (1 << inst.operands.at(-1)!.size) - 1);
  }

  private sample(instr: Instr): void {
    const { context } = this;
    const isGather = instr.info.operation === Operation.gather;
    if (instr.get(Attribute.multisampled)) context.refuse("a sample of a multisampled image");
    const { gradients, coordinates } = sampleCoordinates(context, instr);
    if (isGather) this.centreIntegerGather(instr, coordinates);

    const offset = instr.source("texel_offset");
    const bias = instr.source("bias");
    const comparator = instr.source("comparator");
    const lod = instr.source("lod");
    const minimum = instr.source("min_lod");
    const values = list<Value>();
    let features = isGather ? ImageFeature.Gather : 0;
    const add = (feature: number, value: Value): void => {
      features |= feature;
      values.push(value);
    };
    if (offset) add(ImageFeature.Offset, packTexelOffset(context, offset));
    if (bias) add(ImageFeature.Bias, context.value(bias));
    if (comparator) add(ImageFeature.Compare, context.value(comparator));
    for (const gradient of gradients) add(ImageFeature.Derivatives, gradient);
    for (const coordinate of coordinates) values.push(coordinate);
    if (lod && !this.alu.isWord(lod, 0)) add(ImageFeature.Lod, context.value(lod));
    else if (gradients.length === 0 && !bias && instr.op !== Op.tex_sample)
      features |= ImageFeature.LevelZero;
    if (minimum) add(ImageFeature.Clamp, context.value(minimum));

    const info =
      context.memoryOpcodes.image(MemoryEffect.Sample, features) ??
      context.refuse(`${instr.info.name} with these sources`);
    const address = this.address(instr, this.sampler(instr), values);
    const channel = comparator ? 1 : 1 << instr.get(Attribute.component);
    const words = isGather
      ? this.fetch(instr, info, address, 4, channel)
      : this.read(instr, info, address, usedChannels(instr));
    const colors = colorsOf(instr);
    context.defineComponents(instr, colors < CHANNELS ? words.toSpliced(colors, CHANNELS - colors) : words);
  }

  /** Before GFX9, an integer format's coordinates are rounded as if for the nearest texel, which is half a texel off. */
  private centreIntegerGather(instr: Instr, coordinates: Value[]): void {
    const { context } = this;
    if (instr.get(Attribute.data_type) === DataType.float || context.generation >= Generation.gfx9) return;
    if (instr.get(Attribute.dim) === Dim.cube) context.refuse("a gather from an integer cube map");
    this.queries(instr)
      .extents(2, constant(0))
      .forEach((extent, axis) => {
        const texel = context.alu(Opcode.v_rcp_f32, [context.alu(Opcode.v_cvt_f32_u32, [extent])]);
        coordinates[axis] = context.alu(Opcode.v_mad_f32, [float(-0.5), texel, coordinates[axis]]);
      });
  }

  private queryLod(instr: Instr): void {
    const { context } = this;
    const sampler = this.sampler(instr);
    const { coordinates } = sampleCoordinates(context, instr);
    // The instruction has a place for the layer, which makes no difference.
    if (instr.get(Attribute.array) && instr.get(Attribute.dim) !== Dim.cube) coordinates.push(coordinates[0]);
    const info = context.program.instructions[Opcode.image_get_lod]!;
    const used = usedChannels(instr);
    const [level, lod] = this.read(instr, info, this.address(instr, sampler, coordinates), used);
    context.defineComponents(instr, [level, used & 0b10 ? lowestIfStill(context, instr, lod) : lod]);
  }

  private queries(instr: Instr): ImageQueries {
    return new ImageQueries(this.context, this.alu, instr, this.descriptor(instr));
  }

  /** Reads the channels in a mask. Returns all four, with zero for the others, and then any residency code. */
  private read(instr: Instr, info: OpcodeInfo, address: ImageAddress, channels: number): Value[] {
    const words = this.fetch(instr, info, address, bitCount(channels), channels);
    const values = list<Value>();
    let next = 0;
    for (let i = 0; i < CHANNELS; i++) values.push(channels & (1 << i) ? words[next++] : constant(0));
    if (next < words.length) values.push(words[next]);
    return values;
  }

  /** Returns `count` words, and then any residency code. A texel that is not resident leaves its registers alone. */
  private fetch(
    instr: Instr,
    info: OpcodeInfo,
    address: Address | ImageAddress,
    count: number,
    channels = 0,
  ): readonly Value[] {
    const { context } = this;
    const isSparse = instr.get(Attribute.sparse) && usedComponents(instr) >> colorsOf(instr) !== 0;
    const size = count + Number(isSparse);
    const zeros =
      isSparse &&
      context.join(
        Array.from({ length: size }, () => constant(0)),
        Kind.Vector,
      );
    const inst = emitAccess(context, instr, info, context.vgprs(size), address, []);
    if ("further" in address) this.finish(instr, inst, address, channels);
    if (zeros) {
      inst.modifiers.tfe = true;
      inst.tied = inst.operands.push(zeros) - 1;
    }
    const words = context.split(inst.result);
    return instr.get(Attribute.sparse) && !isSparse ? words.concat(constant(0)) : words;
  }

  private finish(instr: Instr, inst: Inst, { further, operands }: ImageAddress, channels: number): void {
    const { modifiers } = inst;
    const seesCubes = instr.info.family === Family.tex && instr.info.operation !== Operation.fetch;
    for (const address of further) inst.operands.push(address);
    modifiers.dmask = channels;
    modifiers.unorm = operands[1] === NONE;
    if (this.context.generation >= Generation.gfx10) modifiers.dim = dimensionOf(instr, seesCubes);
    else modifiers.da = isLayered(instr) || instr.get(Attribute.dim) === Dim.cube;
  }

  private texelAddressWithLevel(instr: Instr): [ImageAddress, features: number] {
    const values = texelAddress(this.context, instr);
    const level = instr.sources[instr.info.lodSource!];
    const isGiven = level.op !== Op.absent && level.op !== Op.undef && !instr.get(Attribute.multisampled);
    const hasLevel = isGiven && !this.alu.isWord(level, 0);
    if (hasLevel) values.push(this.context.value(level));
    return [this.address(instr, NONE, values), hasLevel ? ImageFeature.Mip : 0];
  }

  private address(instr: Instr, sampler: Value, values: Value[]): ImageAddress {
    const { context } = this;
    const resource = this.descriptor(instr);
    const areSeparate = values.length <= context.program.chip.maxNsaAddresses;
    const first = areSeparate ? context.toVgprs(values[0]) : context.join(values, Kind.Vector);
    const further = list<Value>();
    for (let i = 1; areSeparate && i < values.length; i++) further.push(context.toVgprs(values[i]));
    return { operands: [resource, sampler, first], further, offset: 0 };
  }

  private indexAddress(instr: Instr): Address {
    const [index] = texelAddress(this.context, instr);
    return {
      operands: [this.descriptor(instr), this.context.toVgprs(index), constant(0)],
      offset: 0,
      idxen: true,
    };
  }
}

/** The channels worth storing. A declared format's name has a letter for each; a 64-bit texel has only one. */
function channelsOf(store: Instr, data: Instr): number {
  const name = ImageFormat[store.get(Attribute.format)];
  return data.bits === 64 ? 1 : [..."rgba"].filter((channel) => name.includes(channel)).length || 4;
}

/** A sparse read has one more component, for whether its texels are resident. */
function colorsOf(instr: Instr): number {
  return instr.components - Number(instr.get(Attribute.sparse));
}

/** The hardware reads at least one. */
function usedChannels(instr: Instr): number {
  return usedComponents(instr) & ((1 << colorsOf(instr)) - 1) || 1;
}

function isNarrow({ bits }: Instr): boolean {
  return bits === 8 || bits === 16;
}

function isBuffer(instr: Instr): boolean {
  return instr.get(Attribute.dim) === Dim.buffer;
}
