/** What a driver tells the compiler about a graphics pipeline. */
import { findChip, SPI_SHADER_PGM_RSRC1_PS, unpackRegister } from "@wavesmith/isa";
import type { ColorExport, PipelineState, R600Binary, ShaderBinary } from "@wavesmith/isa";
import type { TexelFormat } from "@wavesmith/numerics";
import type { Pipeline } from "../script.ts";

const COLOR_TARGETS = 8;
/** A half float holds every value of a normalised channel of this many bits, near enough to round back to it. */
const BITS_WITHIN_HALF = 11;

export function fragmentState({ graphics }: Pipeline): PipelineState {
  const isBlended = graphics.blend !== undefined;
  const colorExports = Array.from({ length: COLOR_TARGETS }, (_, location): ColorExport => {
    const format = graphics.colors.get(location)?.buffer.type.format;
    return format ? colorExportFor(format, isBlended) : "none";
  });
  return { colorExports };
}

export function vertexState({ graphics }: Pipeline, fragment: ShaderBinary | R600Binary): PipelineState {
  return {
    instanceInputs: [...graphics.vertexData]
      .filter(([, { rate }]) => rate === "instance")
      .map(([location]) => location),
    exportPrimitiveId: fragment.layout.attributes?.some(({ varying }) => varying === "primitive-id"),
  };
}

/** Only they need to know the provoking vertex. */
export function readsBarycentrics({ target, registers }: ShaderBinary): boolean {
  const { generation } = findChip(target)!;
  return (
    unpackRegister(SPI_SHADER_PGM_RSRC1_PS, generation, registers.SPI_SHADER_PGM_RSRC1_PS).provokingVertex !==
    0
  );
}

/** The narrowest export that loses nothing of the format. Blending may read an alpha that the format lacks. */
function colorExportFor({ channels, sampledType }: TexelFormat, isBlended: boolean): ColorExport {
  const bits = Math.max(...channels.map((channel) => channel.bits));
  const [{ type }] = channels;
  if (bits <= 16) {
    if (sampledType !== "float") return sampledType === "int" ? "sint16" : "uint16";
    if (bits <= BITS_WITHIN_HALF || type === "SFLOAT") return "float16";
    // The hardware cannot blend these two.
    if (!isBlended && type === "UNORM") return "unorm16";
    if (!isBlended && type === "SNORM") return "snorm16";
  }
  if (channels.length === 1) return isBlended ? "ra32" : "r32";
  return channels.length === 2 && !isBlended ? "rg32" : "rgba32";
}
