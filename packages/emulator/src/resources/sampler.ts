/** Texture sampling as Vulkan defines it, with exact filter weights. */
import { f32FromBits, f32ToBits, roundEven } from "@wavesmith/numerics";
import { cubeFace, faceCoordinates, faceDirection, faceGradient } from "./cube.ts";
import type { ImageView } from "./image.ts";

export type Filter = "nearest" | "linear";
export type AddressMode =
  "repeat" | "mirrored_repeat" | "clamp_to_edge" | "clamp_to_border" | "mirrored_clamp_to_edge";
/** Float or integer, as the image is. */
export type BorderColor = "transparent_black" | "opaque_black" | "opaque_white";
export type CompareOp =
  "never" | "less" | "equal" | "less_or_equal" | "greater" | "not_equal" | "greater_or_equal" | "always";

export interface Sampler {
  readonly magFilter: Filter;
  readonly minFilter: Filter;
  readonly mipFilter: Filter;
  readonly addressModes: readonly [AddressMode, AddressMode, AddressMode];
  readonly borderColor: BorderColor;
  readonly lodBias: number;
  readonly minLod: number;
  readonly maxLod: number;
  readonly unnormalized: boolean;
  /** Used by requests that have a `reference`. */
  readonly compareOp: CompareOp;
}

export const DEFAULT_SAMPLER: Sampler = {
  magFilter: "nearest",
  minFilter: "nearest",
  mipFilter: "nearest",
  addressModes: ["repeat", "repeat", "repeat"],
  borderColor: "transparent_black",
  lodBias: 0,
  minLod: 0,
  maxLod: 1000,
  unnormalized: false,
  compareOp: "never",
};

export interface SampleRequest {
  /** One for each dimension of the image; for a cube, a direction, or s and t if `face` is given. */
  readonly coordinates: ArrayLike<number>;
  readonly face?: number;
  /** Rounded and clamped to the image's layers. */
  readonly layer?: number;
  /** The level of detail, or what to add to the one that `gradients` give. */
  readonly lod?: number;
  /** How the coordinates change along the screen's x, and along its y. */
  readonly gradients?: readonly [ArrayLike<number>, ArrayLike<number>];
  readonly minLod?: number;
  /** In texels. */
  readonly offset?: ArrayLike<number>;
  /** Compares the first component of each texel with this, before filtering. */
  readonly reference?: number;
  /** Returns this component of each of the four texels that a linear filter would use. */
  readonly gather?: number;
}

export const COMPARISONS: Record<CompareOp, (reference: number, texel: number) => boolean> = {
  never: () => false,
  less: (reference, texel) => reference < texel,
  equal: (reference, texel) => reference === texel,
  less_or_equal: (reference, texel) => reference <= texel,
  greater: (reference, texel) => reference > texel,
  not_equal: (reference, texel) => reference !== texel,
  greater_or_equal: (reference, texel) => reference >= texel,
  always: () => true,
};

const DIMENSIONS = { "1d": 1, "2d": 2, cube: 2, "3d": 3 };
/** The corners of the footprint in the order that a gather returns them; bit 0 steps in x, bit 1 in y. */
const GATHER_CORNERS = [2, 3, 1, 0];

/** Samples into four words, as `readTexel` gives them. Integer formats are never blended. */
export function sample(view: ImageView, sampler: Sampler, request: SampleRequest, words: Uint32Array): void {
  const lookup = new Lookup(view, sampler, onFace(view, request));
  if (request.gather === undefined) lookup.filter(words);
  else lookup.gather(request.gather, words);
}

/** The level of detail before the sampler's bias and limits. */
export function levelOfDetail(view: ImageView, request: SampleRequest): number {
  const { gradients, lod = 0 } = onFace(view, request);
  if (!gradients) return lod;
  const { width, height, slices } = view.levels[0];
  const sizes = [width, height, slices].slice(0, DIMENSIONS[view.image.type]);
  const lengths = gradients.map((gradient) =>
    Math.hypot(...sizes.map((size, axis) => size * gradient[axis])),
  );
  return Math.log2(Math.max(...lengths)) + lod;
}

/** The level that sampling would use, and the level of detail before the sampler's limits. */
export function queryLevel(
  view: ImageView,
  sampler: Sampler,
  request: SampleRequest,
): [level: number, lod: number] {
  const lod = levelOfDetail(view, request) + sampler.lodBias;
  const level = clamp(Math.max(lod, sampler.minLod), 0, Math.min(sampler.maxLod, view.levels.length - 1));
  return [sampler.mipFilter === "linear" ? level : nearestLevel(level), lod];
}

function nearestLevel(level: number): number {
  return Math.abs(Math.ceil(level - 0.5));
}

function onFace(view: ImageView, request: SampleRequest): SampleRequest {
  if (view.image.type !== "cube" || request.face !== undefined) return request;
  const { coordinates: direction, gradients } = request;
  const face = cubeFace(direction);
  return {
    ...request,
    face,
    coordinates: faceCoordinates(face, direction),
    gradients: gradients && [
      faceGradient(face, direction, gradients[0]),
      faceGradient(face, direction, gradients[1]),
    ],
  };
}

function clamp(value: number, lowest: number, highest: number): number {
  return value > lowest ? Math.min(value, highest) : lowest;
}

/** A texel index within `size`, or -1 for the border. */
function wrap(index: number, size: number, mode: AddressMode): number {
  const mirror = (value: number): number => (value < 0 ? -1 - value : value);
  switch (mode) {
    case "repeat":
      return ((index % size) + size) % size;
    case "mirrored_repeat":
      return size - 1 - mirror(wrap(index, 2 * size, "repeat") - size);
    case "clamp_to_edge":
      return clamp(index, 0, size - 1);
    case "clamp_to_border":
      return index >= 0 && index < size ? index : -1;
    case "mirrored_clamp_to_edge":
      return clamp(mirror(index), 0, size - 1);
  }
}

/** One request, with a cube's face already chosen. */
class Lookup {
  private readonly view: ImageView;
  private readonly sampler: Sampler;
  private readonly request: SampleRequest;
  private readonly texel = new Uint32Array(8);

  constructor(view: ImageView, sampler: Sampler, request: SampleRequest) {
    this.view = view;
    this.sampler = sampler;
    this.request = request;
  }

  gather(component: number, words: Uint32Array): void {
    const first = this.position(0).map((coordinate) => Math.floor(coordinate - 0.5));
    for (const [index, corner] of GATHER_CORNERS.entries()) {
      this.fetch(0, first, corner);
      words[index] = this.texel[this.request.reference === undefined ? component : 0];
    }
  }

  filter(words: Uint32Array): void {
    const { view, sampler, request } = this;
    const minLod = Math.max(sampler.minLod, request.minLod ?? -Infinity);
    const lod = clamp(levelOfDetail(view, request) + sampler.lodBias, minLod, sampler.maxLod);
    const blends = view.image.format.sampledType === "float";
    const isLinear = blends && (lod > 0 ? sampler.minFilter : sampler.magFilter) === "linear";
    const exactLevel = clamp(lod, 0, view.levels.length - 1);
    const level = blends && sampler.mipFilter === "linear" ? exactLevel : nearestLevel(exactLevel);
    const finer = Math.floor(level);

    if (!isLinear && level === finer) {
      this.fetch(level, this.position(level).map(Math.floor), 0);
      words.set(this.texel.subarray(0, 4));
      return;
    }
    const sum = [0, 0, 0, 0];
    this.accumulate(finer, isLinear, 1 - (level - finer), sum);
    if (level > finer) this.accumulate(finer + 1, isLinear, level - finer, sum);
    words.set(sum.map(f32ToBits));
  }

  private accumulate(level: number, isLinear: boolean, levelWeight: number, sum: number[]): void {
    const position = this.position(level).map((coordinate) =>
      isLinear ? coordinate - 0.5 : Math.floor(coordinate),
    );
    const first = position.map(Math.floor);
    for (let corner = 0; corner < 1 << position.length; corner++) {
      let weight = levelWeight;
      for (const [axis, coordinate] of position.entries()) {
        const fraction = coordinate - first[axis];
        weight *= (corner >> axis) & 1 ? fraction : 1 - fraction;
      }
      if (weight === 0) continue;
      this.fetch(level, first, corner);
      for (let component = 0; component < 4; component++)
        sum[component] += weight * f32FromBits(this.texel[component]);
    }
  }

  /** The coordinates in texels of a level. */
  private position(level: number): number[] {
    const { coordinates, offset } = this.request;
    const { width, height, slices } = this.view.levels[level];
    return [width, height, slices].slice(0, DIMENSIONS[this.view.image.type]).map((size, axis) => {
      const scaled = this.sampler.unnormalized ? coordinates[axis] : Math.fround(coordinates[axis] * size);
      return clamp(scaled || 0, -(2 ** 31), 2 ** 31) + (offset?.[axis] ?? 0);
    });
  }

  /** Reads one corner of the footprint that starts at `first` into `texel`, and compares it if asked to. */
  private fetch(level: number, first: readonly number[], corner: number): void {
    const indices = first.map((index, axis) => index + ((corner >> axis) & 1));
    const offset =
      this.view.image.type === "cube" ? this.cubeOffset(level, indices) : this.wrappedOffset(level, indices);
    if (offset < 0) this.readBorder();
    else this.view.read(offset, this.texel);

    const { reference } = this.request;
    if (reference === undefined) return;
    const isNormalized = this.view.image.format.channels[0].type === "UNORM";
    const compared = isNormalized ? clamp(reference, 0, 1) : reference;
    const passes = COMPARISONS[this.sampler.compareOp](compared, f32FromBits(this.texel[0]));
    this.texel.set([passes ? 1 : 0, 0, 0, 1].map(f32ToBits));
  }

  private layer(count: number): number {
    return clamp(roundEven(this.request.layer ?? 0), 0, count - 1);
  }

  private wrappedOffset(level: number, indices: readonly number[]): number {
    const { width, height, slices } = this.view.levels[level];
    const sizes = [width, height, slices];
    const wrapped = indices.map((index, axis) => wrap(index, sizes[axis], this.sampler.addressModes[axis]));
    const [x, y = 0, slice = this.layer(slices)] = wrapped;
    return this.view.texelOffset(x, y, slice, level, 0);
  }

  /** A texel beyond an edge comes from the neighbouring face. */
  private cubeOffset(level: number, [x, y]: readonly number[]): number {
    const { width, slices } = this.view.levels[level];
    const direction = faceDirection(this.request.face!, (x + 0.5) / width, (y + 0.5) / width);
    const face = cubeFace(direction);
    const [column, row] = faceCoordinates(face, direction).map((at) =>
      clamp(Math.floor(at * width), 0, width - 1),
    );
    return this.view.texelOffset(column, row, 6 * this.layer(slices / 6) + face, level, 0);
  }

  /** The border replaces only the components that the format has. */
  private readBorder(): void {
    const { format } = this.view.image;
    const { borderColor } = this.sampler;
    const one = format.sampledType === "float" ? f32ToBits(1) : 1;
    this.view.read(-1, this.texel);
    for (const { component } of format.channels) {
      const isOne = borderColor === "opaque_white" || (borderColor === "opaque_black" && component === 3);
      if (isOne && component >= 0) this.texel[component] = one;
    }
  }
}
