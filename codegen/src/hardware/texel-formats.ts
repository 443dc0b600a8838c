/** Expands the families of defs/texel-formats.yaml into one row for each format. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

interface Family {
  readonly layouts: string[];
  readonly types: string[];
  readonly packed?: true;
}

interface HardwareRun {
  readonly bits: number[];
  readonly dataFormat: number;
  readonly gfx10: number;
  readonly gfx11: number;
  readonly types: string[];
}

interface TexelFormatsFile {
  readonly families: Family[];
  readonly combined: string[][];
  readonly numberFormats: Record<string, number>;
  readonly hardware: HardwareRun[];
}

type Channel = [name: string, bits: number, type: string];

function texelFormatsFile(definitions: Definitions): TexelFormatsFile {
  return definitions.read<TexelFormatsFile>("texel-formats.yaml", "texel-formats");
}

/** What descriptors call the format with these channel widths and this type. */
export function hardwareNumbers(
  definitions: Definitions,
  bits: number[],
  type: string,
): Record<string, number> {
  const { hardware, numberFormats } = definitions.model(texelFormatsFile);
  const run = hardware.find((run) => run.bits.join() === bits.join() && run.types.includes(type));
  if (!run) {
    definitions.report(hardware, undefined, `the format ${bits.join("_")}_${type} is missing`);
    return {};
  }
  const position = run.types.indexOf(type);
  const { dataFormat, gfx10, gfx11 } = run;
  return { dataFormat, numberFormat: numberFormats[type], gfx10: gfx10 + position, gfx11: gfx11 + position };
}

export function generateTexelFormats(definitions: Definitions): OutputFile[] {
  const file = definitions.model(texelFormatsFile);
  return [
    generatedModule("numerics", "texel-formats", [
      'import type { FormatRow, HardwareFormatRow } from "../texel-format.ts";',
      block("export const FORMAT_ROWS: readonly FormatRow[] = [", formatRows(definitions, file), "];"),
      block(
        "export const HARDWARE_FORMAT_ROWS: readonly HardwareFormatRow[] = [",
        hardwareRows(definitions, file),
        "];",
      ),
    ]),
  ];
}

function channelsOf(layout: string, type: string): Channel[] {
  return [...layout.matchAll(/([A-Z])(\d+)/g)].map(([, name, bits]) => [name, Number(bits), type]);
}

function formatRows(definitions: Definitions, file: TexelFormatsFile): string[] {
  const rows = new Map<string, string>();
  const add = (place: object, name: string, packed: boolean, channels: Channel[]): void => {
    if (rows.has(name)) definitions.report(place, undefined, `format ${name} is defined twice`);
    rows.set(name, `${JSON.stringify([name, packed, channels])},`);
  };
  for (const family of file.families) {
    for (const [position, layout] of family.layouts.entries()) {
      const bits = channelsOf(layout, "").reduce((sum, [, width]) => sum + width, 0);
      if (bits % 8 !== 0) definitions.report(family.layouts, position, `${layout} is not whole bytes`);
      for (const type of family.types) {
        const channels = channelsOf(layout, type);
        if (family.packed) add(family, `${layout}_${type}_PACK${bits}`, true, channels.reverse());
        else add(family, `${layout}_${type}`, false, channels);
      }
    }
  }
  for (const parts of file.combined) {
    const channels = parts
      .map((part) => part.split("_"))
      .flatMap(([layout, type]) => channelsOf(layout, type));
    add(parts, parts.join("_"), false, channels);
  }
  return [...rows.values()];
}

function hardwareRows(definitions: Definitions, file: TexelFormatsFile): string[] {
  const taken = new Set<string>();
  return file.hardware.flatMap((run) =>
    run.types.map((type, position) => {
      const numberFormat = file.numberFormats[type];
      if (numberFormat === undefined) definitions.report(run.types, position, `${type} has no number format`);
      for (const generation of ["gfx10", "gfx11"] as const) {
        const key = `${generation} format ${run[generation] + position}`;
        if (taken.has(key)) definitions.report(run, generation, `${key} is defined twice`);
        taken.add(key);
      }
      const row = [run.bits, type, run.dataFormat, numberFormat, run.gfx10 + position, run.gfx11 + position];
      return `${JSON.stringify(row)},`;
    }),
  );
}
