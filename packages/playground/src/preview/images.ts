/** Stand-ins for textures and storage images. */
import { Image, ImageView, type ImageType as ImageShape, type Memory } from "@wavesmith/emulator";
import { Attribute, DataType, derefVariable, Dim, ImageFormat, walk } from "@wavesmith/ir";
import type { ImageType, Shader, Variable } from "@wavesmith/ir";
import { f32ToBits, texelFormats, type TexelFormat } from "@wavesmith/numerics";
import type { Vector } from "./shapes.ts";

export interface Pattern {
  readonly description: string;
  /** `showsChecks` is false on the levels too small to hold the checks. */
  at(u: number, v: number, w: number, showsChecks: boolean): Vector;
}

const CHECKS = 8;
const DARK_SHADE = 0.55;
const TEXTURE_SIDE = 64;
const VOLUME_SIDE = 16;
const ARRAY_LAYERS = 6;

const CHECKERS: Pattern = {
  description: "a chequerboard",
  at(u, v, w, showsChecks) {
    const isDark = (Math.floor(u * CHECKS) + Math.floor(v * CHECKS)) % 2 === 1;
    const checked = isDark ? DARK_SHADE : 1;
    const shade = showsChecks ? checked : (DARK_SHADE + 1) / 2;
    return [shade * (1 - 0.75 * v), shade * (0.4 + 0.5 * u), shade * (0.2 + 0.8 * Math.abs(v - w)), 1];
  },
};

const BY_NAME: readonly (readonly [RegExp, Pattern])[] = [
  [/normal|bump/i, { description: "a flat normal map", at: () => [0.5, 0.5, 1, 1] }],
  [/shadow|occlusion/i, { description: "white", at: () => [1, 1, 1, 1] }],
];

export function patternFor(name: string): Pattern {
  return BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? CHECKERS;
}

export function texelFormat(name: string): TexelFormat {
  return texelFormats().get(name)!;
}

/** A format for each image that gives the kind of number that the shader expects of it. */
export function imageFormats(shader: Shader): Map<Variable, TexelFormat> {
  const formats = new Map<Variable, TexelFormat>();
  walk(shader.body, (instr) => {
    if (!instr.has(Attribute.dim)) return;
    const declared = ImageFormat[instr.get(Attribute.format)];
    const dataType = instr.get(Attribute.data_type);
    if (declared === "unknown" && !instr.has(Attribute.data_type)) return;
    // Atomics need the single channel that was declared.
    const channels = /^r(32|64)/.exec(declared)?.[0].toUpperCase() ?? "R32G32B32A32";
    for (const source of instr.sources) {
      const variable = derefVariable(source);
      if (variable) formats.set(variable, texelFormat(`${channels}_${numberFormat(declared, dataType)}`));
    }
  });
  return formats;
}

function numberFormat(declared: string, dataType: DataType): string {
  if (declared.endsWith("ui") || dataType === DataType.uint) return "UINT";
  return declared.endsWith("i") || dataType === DataType.int ? "SINT" : "SFLOAT";
}

function shapeOf(dim: Dim): ImageShape {
  return dim === Dim.subpass ? "2d" : (Dim[dim] as ImageShape);
}

/** An image of zeros, as large as the frame. */
export function blankImage(
  memory: Memory,
  type: ImageType,
  format: TexelFormat,
  frameSize: number,
): ImageView {
  return newImage(memory, type, format, type.dim === Dim["3d"] ? VOLUME_SIDE : frameSize, 1);
}

/** With every mip level. */
export function patternedImage(
  memory: Memory,
  type: ImageType,
  format: TexelFormat,
  pattern: Pattern,
): ImageView {
  const side = type.dim === Dim["3d"] ? VOLUME_SIDE : TEXTURE_SIDE;
  const view = newImage(memory, type, format, side, type.multisampled ? 1 : Math.log2(side) + 1);
  const toWord =
    format.sampledType === "float" ? f32ToBits : (value: number): number => Math.round(255 * value);
  view.levels.forEach(({ width, height, slices }, level) => {
    for (let texel = 0; texel < width * height * slices; texel++) {
      const x = texel % width;
      const y = Math.floor(texel / width) % height;
      const slice = Math.floor(texel / width / height);
      const color = pattern.at((x + 0.5) / width, (y + 0.5) / height, slice / slices, width >= CHECKS);
      const words = color.map((value) => toWord(value));
      for (let sample = 0; sample < view.image.samples; sample++) {
        view.write(view.texelOffset(x, y, slice, level, sample), words);
      }
    }
  });
  return view;
}

function newImage(
  memory: Memory,
  type: ImageType,
  format: TexelFormat,
  side: number,
  levels: number,
): ImageView {
  const shape = shapeOf(type.dim);
  const layers = shape === "cube" ? 2 * ARRAY_LAYERS : ARRAY_LAYERS;
  const image = new Image(memory, {
    type: shape,
    format,
    width: side,
    height: shape === "1d" ? 1 : side,
    depth: shape === "3d" ? side : 1,
    layers: type.arrayed ? layers : undefined,
    levels,
    samples: type.multisampled ? 4 : 1,
  });
  return new ImageView(image);
}
