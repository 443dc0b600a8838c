/** The texels that one sample reads, and how they are weighed. */
import { roundEven } from "@wavesmith/numerics";
import { cubeFace, faceCoordinates, faceDirection } from "./cube.ts";
import type { ImageView } from "./image.ts";
import type { AddressMode, CompareOp, Sampler, SampleRequest } from "./sampler.ts";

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

export const DIMENSIONS = { "1d": 1, "2d": 2, cube: 2, "3d": 3 };
/** The corners of the footprint in the order that a gather returns them; bit 0 steps in x, bit 1 in y. */
const GATHER_CORNERS = [2, 3, 1, 0];

export function clamp(value: number, lowest: number, highest: number): number {
  return value > lowest ? Math.min(value, highest) : lowest;
}

/** A texel index within `size`, or -1 for the border. */
function wrap(index: number, size: number, mode: AddressMode): number {
  if (index >= 0 && index < size) return index;
  switch (mode) {
    case "repeat":
      return ((index % size) + size) % size;
    case "mirrored_repeat":
      return size - 1 - mirror(wrap(index, 2 * size, "repeat") - size);
    case "clamp_to_edge":
      return clamp(index, 0, size - 1);
    case "clamp_to_border":
      return -1;
    case "mirrored_clamp_to_edge":
      return clamp(mirror(index), 0, size - 1);
  }
}

function mirror(index: number): number {
  return index < 0 ? -1 - index : index;
}

/** One object serves every request in turn, so that sampling allocates nothing. */
export class Footprint {
  private view!: ImageView;
  private sampler!: Sampler;
  private request!: SampleRequest;
  private dimensions = 0;
  /** Along each axis: the first texel, and how far the sample is from it towards the next. */
  private readonly first = new Float64Array(3);
  private readonly fractions = new Float64Array(3);
  private readonly texel = new Uint32Array(8);
  private readonly floats = new Float32Array(this.texel.buffer);
  private readonly sum = new Float64Array(4);

  /** A cube's face must be chosen already. */
  aim(view: ImageView, sampler: Sampler, request: SampleRequest): void {
    this.view = view;
    this.sampler = sampler;
    this.request = request;
    this.dimensions = DIMENSIONS[view.image.type];
  }

  gather(component: number, words: Uint32Array): void {
    this.place(0, true);
    for (const [index, corner] of GATHER_CORNERS.entries()) {
      this.fetch(0, corner);
      words[index] = this.texel[this.request.reference === undefined ? component : 0];
    }
  }

  /** A fractional level blends the two around it. */
  filter(level: number, isLinear: boolean, words: Uint32Array): void {
    const { sum, texel, floats } = this;
    const finer = Math.floor(level);
    if (!isLinear && level === finer) {
      this.place(level, false);
      this.fetch(level, 0);
    } else {
      sum[0] = sum[1] = sum[2] = sum[3] = 0;
      this.accumulate(finer, isLinear, 1 - (level - finer));
      if (level > finer) this.accumulate(finer + 1, isLinear, level - finer);
      for (let component = 0; component < 4; component++) floats[component] = sum[component];
    }
    for (let component = 0; component < 4; component++) words[component] = texel[component];
  }

  private accumulate(level: number, isLinear: boolean, levelWeight: number): void {
    const { dimensions, fractions, floats, sum } = this;
    this.place(level, isLinear);
    for (let corner = 0; corner < 1 << dimensions; corner++) {
      let weight = levelWeight;
      for (let axis = 0; axis < dimensions; axis++)
        weight *= (corner >> axis) & 1 ? fractions[axis] : 1 - fractions[axis];
      if (weight === 0) continue;
      this.fetch(level, corner);
      for (let component = 0; component < 4; component++) sum[component] += weight * floats[component];
    }
  }

  private place(level: number, isLinear: boolean): void {
    const { coordinates, offset } = this.request;
    const { width, height, slices } = this.view.levels[level];
    for (let axis = 0; axis < this.dimensions; axis++) {
      const size = axis === 0 ? width : axis === 1 ? height : slices;
      const scaled = this.sampler.unnormalized ? coordinates[axis] : Math.fround(coordinates[axis] * size);
      const position = clamp(scaled || 0, -(2 ** 31), 2 ** 31) + (offset?.[axis] ?? 0) - (isLinear ? 0.5 : 0);
      this.first[axis] = Math.floor(position);
      this.fractions[axis] = isLinear ? position - this.first[axis] : 0;
    }
  }

  /** Reads one corner into `texel`, and compares it if asked to. */
  private fetch(level: number, corner: number): void {
    const { view, floats } = this;
    const offset =
      view.image.type === "cube" ? this.cubeOffset(level, corner) : this.wrappedOffset(level, corner);
    if (offset < 0) this.readBorder();
    else view.read(offset, this.texel);

    const { reference } = this.request;
    if (reference === undefined) return;
    const isNormalized = view.image.format.channels[0].type === "UNORM";
    const compared = isNormalized ? clamp(reference, 0, 1) : reference;
    floats[0] = COMPARISONS[this.sampler.compareOp](compared, floats[0]) ? 1 : 0;
    floats[1] = floats[2] = 0;
    floats[3] = 1;
  }

  private index(corner: number, axis: number): number {
    return this.first[axis] + ((corner >> axis) & 1);
  }

  private layer(count: number): number {
    return clamp(roundEven(this.request.layer ?? 0), 0, count - 1);
  }

  private wrappedOffset(level: number, corner: number): number {
    const { width, height, slices } = this.view.levels[level];
    const modes = this.sampler.addressModes;
    const x = wrap(this.index(corner, 0), width, modes[0]);
    const y = this.dimensions > 1 ? wrap(this.index(corner, 1), height, modes[1]) : 0;
    const slice = this.dimensions > 2 ? wrap(this.index(corner, 2), slices, modes[2]) : this.layer(slices);
    return this.view.texelOffset(x, y, slice, level, 0);
  }

  /** A texel beyond an edge comes from the neighbouring face. */
  private cubeOffset(level: number, corner: number): number {
    const { width, slices } = this.view.levels[level];
    const [s, t] = [0, 1].map((axis) => (this.index(corner, axis) + 0.5) / width);
    const direction = faceDirection(this.request.face!, s, t);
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
    const components = format.sampledType === "float" ? this.floats : this.texel;
    this.view.read(-1, this.texel);
    for (const { component } of format.channels) {
      const isOne = borderColor === "opaque_white" || (borderColor === "opaque_black" && component === 3);
      if (isOne && component >= 0) components[component] = 1;
    }
  }
}
