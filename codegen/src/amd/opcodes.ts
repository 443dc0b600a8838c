/** The model of every AMD opcode, which other generators look opcodes up in. */
import type { Definitions } from "../load/definitions.ts";
import { checkColumns, checkNumbers, checkTwins } from "./check-opcodes.ts";
import { expandOpcodes, TWINS, type Columns, type ExpandedOpcode, type MemoryColumns } from "./families.ts";
import { layoutModel } from "./layouts.ts";
import { rangeModel } from "./ranges.ts";
import { signatureModel, specialise, type OperandModel, type Signature } from "./signatures.ts";

export type { OperandModel };

/** An opcode on one generation. */
export interface OpcodeVersion {
  readonly format: string;
  readonly number: number;
  readonly spelling: string;
  readonly signature: Signature;
  readonly reads: readonly string[];
  /** Beyond the native one: vop3, dpp, unwritten_dpp, sdwa and vop3_dpp. */
  readonly forms: readonly string[];
}

export interface MemoryModel extends MemoryColumns {
  readonly effect: string;
  readonly space: string;
}

/** Strings that name no opcode are words of the vocabulary. Operands are those of the newest generation. */
export interface OpcodeModel extends Partial<Record<(typeof TWINS)[number], string>> {
  readonly name: string;
  readonly doc: string;
  /** The opcode that it takes its meaning from. */
  readonly like: string | undefined;
  readonly definitions: readonly OperandModel[];
  readonly operands: readonly OperandModel[];
  /**
   * TypeScript over operands `a` to `d`, `scc`, `vccz`, `execz`, the instruction's `neg` mask, `Math` and numerics.
   * Its value is still to be wrapped or rounded to the first definition's type, which gives `result`.
   */
  readonly meaning: string | undefined;
  readonly carry: string | undefined;
  readonly scc: string | undefined;
  readonly saturates: boolean;
  readonly packed: boolean;
  readonly half: string | undefined;
  readonly clearsHighHalf: boolean;
  readonly errorUlps: number | undefined;
  readonly unit: string;
  readonly branch: string;
  readonly behaviour: string | undefined;
  readonly counter: string | undefined;
  readonly memory: MemoryModel | undefined;
  readonly feature: string | undefined;
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Bit n says that neg and abs apply to operand n. */
  readonly inputModifiers: number;
  readonly outputModifiers: boolean;
  /** By generation name, oldest first. */
  readonly generations: ReadonlyMap<string, OpcodeVersion>;
}

export interface OpcodeTable {
  /** A position is the value in the `Opcode` enum. */
  readonly opcodes: readonly OpcodeModel[];
  readonly byName: ReadonlyMap<string, OpcodeModel>;
}

const VECTOR_ALU_UNITS = new Set(["valu", "transcendental", "interpolation"]);
const SCALAR_UNITS = new Set(["salu", "smem", "branch", "control"]);

export function opcodeModel(definitions: Definitions): OpcodeTable {
  const expanded = expandOpcodes(definitions);
  const sources = new Map<string, ExpandedOpcode>();
  for (const source of expanded) {
    if (sources.has(source.name)) source.report("number", `the opcode ${source.name} is defined twice`);
    sources.set(source.name, source);
  }

  const valid = expanded
    .map((source) => withLikeness(source, sources))
    .filter((source) => checkColumns(definitions, source));
  const opcodes = valid.map((source) => buildOpcode(definitions, source));
  const byName = new Map(opcodes.map((opcode) => [opcode.name, opcode]));
  checkTwins(opcodes, sources);
  checkNumbers(definitions, opcodes, sources);
  return { opcodes, byName };
}

function withLikeness(source: ExpandedOpcode, sources: ReadonlyMap<string, ExpandedOpcode>): ExpandedOpcode {
  const { like } = source.columns;
  if (like === undefined) return source;
  const original = sources.get(like);
  if (!original) source.report("like", `unknown opcode "${like}"`);
  const { doc, signature, type, types, meaning } = original?.columns ?? {};
  const columns = { doc, signature, type, types, meaning, ...source.columns };
  return { ...source, columns, fill: original?.fill ?? source.fill };
}

function buildOpcode(definitions: Definitions, source: ExpandedOpcode): OpcodeModel {
  const { name, columns } = source;
  const filled = (text: string | boolean | undefined): string | undefined =>
    text === undefined ? undefined : source.fill(String(text));
  const [meaning, carry, scc] = [columns.meaning, columns.carry, columns.scc].map(filled);
  const unit = columns.unit!;

  const implicitReads: string[] = [];
  if (/\bscc\b/.test(`${meaning} ${scc}`)) implicitReads.push("scc");
  if (!SCALAR_UNITS.has(unit) && !columns.ignoresExec) implicitReads.push("exec");
  const generations = versionsOf(definitions, source, implicitReads);
  const { signature, reads } = [...generations.values()].at(-1)!;

  const takesModifiers = VECTOR_ALU_UNITS.has(unit);
  const signed = signature.operands.map(({ type, tied, kind }) => {
    const isFloat = /^b?f\d|^mixed/.test(type) || (columns.signModifiers === true && type !== "mask");
    return takesModifiers && isFloat && !tied && kind !== "literal";
  });
  return {
    name,
    doc: filled(columns.doc)!,
    like: columns.like,
    definitions: signature.definitions,
    operands: signature.operands,
    meaning,
    carry,
    scc,
    saturates: columns.saturates ?? false,
    packed: columns.packed ?? false,
    half: columns.half,
    clearsHighHalf: columns.clearsHighHalf ?? false,
    errorUlps: columns.errorUlps,
    unit,
    branch: columns.branch ?? "none",
    behaviour: columns.behaviour,
    counter: columns.counter,
    // A family may supply part of a memory column to an entry that describes no access.
    memory: columns.memory?.effect === undefined ? undefined : (columns.memory as MemoryModel),
    feature: columns.feature,
    reads,
    writes: [...(columns.writes ?? []), ...(scc === undefined ? [] : ["scc"])],
    inputModifiers: signed.reduce((mask, applies, index) => (applies ? mask | (1 << index) : mask), 0),
    outputModifiers: takesModifiers && /^f\d/.test(signature.definitions[0]?.type),
    generations,
    ...Object.fromEntries(TWINS.map((twin) => [twin, filled(columns[twin])])),
    ...(columns.commutative ? { swapped: name } : {}),
  };
}

function versionsOf(
  definitions: Definitions,
  source: ExpandedOpcode,
  implicitReads: readonly string[],
): Map<string, OpcodeVersion> {
  const ranges = definitions.model(rangeModel);
  const { columns } = source;
  const type = columns.type === undefined ? undefined : source.fill(columns.type);
  const types = Object.fromEntries(
    Object.entries(columns.types ?? {}).map(([key, text]) => [key, source.fill(text)]),
  );
  const versions = new Map<string, OpcodeVersion>();
  let previous: { template: string; dwords: object | undefined; signature: Signature } | undefined;

  source.numbers.forEach((number, generation) => {
    if (number === undefined) return;
    const template = ranges.at(columns.signature, generation)!;
    const dwords = ranges.at<Record<string, number>>(columns.dwords, generation);
    if (previous?.template !== template || previous.dwords !== dwords) {
      const entry = definitions.model(signatureModel)[source.fill(template)];
      const specifics = { type, types, dwords: dwords ?? {}, memory: columns.memory ?? {} };
      previous = { template, dwords, signature: specialise(entry, specifics) };
    }
    const { signature } = previous;
    const format = ranges.at(columns.format, generation)!;
    versions.set(ranges.names[generation], {
      format,
      number,
      spelling: source.spellings[generation],
      signature,
      reads: [...implicitReads, ...(ranges.at(columns.reads, generation) ?? [])],
      forms: formsOf(
        definitions,
        columns,
        possibleForms(definitions, format, signature, generation),
        generation,
      ),
    });
  });
  return versions;
}

function formsOf(
  definitions: Definitions,
  columns: Columns,
  possible: readonly string[],
  generation: number,
): string[] {
  const ranges = definitions.model(rangeModel);
  const lacks = [...(ranges.at(columns.lacks, generation) ?? []), ...(columns.packed ? ["vop3_dpp"] : [])];
  const forms = [
    ...possible.filter((form) => !lacks.includes(form)),
    ...(ranges.at(columns.has, generation) ?? []),
  ];
  if (!ranges.at(columns.unwrittenDpp, generation)) return forms;
  return forms.map((form) => (form === "dpp" ? "unwritten_dpp" : form));
}

/** For each generation, the `format encoding` pairs that have a layout. */
function encodingModel(definitions: Definitions): Set<string>[] {
  const { layouts } = definitions.model(layoutModel);
  return layouts.map((list) => new Set(list.map(({ format, encoding }) => `${format} ${encoding}`)));
}

function possibleForms(
  definitions: Definitions,
  format: string,
  signature: Signature,
  generation: number,
): string[] {
  const { group, vop3Offset } = definitions.model(layoutModel).formats[format];
  if (group !== "vector" || signature.operands.some(({ kind }) => kind === "literal")) return [];
  const forms = definitions.model(rangeModel).at(vop3Offset, generation) === undefined ? [] : ["vop3"];

  // DPP and SDWA rearrange single VGPRs.
  const all = [...signature.definitions, ...signature.operands];
  const narrow = all.every(
    ({ type, kind, dwords }) => type === "mask" || (dwords === 1 && (kind === "vgpr" || kind === "any")),
  );
  if (!narrow || signature.operands.length === 0) return forms;
  const encodings = definitions.model(encodingModel)[generation];
  const longFormat = forms.includes("vop3") ? "vop3" : format;
  if (encodings.has(`${format} dpp`)) forms.push("dpp");
  if (encodings.has(`${format} sdwa`)) forms.push("sdwa");
  if (encodings.has(`${longFormat} vop3_dpp`)) forms.push("vop3_dpp");
  return forms;
}
