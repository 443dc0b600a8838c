/** Writes colours to an attachment, through its blend equations. */
import { f32FromBits, f32ToBits, type ChannelType } from "@wavesmith/numerics";
import type { Blend, BlendEquation, BlendFactor, BlendOp, ColorAttachment } from "./draw.ts";

interface Operands {
  readonly src: readonly number[];
  readonly dst: readonly number[];
  readonly constant: readonly number[];
}

type Factor = (operands: Operands, component: number) => number;

const ALPHA = 3;

const color =
  (operand: keyof Operands): Factor =>
  (operands, component) =>
    operands[operand][component];
const alpha =
  (operand: keyof Operands): Factor =>
  (operands) =>
    operands[operand][ALPHA];
const oneMinus =
  (factor: Factor): Factor =>
  (operands, component) =>
    1 - factor(operands, component);

const FACTORS: Record<BlendFactor, Factor> = {
  zero: () => 0,
  one: () => 1,
  src_color: color("src"),
  dst_color: color("dst"),
  constant_color: color("constant"),
  src_alpha: alpha("src"),
  dst_alpha: alpha("dst"),
  constant_alpha: alpha("constant"),
  one_minus_src_color: oneMinus(color("src")),
  one_minus_dst_color: oneMinus(color("dst")),
  one_minus_constant_color: oneMinus(color("constant")),
  one_minus_src_alpha: oneMinus(alpha("src")),
  one_minus_dst_alpha: oneMinus(alpha("dst")),
  one_minus_constant_alpha: oneMinus(alpha("constant")),
  src_alpha_saturate: ({ src, dst }, component) =>
    component === ALPHA ? 1 : Math.min(src[ALPHA], 1 - dst[ALPHA]),
};

const OPS: Record<BlendOp, (src: number, dst: number, srcFactor: number, dstFactor: number) => number> = {
  add: (src, dst, srcFactor, dstFactor) => src * srcFactor + dst * dstFactor,
  subtract: (src, dst, srcFactor, dstFactor) => src * srcFactor - dst * dstFactor,
  reverse_subtract: (src, dst, srcFactor, dstFactor) => dst * dstFactor - src * srcFactor,
  min: (src, dst) => Math.min(src, dst),
  max: (src, dst) => Math.max(src, dst),
};

/** A normalised format clamps what goes into a blend, from this up to 1. */
const LEAST_NORMALISED: Partial<Record<ChannelType, number>> = { UNORM: 0, SRGB: 0, SNORM: -1 };

const texel = new Uint32Array(4);

/** Writes the four words at `start` to the sample at a `texelOffset`. Integer formats never blend. */
export function writeColor(
  { view, blend }: ColorAttachment,
  offset: number,
  words: Uint32Array,
  start: number,
): void {
  const { sampledType, channels } = view.image.format;
  if (blend && sampledType === "float") {
    view.read(offset, texel);
    const least = LEAST_NORMALISED[channels[0].type];
    const clamp = (value: number): number =>
      least === undefined ? value : Math.min(Math.max(value, least), 1);
    blendTexel(blend, {
      src: Array.from(words.subarray(start, start + 4), f32FromBits).map(clamp),
      dst: Array.from(texel, f32FromBits),
      constant: (blend.constants ?? [0, 0, 0, 0]).map(clamp),
    });
  } else {
    for (let component = 0; component < 4; component++) texel[component] = words[start + component];
  }
  view.write(offset, texel);
}

function blendTexel(blend: Blend, operands: Operands): void {
  for (let component = 0; component < 4; component++) {
    texel[component] = f32ToBits(solve(component === ALPHA ? blend.alpha : blend.color, operands, component));
  }
}

function solve({ source, destination, op }: BlendEquation, operands: Operands, component: number): number {
  const srcFactor = FACTORS[source](operands, component);
  const dstFactor = FACTORS[destination](operands, component);
  return OPS[op](operands.src[component], operands.dst[component], srcFactor, dstFactor);
}
