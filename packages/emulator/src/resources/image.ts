/** Images, and the views through which shaders use them. */
import { readTexel, writeTexel, type TexelFormat } from "@wavesmith/numerics";
import { EmulatorError } from "../core/error.ts";
import type { GpuBuffer, Memory } from "./memory.ts";

export type ImageType = "1d" | "2d" | "3d" | "cube";

/** Sizes and counts that are left out are 1. */
export interface ImageDescription {
  readonly type: ImageType;
  readonly format: TexelFormat;
  readonly width: number;
  readonly height?: number;
  readonly depth?: number;
  /** Six for each cube. Giving it makes the image an array, unless it is one cube. */
  readonly layers?: number;
  readonly levels?: number;
  readonly samples?: number;
}

/** The size of one mip level. `slices` counts the depth of a 3D image, and the layers of any other. */
export interface ImageLevel {
  readonly width: number;
  readonly height: number;
  readonly slices: number;
  /** Where the level starts in the image's buffer, and its size, in bytes. */
  readonly offset: number;
  readonly size: number;
}

const LARGEST_SIDE = 16384;

/** An image's bytes hold its levels in turn; a level, its slices; then rows, texels and samples, with no padding. */
export class Image {
  readonly type: ImageType;
  readonly format: TexelFormat;
  readonly arrayed: boolean;
  readonly samples: number;
  readonly levels: readonly ImageLevel[];
  readonly buffer: GpuBuffer;

  /** The image is given new zeroed memory, or lies in an existing buffer. */
  constructor(storage: Memory | GpuBuffer, description: ImageDescription) {
    const { type, layers } = description;
    this.type = type;
    this.format = description.format;
    this.arrayed = layers !== undefined && !(type === "cube" && layers === 6);
    this.samples = description.samples ?? 1;
    this.levels = layOutLevels(description);
    const size = this.levels.reduce((sum, level) => sum + level.size, 0);
    this.buffer = "allocate" in storage ? storage.allocate(size, "image") : storage;
    if (this.buffer.size < size) {
      const reason = `an image of ${size} bytes does not fit in ${this.buffer.name} (${this.buffer.size} bytes)`;
      throw new EmulatorError("unmapped-memory", reason);
    }
  }
}

function layOutLevels(description: ImageDescription): ImageLevel[] {
  const { type, format, width, height = 1, depth = 1, levels = 1, samples = 1 } = description;
  const layers = description.layers ?? (type === "cube" ? 6 : 1);
  for (const [name, value] of Object.entries({ width, height, depth, layers, levels, samples })) {
    if (!Number.isInteger(value) || value < 1 || value > LARGEST_SIDE) {
      throw new EmulatorError("limit", `an image's ${name} must be from 1 to ${LARGEST_SIDE}, not ${value}`);
    }
  }
  let offset = 0;
  return Array.from({ length: levels }, (_, index) => {
    const shrink = (size: number): number => Math.max(Math.floor(size / 2 ** index), 1);
    const slices = type === "3d" ? shrink(depth) : layers;
    const size = shrink(width) * shrink(height) * slices * samples * format.bytes;
    offset += size;
    return { width: shrink(width), height: shrink(height), slices, offset: offset - size, size };
  });
}

/** A view takes all the levels from `baseLevel` (0) on, unless `levelCount` says otherwise. */
export interface ViewRange {
  readonly baseLevel?: number;
  readonly levelCount?: number;
}

/** Texels are the words of `readTexel`. A slice is a depth, a layer, or six times a cube's layer plus its face. */
export class ImageView {
  readonly image: Image;
  readonly baseLevel: number;
  /** From the base level on. */
  readonly levels: readonly ImageLevel[];

  constructor(image: Image, { baseLevel = 0, levelCount = image.levels.length }: ViewRange = {}) {
    this.image = image;
    this.baseLevel = baseLevel;
    this.levels = image.levels.slice(baseLevel, baseLevel + levelCount);
    if (this.levels.length === 0) {
      throw new EmulatorError(
        "bad-binding",
        `an image of ${image.levels.length} levels has no level ${baseLevel}`,
      );
    }
  }

  /** Where a texel lies in `image.buffer`, or -1 if it is outside the view. */
  texelOffset(x: number, y: number, slice: number, level: number, sample: number): number {
    const { samples, format } = this.image;
    if (level >>> 0 >= this.levels.length || sample >>> 0 >= samples) return -1;
    const { width, height, slices, offset } = this.levels[level];
    if (x >>> 0 >= width || y >>> 0 >= height || slice >>> 0 >= slices) return -1;
    return offset + (((slice * height + y) * width + x) * samples + sample) * format.bytes;
  }

  /** Reads the texel at a `texelOffset`. Outside the view, all is zero but an alpha that the format lacks. */
  read(offset: number, words: Uint32Array): void {
    readTexelOrZero(this.image.format, this.image.buffer, offset, words);
  }

  /** Writes the texel at a `texelOffset`. Outside the view, nothing is written. */
  write(offset: number, words: ArrayLike<number>): void {
    if (offset >= 0) writeTexel(this.image.format, this.image.buffer.view, offset, words);
  }
}

const ZERO_TEXEL = new DataView(new ArrayBuffer(32));

/** A negative offset reads a texel whose bits are zero. */
export function readTexelOrZero(
  format: TexelFormat,
  buffer: GpuBuffer,
  offset: number,
  words: Uint32Array,
): void {
  if (offset < 0) readTexel(format, ZERO_TEXEL, 0, words);
  else readTexel(format, buffer.view, offset, words);
}
