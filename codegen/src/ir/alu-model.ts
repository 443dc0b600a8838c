import type { Definitions } from "../load/definitions.ts";
import { expandEntries, type Expanded, type Row } from "../load/expand.ts";
import { findMeaningMistake } from "../load/meaning.ts";

interface AluEntry {
  each?: Row[];
  doc: string;
  sources: string[];
  result: string;
  widths?: number[];
  laws?: ("commutative" | "associative")[];
  identity?: string;
  approximate?: boolean;
  conversion?: boolean;
  meaning: string;
  meaning64?: string;
}

export interface AluType {
  readonly base: "bool" | "int" | "uint" | "float";
  /** Undefined for the op's shared width. */
  readonly bits: number | undefined;
}

export interface AluOp extends Omit<AluEntry, "each" | "sources" | "result" | "widths"> {
  readonly name: string;
  readonly sources: readonly AluType[];
  readonly result: AluType;
  /** The shared widths; empty when every type has its own. */
  readonly widths: readonly number[];
}

export const SOURCE_NAMES = [..."abcdefgh"];
const IDENTITIES = ["0", "1", "lowest", "highest"];

export function aluModel(definitions: Definitions): Map<string, AluOp> {
  const tables = definitions.readFolder<Record<string, AluEntry>>("ir/alu", "ir-alu");
  const ops = expandEntries(definitions, tables, (entry) => entry.each ?? [{}]).map(toAluOp);
  return new Map(ops.map((op) => [op.name, op]));
}

function toAluOp({ name, entry, report }: Expanded<AluEntry>): AluOp {
  const parse = (key: "sources" | "result", text: string): AluType => {
    const match = /^bool$|^(?<base>u?int|float)(?<bits>8|16|32|64)?$/.exec(text);
    if (!match || text === "float8")
      report(key, `"${text}" is not a type; write bool, int, uint, float, int32...`);
    const { base, bits } = match?.groups ?? {};
    if (base === undefined) return { base: "bool", bits: 1 };
    return { base: base as AluType["base"], bits: bits === undefined ? undefined : Number(bits) };
  };
  const sources = entry.sources.map((text) => parse("sources", text));
  const result = parse("result", entry.result);
  const shared = sources.find((type) => type.bits === undefined);

  if (!shared && result.bits === undefined)
    report("result", "the result needs a width, as every source has one");
  if (!shared && entry.widths) report("widths", "every type has its own width, so there is none to share");
  if (entry.laws && entry.sources[0] !== entry.sources[1])
    report("laws", "a law needs two first sources of one type");
  if (entry.identity !== undefined && !IDENTITIES.includes(entry.identity)) {
    report("identity", `identity must be one of: ${IDENTITIES.join(", ")}`);
  }
  const variables = [...SOURCE_NAMES.slice(0, sources.length), "bits"];
  for (const key of ["meaning", "meaning64"] as const) {
    const mistake = entry[key] && findMeaningMistake(entry[key], variables);
    if (mistake) report(key, mistake);
  }

  const usualWidths = shared?.base === "float" ? [16, 32, 64] : [8, 16, 32, 64];
  return { ...entry, name, sources, result, widths: shared ? (entry.widths ?? usualWidths) : [] };
}
