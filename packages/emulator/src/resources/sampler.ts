/** Texture sampling as Vulkan defines it, with exact filter weights. */
import { cubeFace, faceCoordinates, faceGradient } from "./cube.ts";
import { clamp, DIMENSIONS, Footprint } from "./footprint.ts";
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

const footprint = new Footprint();

/** Samples into four words, as `readTexel` gives them. Integer formats are never blended. */
export function sample(view: ImageView, sampler: Sampler, request: SampleRequest, words: Uint32Array): void {
  const placed = onFace(view, request);
  footprint.aim(view, sampler, placed);
  if (request.gather !== undefined) return footprint.gather(request.gather, words);

  const minLod = Math.max(sampler.minLod, request.minLod ?? -Infinity);
  const lod = clamp(levelOfDetail(view, placed) + sampler.lodBias, minLod, sampler.maxLod);
  const blends = view.image.format.sampledType === "float";
  const isLinear = blends && (lod > 0 ? sampler.minFilter : sampler.magFilter) === "linear";
  const exactLevel = clamp(lod, 0, view.levels.length - 1);
  footprint.filter(
    blends && sampler.mipFilter === "linear" ? exactLevel : nearestLevel(exactLevel),
    isLinear,
    words,
  );
}

/** The level of detail before the sampler's bias and limits. */
function levelOfDetail(view: ImageView, request: SampleRequest): number {
  const { gradients, lod = 0 } = onFace(view, request);
  if (!gradients) return lod;
  return Math.log2(Math.max(squaredTexels(view, gradients[0]), squaredTexels(view, gradients[1]))) / 2 + lod;
}

/** The square of a gradient's length, in texels of the first level. */
function squaredTexels({ image, levels: [level] }: ImageView, gradient: ArrayLike<number>): number {
  const dimensions = DIMENSIONS[image.type];
  const x = gradient[0] * level.width;
  const y = dimensions > 1 ? gradient[1] * level.height : 0;
  const z = dimensions > 2 ? gradient[2] * level.slices : 0;
  return x * x + y * y + z * z;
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
