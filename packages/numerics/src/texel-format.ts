/** The layouts of Vulkan's texel formats, and of AMD's. */
import { FORMAT_ROWS, HARDWARE_FORMAT_ROWS } from "./generated/texel-formats.ts";

export type ChannelType =
  "UNORM" | "SNORM" | "USCALED" | "SSCALED" | "UINT" | "SINT" | "SFLOAT" | "UFLOAT" | "SRGB";

/** Red, green, blue, alpha, depth, stencil, or padding. */
export type ChannelName = "R" | "G" | "B" | "A" | "D" | "S" | "X";

export interface Channel {
  readonly name: ChannelName;
  readonly type: ChannelType;
  readonly bits: number;
  /** From the lowest bit of the texel's first byte. */
  readonly bitOffset: number;
  /** Which of a shader's four components this is, or -1 for one that shaders do not see. */
  readonly component: number;
}

export interface TexelFormat {
  readonly name: string;
  readonly bytes: number;
  /** Whether the channels share one little-endian integer. */
  readonly packed: boolean;
  /** From the lowest bit up. */
  readonly channels: readonly Channel[];
  /** What a shader gets from it. */
  readonly sampledType: "float" | "uint" | "int";
  readonly componentBits: 32 | 64;
}

/** A format that AMD hardware reads. Its channels are X, Y, Z and W in order; descriptors swizzle them. */
export interface HardwareFormat {
  readonly format: TexelFormat;
  /** DATA_FORMAT and NUM_FORMAT, for GFX6 to GFX9. */
  readonly dataFormat: number;
  readonly numberFormat: number;
  /** FORMAT, from GFX10. */
  readonly gfx10: number;
  readonly gfx11: number;
}

type ChannelRow = readonly [name: ChannelName, bits: number, type: ChannelType];
export type FormatRow = readonly [name: string, packed: boolean, channels: readonly ChannelRow[]];
export type HardwareFormatRow = readonly [
  bits: readonly number[],
  type: ChannelType,
  dataFormat: number,
  numberFormat: number,
  gfx10: number,
  gfx11: number,
];

const COLORS = ["R", "G", "B", "A"] as const;

let formats: Map<string, TexelFormat> | undefined;
let hardware: HardwareFormat[] | undefined;

/** Every format, by its Vulkan name without `VK_FORMAT_`. */
export function texelFormats(): ReadonlyMap<string, TexelFormat> {
  formats ??= new Map(FORMAT_ROWS.map((row) => [row[0], makeFormat(row)]));
  return formats;
}

export function hardwareFormats(): readonly HardwareFormat[] {
  hardware ??= HARDWARE_FORMAT_ROWS.map(([widths, type, dataFormat, numberFormat, gfx10, gfx11]) => {
    const name = `${widths.toReversed().join("_")}_${type}`;
    const channels = widths.map((bits, index): ChannelRow => [COLORS[index], bits, type]);
    const packed = widths.some((bits) => bits % 8 !== 0);
    return { format: makeFormat([name, packed, channels]), dataFormat, numberFormat, gfx10, gfx11 };
  });
  return hardware;
}

/** The hardware format with the same bits, if there is one. A 64-bit channel is two unsigned words. */
export function hardwareFormatOf(format: TexelFormat): HardwareFormat | undefined {
  const wide = format.componentBits === 64;
  const widths = format.channels.flatMap(({ bits }) => (wide ? [32, 32] : [bits])).join();
  const type = wide ? "UINT" : format.channels[0].type;
  return hardwareFormats().find(
    ({ format: { channels } }) =>
      channels[0].type === type && channels.map(({ bits }) => bits).join() === widths,
  );
}

function makeFormat([formatName, packed, rows]: FormatRow): TexelFormat {
  const channels: Channel[] = [];
  let bitOffset = 0;
  for (const [name, bits, rowType] of rows) {
    const type = name === "A" && rowType === "SRGB" ? "UNORM" : rowType;
    const isFirstAspect = name === "D" || (name === "S" && bitOffset === 0);
    const component = isFirstAspect ? 0 : COLORS.findIndex((color) => color === name);
    channels.push({ name, type, bits, bitOffset, component });
    bitOffset += bits;
  }
  const { type, bits } = channels[0];
  const sampledType = type === "UINT" ? "uint" : type === "SINT" ? "int" : "float";
  const componentBits = bits === 64 ? 64 : 32;
  return { name: formatName, bytes: bitOffset / 8, packed, channels, sampledType, componentBits };
}
