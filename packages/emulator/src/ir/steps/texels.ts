/** What storage images and textures share: finding a texel, converting it, and sizes. */
import { Attribute, axesOf, DataType, Dim, type Instr } from "@wavesmith/ir";
import { f32FromBits, f32ToBits, type TexelFormat } from "@wavesmith/numerics";
import { pixelX, pixelY } from "../../graphics/quads.ts";
import type { TexelBufferView } from "../../resources/bindings.ts";
import type { ImageView } from "../../resources/image.ts";
import type { Program } from "../program.ts";
import type { Register } from "../registers.ts";
import { eachLane, type PerLane, type Step } from "../wave.ts";
import type { Descriptor } from "./descriptors.ts";

export interface TexelPlace {
  readonly view: ImageView | TexelBufferView;
  readonly format: TexelFormat;
  readonly memory: DataView;
  /** Negative outside the image. */
  readonly offset: number;
}

/** The integer source at a position, or zero where there is none. */
function integerSource(instr: Instr, position: number | undefined, program: Program): PerLane<number> {
  if (position === undefined || instr.sources[position].bits === 0) return () => 0;
  const register = program.register(instr.sources[position]);
  return ({ words }, lane) => register.signed(words, lane);
}

/** The texel at an instruction's integer coordinates. */
export function texelOf(instr: Instr, descriptor: Descriptor, program: Program): PerLane<TexelPlace> {
  const { coordinateSource, lodSource, sampleSource } = instr.info;
  const dim = instr.get(Attribute.dim);
  const axes = axesOf(dim);
  const coordinates = program.register(instr.sources[coordinateSource!]);
  const shift = program.namedSource(instr, "texel_offset");
  const level = integerSource(instr, lodSource, program);
  const sample = integerSource(instr, instr.get(Attribute.multisampled) ? sampleSource : undefined, program);
  const sliceAxis = axes === 3 ? 2 : instr.get(Attribute.array) ? axes : undefined;

  return (wave, lane) => {
    const along = (axis: number): number =>
      coordinates.signed(wave.words, lane, axis) +
      (shift && axis < shift.components ? shift.signed(wave.words, lane, axis) : 0);
    if (dim === Dim.buffer) {
      const view = descriptor("texelBuffer", wave, lane);
      return { view, format: view.format, memory: view.buffer.view, offset: view.texelOffset(along(0)) };
    }
    const view = descriptor("image", wave, lane);
    // An input attachment's coordinates count from the fragment's own pixel.
    const quad = dim === Dim.subpass ? wave.environment.pixels?.batch.quadOf(lane) : undefined;
    const x = along(0) + (quad ? pixelX(quad, lane) : 0);
    const y = (axes > 1 ? along(1) : 0) + (quad ? pixelY(quad, lane) : 0);
    const slice = sliceAxis === undefined ? 0 : along(sliceAxis);
    const offset = view.texelOffset(x, y, slice, level(wave, lane), sample(wave, lane));
    return { view, format: view.image.format, memory: view.image.buffer.view, offset };
  };
}

/** Gives a lane the texel that `read` leaves in its words. Every texel is resident, so a residency code is 0. */
export function texelResultStep(
  instr: Instr,
  program: Program,
  read: (texel: Uint32Array) => PerLane<TexelFormat>,
): Step {
  const result = program.register(instr);
  const colors = instr.components - Number(instr.get(Attribute.sparse));
  const isFloat = instr.get(Attribute.data_type) === DataType.float;
  const texel = new Uint32Array(8);
  const fill = read(texel);
  return eachLane((wave, lane) => {
    const { words } = wave;
    const isWide = fill(wave, lane).componentBits === 64;
    for (let component = 0; component < instr.components; component++) {
      if (component >= colors) result.write(words, lane, component, 0);
      else if (isWide) result.write(words, lane, component, texel[2 * component], texel[2 * component + 1]);
      else if (isFloat && result.bits !== 32)
        result.writeFloat(words, lane, component, f32FromBits(texel[component]));
      else result.write(words, lane, component, texel[component]);
    }
  });
}

export function fetchStep(instr: Instr, descriptor: Descriptor, program: Program): Step {
  const locate = texelOf(instr, descriptor, program);
  return texelResultStep(instr, program, (texel) => (wave, lane) => {
    const { view, offset, format } = locate(wave, lane);
    view.read(offset, texel);
    return format;
  });
}

/** A lane's data as the words of a texel. */
export function texelFrom(
  data: Register,
  type: DataType,
  format: TexelFormat,
  words: Uint32Array,
  lane: number,
): Uint32Array {
  const texel = new Uint32Array(8);
  for (let component = 0; component < Math.min(data.components, 4); component++) {
    const low = data.low(words, lane, component);
    if (format.componentBits === 64) texel.set([low, data.high(words, lane, component)], 2 * component);
    else if (data.bits >= 32 || type === DataType.uint) texel[component] = low;
    else if (type === DataType.int) texel[component] = data.signed(words, lane, component);
    else texel[component] = f32ToBits(data.float(words, lane, component));
  }
  return texel;
}

/** A step whose result is the numbers that `query` gives. */
export function queryStep(instr: Instr, program: Program, query: PerLane<readonly number[]>): Step {
  const result = program.register(instr);
  return eachLane((wave, lane) => {
    const answer = query(wave, lane);
    for (let component = 0; component < instr.components; component++) {
      result.write(wave.words, lane, component, answer[component] ?? 0);
    }
  });
}

export function sizeStep(instr: Instr, descriptor: Descriptor, program: Program): Step {
  const dim = instr.get(Attribute.dim);
  const level = integerSource(instr, instr.info.lodSource, program);
  return queryStep(instr, program, (wave, lane) => {
    if (dim === Dim.buffer) return [descriptor("texelBuffer", wave, lane).texels];
    const found = descriptor("image", wave, lane).levels[level(wave, lane)];
    if (!found) return [];
    const { width, height, slices } = found;
    return dim === Dim["1d"] ? [width, slices] : [width, height, dim === Dim.cube ? slices / 6 : slices];
  });
}

export function samplesStep(instr: Instr, descriptor: Descriptor, program: Program): Step {
  return queryStep(instr, program, (wave, lane) => [descriptor("image", wave, lane).image.samples]);
}
