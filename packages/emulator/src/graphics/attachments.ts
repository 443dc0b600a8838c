/** Whole-attachment operations, and the two aspects of a depth and stencil attachment. */
import {
  decodeChannel,
  encodeChannel,
  f32FromBits,
  f32ToBits,
  readChannelBits,
  writeChannelBits,
  type Channel,
} from "@wavesmith/numerics";
import type { ImageView } from "../resources/image.ts";

/** The depth or the stencil channel of an attachment. Offsets are the view's `texelOffset`. */
export class Aspect {
  private readonly channel: Channel;
  private readonly memory: DataView;

  private constructor(channel: Channel, memory: DataView) {
    this.channel = channel;
    this.memory = memory;
  }

  static of(view: ImageView | undefined, name: "D" | "S"): Aspect | undefined {
    const channel = view?.image.format.channels.find((candidate) => candidate.name === name);
    return view && channel && new Aspect(channel, view.image.buffer.view);
  }

  read(offset: number): number {
    return decodeChannel(this.channel, readChannelBits(this.channel, this.memory, offset));
  }

  write(offset: number, value: number): void {
    writeChannelBits(this.channel, this.memory, offset, encodeChannel(this.channel, value));
  }

  /** What `read` would give after `write`. */
  quantise(value: number): number {
    return decodeChannel(this.channel, encodeChannel(this.channel, value));
  }
}

/** Sets every sample to red, green, blue and alpha, as a shader would write them: 1 is a normalised channel's most. */
export function clearColor(view: ImageView, color: readonly number[]): void {
  const words = view.image.format.sampledType === "float" ? color.map(f32ToBits) : color;
  view.write(view.levels[0].offset, words);
  repeatFirstSample(view);
}

/** Sets every sample of the aspects that the format has. */
export function clearDepthStencil(view: ImageView, depth: number, stencil: number): void {
  const { offset } = view.levels[0];
  Aspect.of(view, "D")?.write(offset, depth);
  Aspect.of(view, "S")?.write(offset, stencil & 0xff);
  repeatFirstSample(view);
}

function repeatFirstSample({ image: { buffer, format, samples }, levels: [level] }: ImageView): void {
  const slice = buffer.bytes.subarray(
    level.offset,
    level.offset + level.width * level.height * samples * format.bytes,
  );
  for (let filled = format.bytes; filled < slice.length; filled *= 2) slice.copyWithin(filled, 0, filled);
}

export function resolve(from: ImageView, to: ImageView, width: number, height: number): void {
  const { samples, format } = from.image;
  const words = new Uint32Array(4);
  const sums = new Float64Array(4);
  const readMean = (x: number, y: number): void => {
    sums.fill(0);
    for (let sample = 0; sample < samples; sample++) {
      from.read(from.texelOffset(x, y, 0, 0, sample), words);
      for (let component = 0; component < 4; component++) sums[component] += f32FromBits(words[component]);
    }
    for (let component = 0; component < 4; component++)
      words[component] = f32ToBits(sums[component] / samples);
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (format.sampledType === "float") readMean(x, y);
      else from.read(from.texelOffset(x, y, 0, 0, 0), words);
      to.write(to.texelOffset(x, y, 0, 0, 0), words);
    }
  }
}
