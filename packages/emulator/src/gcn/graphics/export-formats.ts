/** How each export format spreads red, green, blue and alpha over an export's four VGPRs. */
import { ExportFormat, Generation } from "@wavesmith/isa";
import { f16FromBits, f32ToBits, signExtend } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";

export interface ExportedComponent {
  /** 0 for red, up to 3 for alpha. */
  readonly component: number;
  /** Which of the export's sources holds it. */
  readonly channel: number;
  /** From that source's word to the word that `writeTexel` takes. */
  readonly decode: (word: number) => number;
}

export interface ExportLayout {
  readonly name: string;
  /** Before GFX11, an export of 16-bit components must say that it is compressed. */
  readonly compressed: boolean;
  readonly components: readonly ExportedComponent[];
}

const WIDE_COMPONENTS: Partial<Record<ExportFormat, readonly number[]>> = {
  [ExportFormat.None]: [],
  [ExportFormat.R32]: [0],
  [ExportFormat.Rg32]: [0, 1],
  [ExportFormat.Ra32]: [0, 3],
  [ExportFormat.Rgba32]: [0, 1, 2, 3],
};

const HALF_DECODERS: Partial<Record<ExportFormat, (half: number) => number>> = {
  [ExportFormat.Float16]: (half) => f32ToBits(f16FromBits(half)),
  [ExportFormat.Unorm16]: (half) => f32ToBits(half / 0xffff),
  [ExportFormat.Snorm16]: (half) => f32ToBits(Math.max(signExtend(half, 16) / 0x7fff, -1)),
  [ExportFormat.Uint16]: (half) => half,
  [ExportFormat.Sint16]: (half) => signExtend(half, 16),
};

export function exportLayout(format: ExportFormat, generation: Generation): ExportLayout {
  const name = ExportFormat[format];
  const wide = WIDE_COMPONENTS[format];
  if (wide) {
    // From GFX10 there are no gaps between the sources.
    const components = wide.map((component, position) => {
      const channel = generation >= Generation.gfx10 ? position : component;
      return { component, channel, decode: (word: number) => word };
    });
    return { name, compressed: false, components };
  }
  const decodeHalf = HALF_DECODERS[format];
  if (!decodeHalf) throw badProgram(`there is no export format ${format}`);
  const components = [0, 1, 2, 3].map((component) => {
    const decode = (word: number): number => decodeHalf(component & 1 ? word >>> 16 : word & 0xffff);
    return { component, channel: component >> 1, decode };
  });
  return { name, compressed: generation < Generation.gfx11, components };
}
