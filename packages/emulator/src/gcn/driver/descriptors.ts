/** Turns resources into the descriptors that a driver writes, and descriptors back into resources. */
import {
  BoundsCheck,
  BUFFER_DESCRIPTOR,
  ChannelSelect,
  Generation,
  IMAGE_DESCRIPTOR,
  MipFilter,
  packDescriptor,
  rawBufferFields,
  ResourceType,
  SAMPLER_DESCRIPTOR,
  TextureBorder,
  TextureClamp,
  TextureCompare,
  TextureFilter,
  unpackDescriptor,
  type BufferDescriptorFields,
} from "@wavesmith/isa";
import { hardwareFormatOf, hardwareFormats, signExtend, type TexelFormat } from "@wavesmith/numerics";
import { EmulatorError } from "../../core/error.ts";
import type { VertexInput } from "../../graphics/draw.ts";
import type { BufferView, TexelBufferView } from "../../resources/bindings.ts";
import { Image, ImageView, type ImageType } from "../../resources/image.ts";
import type { Memory } from "../../resources/memory.ts";
import type { Sampler } from "../../resources/sampler.ts";

type FormatNumbers = Pick<BufferDescriptorFields, "dataFormat" | "numberFormat" | "format">;
type Selects = Pick<BufferDescriptorFields, "selectX" | "selectY" | "selectZ" | "selectW">;

/** A hardware format, and which of its channels each component takes. */
export interface SwizzledFormat {
  readonly format: TexelFormat;
  readonly selects: readonly ChannelSelect[];
}

export interface DecodedImage extends SwizzledFormat {
  readonly view: ImageView;
  readonly type: ResourceType;
}

const CLAMPS = {
  repeat: TextureClamp.Repeat,
  mirrored_repeat: TextureClamp.MirroredRepeat,
  clamp_to_edge: TextureClamp.ClampToEdge,
  clamp_to_border: TextureClamp.ClampToBorder,
  mirrored_clamp_to_edge: TextureClamp.MirroredClampToEdge,
};
const COMPARES = {
  never: TextureCompare.Never,
  less: TextureCompare.Less,
  equal: TextureCompare.Equal,
  less_or_equal: TextureCompare.LessOrEqual,
  greater: TextureCompare.Greater,
  not_equal: TextureCompare.NotEqual,
  greater_or_equal: TextureCompare.GreaterOrEqual,
  always: TextureCompare.Always,
};
const FILTERS = { nearest: TextureFilter.Nearest, linear: TextureFilter.Linear };
const MIP_FILTERS = { nearest: MipFilter.Nearest, linear: MipFilter.Linear };
const BORDERS = {
  transparent_black: TextureBorder.TransparentBlack,
  opaque_black: TextureBorder.OpaqueBlack,
  opaque_white: TextureBorder.OpaqueWhite,
};
const SHAPES: readonly (readonly [ResourceType, ImageType, arrayed: boolean, multisampled: boolean])[] = [
  [ResourceType.D1, "1d", false, false],
  [ResourceType.D1Array, "1d", true, false],
  [ResourceType.D2, "2d", false, false],
  [ResourceType.D2Array, "2d", true, false],
  [ResourceType.D2Multisample, "2d", false, true],
  [ResourceType.D2MultisampleArray, "2d", true, true],
  [ResourceType.D3, "3d", false, false],
  [ResourceType.Cube, "cube", true, false],
];
const LONGEST_STRIDE = 2 ** 14 - 1;
const LOD_ONE = 256;
const IMAGE_ALIGNMENT = 256;
/** Buffer descriptors have room only for the data formats below 16, and for no sRGB. */
const BUFFER_FORMATS = { dataFormats: 16, numberFormats: 8, noun: "texel buffers" };
const IMAGE_FORMATS = { dataFormats: 64, numberFormats: 16, noun: "images" };

export function addressFields(address: number): { addressLow: number; addressHigh: number } {
  return { addressLow: address >>> 0, addressHigh: Math.floor(address / 2 ** 32) };
}

export function encodeBuffer(generation: Generation, { buffer, offset, range }: BufferView): number[] {
  // Bounds are checked a dword at a time, so drivers round the size up; the padding must then be mapped too.
  const numRecords = Math.min(Math.ceil(range / 4) * 4, buffer.size - offset);
  const fields = { ...rawBufferFields(generation), ...addressFields(buffer.address + offset), numRecords };
  return packDescriptor(BUFFER_DESCRIPTOR, generation, fields);
}

export function encodeTexelBuffer(generation: Generation, view: TexelBufferView): number[] {
  const stride = view.format.bytes;
  return packDescriptor(BUFFER_DESCRIPTOR, generation, {
    ...addressFields(view.buffer.address + view.offset),
    ...formatFields(generation, view.format, BUFFER_FORMATS),
    stride,
    numRecords: generation === Generation.gfx8 ? view.texels * stride : view.texels,
    resourceLevel: 1,
    boundsCheck: BoundsCheck.IndexAndOffset,
  });
}

/** An index past the last whole element reads zero. */
export function encodeVertexBuffer(generation: Generation, input: VertexInput): number[] {
  const { buffer, offset, range } = input.buffer;
  const { format, stride = format.bytes } = input;
  if (stride > LONGEST_STRIDE) {
    throw new EmulatorError("limit", `a vertex stride can be at most ${LONGEST_STRIDE}, not ${stride}`);
  }
  const countsBytes = stride === 0 || generation === Generation.gfx8;
  return packDescriptor(BUFFER_DESCRIPTOR, generation, {
    ...addressFields(buffer.address + offset),
    ...formatFields(generation, format, { ...BUFFER_FORMATS, noun: "vertex data" }),
    stride,
    numRecords: countsBytes ? range : Math.max(Math.floor((range - format.bytes) / stride) + 1, 0),
    resourceLevel: 1,
    boundsCheck: stride === 0 ? BoundsCheck.Raw : BoundsCheck.Index,
  });
}

export function encodeImage(generation: Generation, { image, baseLevel, levels }: ImageView): number[] {
  const { width, height, slices } = image.levels[0];
  const multisampled = image.samples > 1;
  const shape = image.type === "1d" && generation === Generation.gfx9 ? "2d" : image.type;
  const arrayed = image.arrayed || shape === "cube";
  const type = SHAPES.find((row) => row[1] === shape && row[2] === arrayed && row[3] === multisampled)?.[0];
  if (type === undefined || ![1, 2, 4, 8].includes(image.samples)) {
    throw new EmulatorError(
      "unsupported",
      `the hardware has no ${image.type} images of ${image.samples} samples`,
    );
  }
  return packDescriptor(IMAGE_DESCRIPTOR, generation, {
    ...addressFields(image.buffer.address / IMAGE_ALIGNMENT),
    ...formatFields(generation, image.format, IMAGE_FORMATS),
    type,
    width: width - 1,
    pitch: width - 1,
    height: height - 1,
    depth: (shape === "cube" && generation < Generation.gfx9 ? slices / 6 : slices) - 1,
    lastArray: shape === "3d" ? 0 : slices - 1,
    baseLevel,
    lastLevel: multisampled ? Math.log2(image.samples) : baseLevel + levels.length - 1,
    maxMip: multisampled ? Math.log2(image.samples) : image.levels.length - 1,
    resourceLevel: 1,
  });
}

export function decodeImage(generation: Generation, words: ArrayLike<number>, memory: Memory): DecodedImage {
  const fields = unpackDescriptor(IMAGE_DESCRIPTOR, generation, words);
  const shape = SHAPES.find(([type]) => type === fields.type);
  if (!shape) throw new EmulatorError("bad-binding", "the resource is not an image descriptor");
  const [, type, arrayed, multisampled] = shape;
  const { format, selects } = decodeFormat(generation, fields);
  const address = (fields.addressHigh * 2 ** 32 + fields.addressLow) * IMAGE_ALIGNMENT;
  const buffer = memory.access(address, 1);
  if (buffer.address !== address || fields.baseArray !== 0) {
    throw new EmulatorError("unsupported", "the emulator lacks image views that start inside an image");
  }
  const lastLayer = generation < Generation.gfx9 ? fields.lastArray : fields.depth;
  const image = new Image(buffer, {
    type,
    format,
    width: fields.width + 1,
    height: fields.height + 1,
    depth: fields.depth + 1,
    layers: arrayed ? lastLayer + 1 : undefined,
    levels: multisampled ? 1 : fields.lastLevel + 1,
    samples: multisampled ? 2 ** fields.lastLevel : 1,
  });
  return { view: new ImageView(image, { baseLevel: fields.baseLevel }), type: fields.type, format, selects };
}

export function encodeSampler(generation: Generation, sampler: Sampler): number[] {
  const fixedPoint = (lod: number, lowest: number): number =>
    Math.round(Math.min(Math.max(lod, lowest), 15) * LOD_ONE);
  const [clampX, clampY, clampZ] = sampler.addressModes.map((mode) => CLAMPS[mode]);
  return packDescriptor(SAMPLER_DESCRIPTOR, generation, {
    clampX,
    clampY,
    clampZ,
    compare: COMPARES[sampler.compareOp],
    unnormalized: sampler.unnormalized,
    truncate: true,
    minLod: fixedPoint(sampler.minLod, 0),
    maxLod: fixedPoint(sampler.maxLod, 0),
    lodBias: fixedPoint(sampler.lodBias, -16) & 0x3fff,
    magFilter: FILTERS[sampler.magFilter],
    minFilter: FILTERS[sampler.minFilter],
    mipFilter: MIP_FILTERS[sampler.mipFilter],
    border: BORDERS[sampler.borderColor],
  });
}

export function decodeSampler(generation: Generation, words: ArrayLike<number>): Sampler {
  const fields = unpackDescriptor(SAMPLER_DESCRIPTOR, generation, words);
  const mode = (clamp: TextureClamp): keyof typeof CLAMPS => nameOf(CLAMPS, clamp, "address mode");
  return {
    magFilter: nameOf(FILTERS, fields.magFilter, "filter"),
    minFilter: nameOf(FILTERS, fields.minFilter, "filter"),
    mipFilter: nameOf(MIP_FILTERS, fields.mipFilter, "mip filter"),
    addressModes: [mode(fields.clampX), mode(fields.clampY), mode(fields.clampZ)],
    borderColor: nameOf(BORDERS, fields.border, "border colour"),
    lodBias: signExtend(fields.lodBias, 14) / LOD_ONE,
    minLod: fields.minLod / LOD_ONE,
    maxLod: fields.maxLod / LOD_ONE,
    unnormalized: fields.unnormalized === 1,
    compareOp: nameOf(COMPARES, fields.compare, "comparison"),
  };
}

function nameOf<Name extends string>(values: Record<Name, number>, value: number, field: string): Name {
  const name = (Object.keys(values) as Name[]).find((name) => values[name] === value);
  if (name === undefined)
    throw new EmulatorError("unsupported", `the emulator lacks a sampler's ${field} ${value}`);
  return name;
}

export function decodeFormat(generation: Generation, fields: FormatNumbers & Selects): SwizzledFormat {
  const found = hardwareFormats().find(({ dataFormat, numberFormat, gfx10, gfx11 }) => {
    if (generation < Generation.gfx10)
      return dataFormat === fields.dataFormat && numberFormat === fields.numberFormat;
    return fields.format === (generation >= Generation.gfx11 ? gfx11 : gfx10);
  });
  if (!found) {
    const number =
      generation < Generation.gfx10 ? `${fields.dataFormat}/${fields.numberFormat}` : fields.format;
    throw new EmulatorError(
      "bad-binding",
      `the descriptor's format ${number} is not one that the emulator knows`,
    );
  }
  return { format: found.format, selects: [fields.selectX, fields.selectY, fields.selectZ, fields.selectW] };
}

function formatFields(
  generation: Generation,
  format: TexelFormat,
  room: typeof IMAGE_FORMATS,
): FormatNumbers & Selects {
  const hardware = hardwareFormatOf(format);
  if (!hardware || hardware.dataFormat >= room.dataFormats || hardware.numberFormat >= room.numberFormats) {
    throw new EmulatorError("unsupported", `the hardware has no ${room.noun} of format ${format.name}`);
  }
  const [selectX, selectY, selectZ, selectW] = selectsOf(format);
  const { dataFormat, numberFormat } = hardware;
  const number = generation >= Generation.gfx11 ? hardware.gfx11 : hardware.gfx10;
  return { dataFormat, numberFormat, format: number, selectX, selectY, selectZ, selectW };
}

function selectsOf(format: TexelFormat): ChannelSelect[] {
  const { X, Y, Z, W, Zero, One } = ChannelSelect;
  // The last two words of a single 64-bit channel make its alpha of 1.
  if (format.componentBits === 64) return format.channels.length === 1 ? [X, Y, One, Zero] : [X, Y, Z, W];
  return [Zero, Zero, Zero, One].map((absent, component) => {
    const channel = format.channels.findIndex((channel) => channel.component === component);
    return channel < 0 ? absent : X + channel;
  });
}
