/** The resources that a dispatch gives a shader, by descriptor set and binding. */
import { writeTexel, type TexelFormat } from "@wavesmith/numerics";
import { EmulatorError } from "../core/error.ts";
import { readTexelOrZero, type ImageView } from "./image.ts";
import type { GpuBuffer } from "./memory.ts";
import type { Sampler } from "./sampler.ts";

/** A uniform or storage buffer. Accesses beyond the range read zero and write nothing. */
export class BufferView {
  readonly buffer: GpuBuffer;
  readonly offset: number;
  readonly range: number;

  constructor(buffer: GpuBuffer, offset = 0, range = buffer.size - offset) {
    if (offset < 0 || range < 0 || offset + range > buffer.size) {
      const reason = `${range} bytes at offset ${offset} do not fit in ${buffer.name} (${buffer.size} bytes)`;
      throw new EmulatorError("bad-binding", reason);
    }
    this.buffer = buffer;
    this.offset = offset;
    this.range = range;
  }
}

/** A buffer read as a row of texels, with the same rules as an `ImageView`. */
export class TexelBufferView {
  readonly buffer: GpuBuffer;
  readonly format: TexelFormat;
  readonly offset: number;
  readonly texels: number;

  constructor({ buffer, offset, range }: BufferView, format: TexelFormat) {
    this.buffer = buffer;
    this.format = format;
    this.offset = offset;
    this.texels = Math.floor(range / format.bytes);
  }

  /** Where a texel lies in `buffer`, or -1 if it is outside the view. */
  texelOffset(index: number): number {
    return index >>> 0 < this.texels ? this.offset + index * this.format.bytes : -1;
  }

  read(offset: number, words: Uint32Array): void {
    readTexelOrZero(this.format, this.buffer, offset, words);
  }

  write(offset: number, words: ArrayLike<number>): void {
    if (offset >= 0) writeTexel(this.format, this.buffer.view, offset, words);
  }
}

/** One element of a binding. A combined image sampler has both `image` and `sampler`; any other has one part. */
export interface Resource {
  readonly buffer?: BufferView;
  readonly texelBuffer?: TexelBufferView;
  readonly image?: ImageView;
  readonly sampler?: Sampler;
}

const PART_NAMES = { buffer: "buffer", texelBuffer: "texel buffer", image: "image", sampler: "sampler" };

export class Bindings {
  private readonly sets = new Map<number, Map<number, readonly Resource[]>>();

  /** Binds one resource, or the elements of an array. */
  bind(set: number, binding: number, ...resources: Resource[]): this {
    const bindings = this.sets.get(set) ?? new Map<number, readonly Resource[]>();
    this.sets.set(set, bindings.set(binding, resources));
    return this;
  }

  /** Empty when nothing is bound. */
  elements(set: number, binding: number): readonly Resource[] {
    return this.sets.get(set)?.get(binding) ?? [];
  }

  /** One part of an element that a shader uses; its absence is a fault. */
  get<Part extends keyof Resource>(
    part: Part,
    set: number,
    binding: number,
    element = 0,
  ): NonNullable<Resource[Part]> {
    const found = this.elements(set, binding)[element]?.[part];
    if (found) return found;
    const reason = `no ${PART_NAMES[part]} is bound at set ${set}, binding ${binding}, element ${element}`;
    throw new EmulatorError("bad-binding", reason);
  }
}
