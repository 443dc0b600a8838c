/** The form in which each colour leaves a fragment shader. */
import { CompileError } from "@wavesmith/ir";
import { ExportFormat, Opcode, type ColorExport, type PipelineState } from "@wavesmith/isa";
import { writtenMask, type Outputs, type OutputVector } from "./interface.ts";

const MAX_TARGETS = 8;

interface ExportForm {
  readonly format: ExportFormat;
  /** A mask of the channels that it carries. */
  readonly channels: number;
  /** Puts two channels in one word. */
  readonly pack?: Opcode;
}

const FORMS: Readonly<Record<ColorExport, ExportForm>> = {
  none: { format: ExportFormat.None, channels: 0 },
  r32: { format: ExportFormat.R32, channels: 0b0001 },
  rg32: { format: ExportFormat.Rg32, channels: 0b0011 },
  ra32: { format: ExportFormat.Ra32, channels: 0b1001 },
  rgba32: { format: ExportFormat.Rgba32, channels: 0b1111 },
  float16: { format: ExportFormat.Float16, channels: 0b1111, pack: Opcode.v_cvt_pkrtz_f16_f32 },
  unorm16: { format: ExportFormat.Unorm16, channels: 0b1111, pack: Opcode.v_cvt_pknorm_u16_f32 },
  snorm16: { format: ExportFormat.Snorm16, channels: 0b1111, pack: Opcode.v_cvt_pknorm_i16_f32 },
  uint16: { format: ExportFormat.Uint16, channels: 0b1111, pack: Opcode.v_cvt_pk_u16_u32 },
  sint16: { format: ExportFormat.Sint16, channels: 0b1111, pack: Opcode.v_cvt_pk_i16_i32 },
};

export interface ColorTarget extends ExportForm {
  readonly location: number;
  readonly scalars: OutputVector;
}

/** The targets that get anything, in order. A second blend source has the form of the first. */
export function colorTargets(
  { locations, hasSecondSource }: Outputs,
  { colorExports = {} }: PipelineState,
): ColorTarget[] {
  if (locations.length > MAX_TARGETS)
    throw new CompileError(
      "limit",
      `colour ${locations.length - 1} is past the limit of ${MAX_TARGETS} targets`,
    );
  const targets: ColorTarget[] = [];
  locations.forEach((scalars, location) => {
    if (!scalars) return;
    const name = colorExports[hasSecondSource ? 0 : location] ?? "rgba32";
    if (!Object.hasOwn(FORMS, name))
      throw new CompileError(
        "invalid",
        `"${name}" is no colour export; use one of ${Object.keys(FORMS).join(", ")}`,
      );
    const { format, channels, pack } = FORMS[name];
    if (channels & writtenMask(scalars)) targets.push({ location, scalars, format, channels, pack });
  });
  return targets;
}
