/** A buffer, image or sampler with seeded contents, for any variable. */
import {
  Attribute,
  DataType,
  Dim,
  ImageFormat,
  memberOffset,
  Mode,
  sizeOf,
  strideOf,
  type ImageType as ImageVariableType,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { f32ToBits, texelFormats, writeTexel, type TexelFormat } from "@wavesmith/numerics";
import { BufferView, TexelBufferView, type Resource } from "../../resources/bindings.ts";
import { Image, ImageView, type ImageType } from "../../resources/image.ts";
import type { GpuBuffer, Memory } from "../../resources/memory.ts";
import { DEFAULT_SAMPLER, type Sampler } from "../../resources/sampler.ts";
import { describedType } from "../steps/descriptors.ts";
import { SEEDED_LENGTH, type SeededValues } from "./seeded-values.ts";

const IMAGE_SIDE = 16;
const IMAGE_TYPES: Partial<Record<Dim, ImageType>> = {
  [Dim["1d"]]: "1d",
  [Dim["3d"]]: "3d",
  [Dim.cube]: "cube",
};
const PACKED_FORMATS: Partial<Record<ImageFormat, string>> = {
  [ImageFormat.unknown]: "R32G32B32A32_SFLOAT",
  [ImageFormat.r11f_g11f_b10f]: "B10G11R11_UFLOAT_PACK32",
  [ImageFormat.rgb10_a2]: "A2B10G10R10_UNORM_PACK32",
  [ImageFormat.rgb10_a2ui]: "A2B10G10R10_UINT_PACK32",
};
const CHANNEL_TYPES: Readonly<Record<string, string>> = {
  "": "UNORM",
  _snorm: "SNORM",
  f: "SFLOAT",
  i: "SINT",
  ui: "UINT",
};

export function seededResource(variable: Variable, values: SeededValues, memory: Memory): Resource {
  const type = describedType(variable.type);
  if (type.kind === "sampler") return { sampler: seededSampler(values) };
  if ("dim" in type) return seededImage(type, formatOf(variable.get(Attribute.format)), values, memory);

  const isCounter = variable.mode === Mode.counter;
  const buffer = memory.allocate(isCounter ? 4 * SEEDED_LENGTH : seededSize(type), variable.name);
  if (isCounter) values.fillWords(buffer.view);
  else values.fill(buffer.view, type);
  return { buffer: new BufferView(buffer) };
}

/** The memory behind a resource; a sampler has none. */
export function storageOf({ buffer, texelBuffer, image }: Resource): GpuBuffer | undefined {
  return (buffer ?? texelBuffer ?? image?.image)?.buffer;
}

/** In whole words, with `SEEDED_LENGTH` elements in a runtime-sized array. */
export function seededSize(type: Type): number {
  const last = type.kind === "struct" ? type.members.length - 1 : -1;
  let size = sizeOf(type);
  if (type.kind === "array" && type.length === undefined) size = SEEDED_LENGTH * strideOf(type);
  if (type.kind === "struct" && last >= 0)
    size = Math.max(size, memberOffset(type, last) + seededSize(type.members[last].type));
  return 4 * Math.ceil(size / 4);
}

function formatOf(format: ImageFormat): TexelFormat {
  const packed = PACKED_FORMATS[format];
  if (packed) return texelFormats().get(packed)!;
  const [, channels, bits, suffix] = /^([rgba]+)(\d+)(.*)$/.exec(ImageFormat[format])!;
  const layout = [...channels.toUpperCase()].map((channel) => channel + bits).join("");
  return texelFormats().get(`${layout}_${CHANNEL_TYPES[suffix]}`)!;
}

function seededImage(
  type: ImageVariableType,
  format: TexelFormat,
  values: SeededValues,
  memory: Memory,
): Resource {
  const { kind, dim, arrayed, multisampled } = type;
  if (dim === Dim.buffer) {
    const buffer = memory.allocate(SEEDED_LENGTH * format.bytes, "texel buffer");
    fillTexels(buffer, format, values);
    return { texelBuffer: new TexelBufferView(new BufferView(buffer), format) };
  }
  const image = new Image(memory, {
    type: IMAGE_TYPES[dim] ?? "2d",
    format,
    width: IMAGE_SIDE,
    height: dim === Dim["1d"] ? 1 : IMAGE_SIDE,
    depth: dim === Dim["3d"] ? 4 : 1,
    layers: arrayed ? (dim === Dim.cube ? 12 : 4) : undefined,
    levels: multisampled ? 1 : 3,
    samples: multisampled ? 4 : 1,
  });
  fillTexels(image.buffer, format, values);
  return { image: new ImageView(image), sampler: kind === "combined" ? seededSampler(values) : undefined };
}

function fillTexels({ view, size }: GpuBuffer, format: TexelFormat, values: SeededValues): void {
  const texel = new Uint32Array(8);
  for (let offset = 0; offset < size; offset += format.bytes) {
    for (let component = 0; component < 4; component++) {
      const value = values.number(DataType.uint, 4 * offset + component);
      texel[(component * format.componentBits) / 32] =
        format.sampledType === "float" ? f32ToBits(value / 16) : value;
    }
    writeTexel(format, view, offset, texel);
  }
}

/** Samplers differ from each other, so that using the wrong one shows. */
function seededSampler(values: SeededValues): Sampler {
  const mode = (["repeat", "mirrored_repeat", "clamp_to_edge"] as const)[values.below(3, -1)];
  return {
    ...DEFAULT_SAMPLER,
    magFilter: values.below(2, -2) ? "linear" : "nearest",
    minFilter: "linear",
    mipFilter: "linear",
    addressModes: [mode, mode, mode],
    lodBias: values.below(16, -3) / 16,
    compareOp: "less",
  };
}
