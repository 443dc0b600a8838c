/** Converts texels between their bits in memory and the values that shaders see. */
import {
  f16FromBits,
  f16ToBits,
  f32FromBits,
  f32ToBits,
  f64HighWord,
  signExtend,
  zeroExtend,
} from "./bits.ts";
import { frexpExponent, roundEven, saturate } from "./float.ts";
import type { Channel, TexelFormat } from "./texel-format.ts";

/**
 * Reads the texel at `offset` into four words: float bits or integers, by the format's `sampledType`.
 * Absent components read as 0, 0, 0, 1. A 64-bit format fills eight words, the low half of each component first.
 */
export function readTexel(format: TexelFormat, view: DataView, offset: number, words: Uint32Array): void {
  const isFloat = format.sampledType === "float";
  if (format.componentBits === 64) {
    words.fill(0, 0, 8);
    if (isFloat) words[7] = f64HighWord(1);
    else words[6] = 1;
    for (let word = 0; word < format.bytes / 4; word++) words[word] = view.getUint32(offset + 4 * word, true);
    return;
  }
  words[0] = words[1] = words[2] = 0;
  words[3] = isFloat ? f32ToBits(1) : 1;
  for (const channel of format.channels) {
    if (channel.component < 0) continue;
    const bits = readChannelBits(channel, view, offset);
    const value = channel.bits === 32 ? bits : decodeChannel(channel, bits);
    words[channel.component] = isFloat && channel.bits < 32 ? f32ToBits(value) : value;
  }
}

/** Writes words laid out as `readTexel` gives them. Values beyond a channel's range are clamped. */
export function writeTexel(
  format: TexelFormat,
  view: DataView,
  offset: number,
  words: ArrayLike<number>,
): void {
  if (format.componentBits === 64) {
    for (let word = 0; word < format.bytes / 4; word++) view.setUint32(offset + 4 * word, words[word], true);
    return;
  }
  for (const channel of format.channels) {
    if (channel.component < 0) continue;
    const word = words[channel.component];
    const bits = channel.bits === 32 ? word : encodeChannel(channel, wordValue(format, word));
    writeChannelBits(channel, view, offset, bits);
  }
}

function wordValue({ sampledType }: TexelFormat, word: number): number {
  if (sampledType === "float") return f32FromBits(word);
  return sampledType === "int" ? word | 0 : word >>> 0;
}

/** The stored bits of a channel of up to 32 bits, in the texel at `offset`. */
export function readChannelBits({ bits, bitOffset }: Channel, view: DataView, offset: number): number {
  const first = offset + (bitOffset >> 3);
  if (bits === 32) return view.getUint32(first, true);
  const shift = bitOffset & 7;
  let word = 0;
  for (let byte = 0; 8 * byte < shift + bits; byte++) word |= view.getUint8(first + byte) << (8 * byte);
  return zeroExtend(word >>> shift, bits);
}

export function writeChannelBits(channel: Channel, view: DataView, offset: number, value: number): void {
  const first = offset + (channel.bitOffset >> 3);
  const shift = channel.bitOffset & 7;
  const mask = zeroExtend(-1, channel.bits) << shift;
  const shifted = (value << shift) & mask;
  for (let byte = 0; 8 * byte < shift + channel.bits; byte++) {
    const kept = view.getUint8(first + byte) & ~(mask >>> (8 * byte));
    view.setUint8(first + byte, kept | (shifted >>> (8 * byte)));
  }
}

/** By width. A power costs more than the rest of a conversion. */
const ALL_ONES = Float64Array.from({ length: 33 }, (_, bits) => 2 ** bits - 1);

/** The number that the stored bits of a channel of up to 32 bits stand for. */
export function decodeChannel({ type, bits }: Channel, stored: number): number {
  switch (type) {
    case "UNORM":
      return stored / ALL_ONES[bits];
    case "SRGB":
      return linearFromSrgb(stored / ALL_ONES[bits]);
    case "SNORM":
      return Math.max(signExtend(stored, bits) / ALL_ONES[bits - 1], -1);
    case "UINT":
    case "USCALED":
      return stored;
    case "SINT":
    case "SSCALED":
      return signExtend(stored, bits);
    case "SFLOAT":
      return bits === 32 ? f32FromBits(stored) : f16FromBits(stored);
    case "UFLOAT":
      return f16FromBits(stored << (15 - bits));
  }
}

/** The bits that come nearest to `value`, in a channel of up to 32 bits. */
export function encodeChannel({ type, bits }: Channel, value: number): number {
  const highest = ALL_ONES[bits];
  const highestSigned = ALL_ONES[bits - 1];
  switch (type) {
    case "UNORM":
      return roundEven(saturate(value) * highest);
    case "SRGB":
      return roundEven(srgbFromLinear(saturate(value)) * highest);
    case "SNORM":
      return zeroExtend(roundEven(clamp(value, -1, 1) * highestSigned), bits);
    case "UINT":
    case "USCALED":
      return roundEven(clamp(value, 0, highest)) >>> 0;
    case "SINT":
    case "SSCALED":
      return zeroExtend(roundEven(clamp(value, -highestSigned - 1, highestSigned)), bits);
    case "SFLOAT":
      return bits === 32 ? f32ToBits(value) : f16ToBits(value);
    case "UFLOAT":
      return encodeUnsignedFloat(value, bits - 5);
  }
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

/** Five exponent bits and no sign. Finite values stay finite. */
function encodeUnsignedFloat(value: number, fractionBits: number): number {
  const infinity = 31 << fractionBits;
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  if (value <= 0) return 0;
  if (value === Infinity) return infinity;
  const exponent = Math.max(frexpExponent(value) - 1, -14);
  const significand = roundEven(value * 2 ** (fractionBits - exponent));
  return Math.min((exponent + 14) * 2 ** fractionBits + significand, infinity - 1);
}

function linearFromSrgb(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function srgbFromLinear(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}
