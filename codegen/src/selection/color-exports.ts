import { opcodeModel } from "../amd/opcodes.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import { registerEnums } from "../hardware/registers.ts";
import type { Definitions } from "../load/definitions.ts";

interface Entry {
  readonly format: string;
  readonly channels: string;
  readonly pack?: string;
}

const HEADER = `import { ExportFormat, Opcode } from "@wavesmith/isa";

export interface ExportForm {
  readonly format: ExportFormat;
  /** A mask of the channels that it carries. */
  readonly channels: number;
  /** Puts two channels in one word. */
  readonly pack: Opcode | undefined;
}`;

export function generateColorExports(definitions: Definitions): OutputFile[] {
  const table = definitions.read<Record<string, Entry>>("amd/color-exports.yaml", "amd-color-exports");
  const { ExportFormat: formats = {} } = definitions.model(registerEnums);
  const rows = Object.entries(table).map(([name, entry]) => {
    const { format, channels, pack } = entry;
    if (!Object.hasOwn(formats, format))
      definitions.report(entry, "format", `there is no export format "${format}"`);
    if (pack && !definitions.model(opcodeModel).byName.has(pack))
      definitions.report(entry, "pack", `there is no opcode "${pack}"`);
    const mask = [...channels].reduce((bits, channel) => bits | (1 << "rgba".indexOf(channel)), 0);
    const opcode = pack ? `Opcode.${pack}` : "undefined";
    return `[${JSON.stringify(name)}, { format: ExportFormat.${format}, channels: ${mask}, pack: ${opcode} }],`;
  });
  const opening = "export const EXPORT_FORMS = new Map<string, ExportForm>([";
  return [generatedModule("aco", "color-exports", [HEADER, block(opening, rows, "]);")])];
}
