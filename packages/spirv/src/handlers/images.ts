import { axesOf, DataType, Dim, Op, type Access, type Instr } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { IMAGE_OPERAND, SpvImageOperand } from "../generated/enumerants.ts";
import { blankList, mapList } from "../lists.ts";
import { Kind, type SpirvType } from "../module/types.ts";
import { pointerOperand } from "../pointers.ts";
import type { Reader } from "../reader.ts";
import { dataTypeOf, imageAttributes, leading, signedWord, texelCoordinate } from "../texels.ts";
import { MemoryPointer, SampledImage, TexelPointer } from "../values.ts";

type TextureOptions = NonNullable<Parameters<Reader["b"]["texSample"]>[2]>;

/** The optional operands that follow a mask, in the order of its bits. */
class ImageOperands {
  readonly access: Access;
  readonly dataType: DataType | undefined;
  readonly bias: Instr | undefined;
  readonly lod: Instr | undefined;
  readonly ddx: Instr[] | undefined;
  readonly ddy: Instr[] | undefined;
  readonly offset: Instr[] | undefined;
  /** An offset for each of a gather's four texels. */
  readonly offsets: Instr[] | undefined;
  readonly sample: Instr | undefined;
  readonly minLod: Instr | undefined;

  constructor(r: Reader, maskOperand: number) {
    const mask = maskOperand < r.operandCount ? r.word(maskOperand) : 0;
    let next = maskOperand + 1;
    if (mask >= 2 * SpvImageOperand.Offsets)
      throw unsupported(`the image operand mask 0x${mask.toString(16)}`);
    this.access = IMAGE_OPERAND.flags(mask);
    this.dataType = mask & SpvImageOperand.ZeroExtend ? DataType.uint : undefined;
    if (mask & SpvImageOperand.SignExtend) this.dataType = DataType.int;
    this.bias = mask & SpvImageOperand.Bias ? r.scalar(next++) : undefined;
    this.lod = mask & SpvImageOperand.Lod ? r.scalar(next++) : undefined;
    this.ddx = mask & SpvImageOperand.Grad ? r.anyVector(next++) : undefined;
    this.ddy = mask & SpvImageOperand.Grad ? r.anyVector(next++) : undefined;
    this.offset =
      mask & (SpvImageOperand.ConstOffset | SpvImageOperand.Offset) ? r.anyVector(next++) : undefined;
    this.offsets = mask & SpvImageOperand.ConstOffsets ? r.vector(next++, 8) : undefined;
    this.sample = mask & SpvImageOperand.Sample ? r.scalar(next++) : undefined;
    this.minLod = mask & SpvImageOperand.MinLod ? r.scalar(next++) : undefined;
    if (mask & SpvImageOperand.Offsets) this.offsets = r.vector(r.operandCount - 1, 8);
  }
}

function imageOperand(r: Reader): MemoryPointer {
  const value = r.value(0);
  const image = value instanceof SampledImage ? value.image : value;
  if (image instanceof MemoryPointer && image.type.isHandle && image.type.kind !== Kind.sampler) return image;
  throw invalid(`%${r.word(0)} is not an image`);
}

function storageImageOperand(r: Reader): MemoryPointer {
  const image = imageOperand(r);
  if (!image.type.image.isStorage) throw invalid(`%${r.word(0)} is not a storage image`);
  return image;
}

export function sampledImage(r: Reader): void {
  const sampler = r.value(1);
  if (!(sampler instanceof MemoryPointer) || !sampler.type.isHandle || sampler.type.kind === Kind.image) {
    throw invalid(`%${r.word(1)} is not a sampler`);
  }
  r.define(new SampledImage(imageOperand(r), sampler));
}

export function imageOfSampled(r: Reader): void {
  r.define(imageOperand(r));
}

export function texelPointer(r: Reader): void {
  pointerOperand(r, 0);
  r.define(new TexelPointer(storageImageOperand(r), r.anyVector(1), signedWord(r.b, r.scalar(2))));
}

/** The sources and attributes that say which texture is read. */
function textureOptions(r: Reader, usesSampler: boolean): TextureOptions {
  const image = imageOperand(r);
  const value = r.value(0);
  const sampler = value instanceof SampledImage ? value.sampler : image;
  const { dim, arrayed, multisampled, isStorage } = image.type.image;
  if (isStorage || (usesSampler && sampler.type.kind === Kind.image)) {
    throw invalid(`%${r.word(0)} is not a sampled image`);
  }
  const texture = image.deref(r.b);
  return {
    texture,
    sampler: !usesSampler ? undefined : sampler === image ? texture : sampler.deref(r.b),
    coord: undefined,
    comparator: undefined,
    bias: undefined,
    lod: undefined,
    ddx: undefined,
    ddy: undefined,
    minLod: undefined,
    texelOffset: undefined,
    sampleIndex: undefined,
    dim,
    array: arrayed,
    multisampled,
    dataType: undefined,
    sparse: false,
    component: 0,
    textureNonUniform: image.isNonUniform,
    samplerNonUniform: usesSampler && sampler.isNonUniform,
  };
}

/** The type of the texel in the result, which for a sparse instruction follows a residency code. */
function texelType(r: Reader): SpirvType {
  const type = r.info.sparse ? r.resultType.part(1) : r.resultType;
  if (!type.isLeaf || type.bits < 16) throw invalid("the result is not a texel");
  if (r.info.sparse && type.bits !== 32) throw unsupported(`a sparse read of ${type.bits}-bit texels`);
  return type;
}

/** The first components of what was read, after the residency code if there is one. */
function defineTexel(r: Reader, read: Instr, size: number): void {
  const first = r.info.sparse ? 1 : 0;
  const scalars = blankList<Instr>(first + size);
  if (r.info.sparse) scalars[0] = r.b.extract(read, read.components - 1);
  for (let i = 0; i < size; i++) scalars[first + i] = r.b.extract(read, i);
  r.define(scalars);
}

/** Samples, gathers and fetches. */
export function sample(r: Reader): void {
  const { b, info } = r;
  const shape = imageOperand(r).type.image;
  if (shape.multisampled && info.op !== Op.tex_fetch)
    throw invalid("a multisampled image can only be fetched from");
  const options = textureOptions(r, info.op !== Op.tex_fetch);
  const operands = new ImageOperands(r, info.comparator || info.op === Op.tex_gather ? 3 : 2);
  const texel = texelType(r);
  const axes = axesOf(shape.dim);
  const given = r.anyVector(1);
  let coordinate = leading(given, axes + (shape.arrayed ? 1 : 0));
  if (info.comparator) options.comparator = r.scalar(2);
  else if (info.op === Op.tex_gather) options.component = r.constant(2) & 3;
  if (info.projection) {
    const scale = b.frcp(leading(given, axes + 1)[axes]);
    coordinate = coordinate.map((axis) => b.fmul(axis, scale));
    options.comparator &&= b.fmul(options.comparator, scale);
  }
  options.coord = b.vec(coordinate);
  options.bias = operands.bias;
  options.lod = operands.lod;
  options.ddx = operands.ddx && b.vec(leading(operands.ddx, axes));
  options.ddy = operands.ddy && b.vec(leading(operands.ddy, axes));
  options.minLod = operands.minLod;
  options.texelOffset = operands.offset && b.vec(leading(operands.offset, axes));
  options.sampleIndex = operands.sample;
  options.dataType = operands.dataType ?? dataTypeOf(texel.base === "float" ? texel : imageOperand(r).type);
  options.sparse = info.sparse;

  const isOneComparison = info.comparator && info.op !== Op.tex_gather;
  if (isOneComparison && texel.size !== 1) throw invalid("the result is not a scalar");
  const components = (isOneComparison ? 1 : 4) + (info.sparse ? 1 : 0);
  if (operands.offsets) gatherAtOffsets(r, options, operands.offsets, texel.bits, components);
  else defineTexel(r, buildTexture(r, options, texel.bits, components), texel.size);
}

function buildTexture({ b, info }: Reader, options: TextureOptions, bits: number, components: number): Instr {
  if (info.op === Op.tex_sample) return b.texSample(bits, components, options);
  if (info.op === Op.tex_gather) return b.texGather(bits, components, options);
  if (info.op === Op.tex_fetch) {
    if (options.dim !== Dim.buffer && !options.multisampled) options.lod ??= b.int(0);
    return b.texFetch(bits, components, options);
  }
  if (options.ddx) return b.texSampleGrad(bits, components, options);
  if (!options.lod) throw invalid("the instruction needs a Lod or a Grad operand");
  return b.texSampleLod(bits, components, options);
}

/** Four gathers, of each of which the texel at the offset itself, the last, is kept. */
function gatherAtOffsets(
  r: Reader,
  options: TextureOptions,
  offsets: Instr[],
  bits: number,
  components: number,
): void {
  const { b } = r;
  if (r.info.op !== Op.tex_gather) throw invalid("only a gather takes four offsets");
  const gathers = [0, 2, 4, 6].map((start) =>
    b.texGather(bits, components, { ...options, texelOffset: b.vec(offsets.slice(start, start + 2)) }),
  );
  const texels = gathers.map((gather) => b.extract(gather, 3));
  if (r.info.sparse)
    texels.unshift(gathers.map((gather) => b.extract(gather, 4)).reduce((x, y) => b.ior(x, y)));
  r.define(texels);
}

export function readImage(r: Reader): void {
  const { b } = r;
  const { sparse } = r.info;
  const image = storageImageOperand(r);
  const { sample = b.int(0), lod = b.int(0), access, dataType } = new ImageOperands(r, 2);
  const texel = texelType(r);
  const coordinate = texelCoordinate(b, image.type.image, r.anyVector(1));
  const attributes = imageAttributes(image, access, dataType);
  attributes.sparse = sparse;
  const read = b.imageDerefLoad(
    texel.bits,
    sparse ? 5 : 4,
    image.deref(b),
    coordinate,
    sample,
    lod,
    attributes,
  );
  defineTexel(r, read, texel.size);
}

export function writeImage(r: Reader): void {
  const { b } = r;
  const image = storageImageOperand(r);
  const { sample = b.int(0), lod = b.int(0), access, dataType } = new ImageOperands(r, 3);
  const coordinate = texelCoordinate(b, image.type.image, r.anyVector(1));
  const attributes = imageAttributes(image, access, dataType);
  b.imageDerefStore(image.deref(b), coordinate, sample, b.vec(r.anyVector(2)), lod, attributes);
}

/** Queries are answered in 32 bits, whatever width is asked for. */
function defineCounts(r: Reader, counts: Instr): void {
  const { bits, isLeaf } = r.resultType;
  if (!isLeaf || bits === 1) throw invalid("the result is not made of integers");
  r.define(mapList(r.b.split(counts), (count) => r.b.convert(count, "uint", "uint", bits)));
}

export function querySize(r: Reader): void {
  const { b } = r;
  const image = imageOperand(r);
  const shape = image.type.image;
  const components = (shape.dim === Dim.cube ? 2 : axesOf(shape.dim)) + (shape.arrayed ? 1 : 0);
  const lod = r.operandCount > 1 ? signedWord(b, r.scalar(1)) : b.int(0);
  const size = shape.isStorage
    ? b.imageDerefSize(32, components, image.deref(b), lod, imageAttributes(image))
    : b.texSize(32, components, { ...textureOptions(r, false), lod });
  defineCounts(r, size);
}

export function queryLevels(r: Reader): void {
  defineCounts(r, r.b.texLevels(textureOptions(r, false)));
}

export function querySamples(r: Reader): void {
  const { b } = r;
  const image = imageOperand(r);
  const samples = image.type.image.isStorage
    ? b.imageDerefSamples(image.deref(b), imageAttributes(image))
    : b.texSamples(textureOptions(r, false));
  defineCounts(r, samples);
}

export function queryLod(r: Reader): void {
  const coord = r.b.vec(leading(r.anyVector(1), axesOf(imageOperand(r).type.image.dim)));
  r.define(r.b.split(r.b.texQueryLod({ ...textureOptions(r, true), coord })));
}
