/** The export instruction. What becomes of its values is up to the wave's stage. */
import { namedValues, OFF } from "@wavesmith/isa";
import { badProgram } from "../../core/error.ts";
import { rowOf, undefinedValue, type WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";

const KINDS = ["mrt", "mrtz", "null", "pos", "prim", "param"] as const;
export type ExportKind = (typeof KINDS)[number];

export interface Export {
  /** The target, as assembly text names it: its kind, then its index if it has one. */
  readonly name: string;
  readonly kind: ExportKind;
  readonly index: number;
  /** Four VGPRs, or `OFF`. */
  readonly sources: readonly number[];
  readonly compressed: boolean;
  readonly done: boolean;
  readonly validMask: boolean;
}

export function describeExport(site: Site): Export {
  const { target, operands, compressed, done, validMask, rowEnable } = site.instruction;
  const targets = namedValues(site.settings.chip.generation, "exportTarget");
  const name = Object.keys(targets).find((name) => targets[name] === target);
  if (name === undefined) throw badProgram(`the chip has no export target ${target}`);
  const kind = KINDS.find((kind) => kind === name.replace(/\d+$/, ""));
  if (!kind || rowEnable) throw unsupported(site, rowEnable ? "row_en" : name);
  const sources = [0, 1, 2, 3].map((channel) =>
    compressed && channel > 1 ? OFF : (operands[channel] ?? OFF),
  );
  return { name, kind, index: Number(name.slice(kind.length)), sources, compressed, done, validMask };
}

export function exportValues(site: Site): Execute {
  const described = describeExport(site);
  return (wave) => wave.port.export(wave, described);
}

/** Where in the rows a lane's word lies, of a channel that the hardware is set to use. */
export function exportedIndex(
  wave: WaveState,
  { name, sources }: Export,
  channel: number,
  lane: number,
): number {
  const code = sources[channel];
  if (code === OFF)
    throw badProgram(`the export leaves out ${name}.${"xyzw"[channel]}, which the hardware is set to use`);
  const index = rowOf(code) + lane;
  if (wave.isPoisoned(index)) throw undefinedValue(code, "an export", lane);
  return index;
}
