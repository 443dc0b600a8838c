/** The operand signatures of defs/amd/signatures/, and what they become for one opcode. */
import type { Definitions } from "../load/definitions.ts";
import { mergeNamed } from "../load/merge.ts";
import type { MemoryColumns } from "./families.ts";
import { layoutModel } from "./layouts.ts";
import { specialOperandModel } from "./symbols.ts";
import { vocabularyModel } from "./vocabulary.ts";

interface OperandEntry {
  field?: string;
  kind: string;
  type?: string;
  dwords?: number | "access" | "pair" | "atomic_data";
  size?: string;
  tied?: boolean;
  optional?: boolean;
  fixed?: string;
}

export interface SignatureEntry {
  variant?: string;
  definitions?: Record<string, OperandEntry>;
  operands?: Record<string, OperandEntry>;
  immediateField?: string;
  syntax?: string[];
}

/** `kind`, `type` and `size` are words of the vocabulary. */
export interface OperandModel {
  readonly name: string;
  readonly kind: string;
  readonly type: string;
  readonly dwords: number;
  readonly size: string;
  readonly tied: boolean;
  readonly optional: boolean;
  readonly field: string | undefined;
  /** The only register that it can be. */
  readonly fixed: string | undefined;
}

export interface Signature {
  readonly variant: string | undefined;
  readonly definitions: readonly OperandModel[];
  readonly operands: readonly OperandModel[];
  readonly immediateField: string | undefined;
  readonly syntax: readonly string[];
}

/** What an opcode adds to its signature. */
export interface Specifics {
  readonly type: string | undefined;
  readonly types: Readonly<Record<string, string>>;
  readonly dwords: Readonly<Record<string, number>>;
  readonly memory: MemoryColumns;
}

export function signatureModel(definitions: Definitions): Record<string, SignatureEntry> {
  const files = definitions.readFolder<Record<string, SignatureEntry>>("amd/signatures", "amd-signatures");
  const signatures = mergeNamed(definitions, "signature", ...files);
  for (const signature of Object.values(signatures)) checkSignature(definitions, signature);
  return signatures;
}

function checkSignature(definitions: Definitions, signature: SignatureEntry): void {
  const vocabulary = definitions.model(vocabularyModel);
  const { layouts, registerFields } = definitions.model(layoutModel);
  const expect = <Entry extends object>(
    entry: Entry,
    key: keyof Entry & string,
    known: readonly unknown[],
  ): void => {
    if (entry[key] !== undefined && !known.includes(entry[key]))
      definitions.report(entry, key, `unknown ${key} "${String(entry[key])}"`);
  };

  expect(
    signature,
    "variant",
    layouts.flat().map(({ variant }) => variant),
  );
  expect(signature, "immediateField", registerFields);
  const operands = { ...signature.definitions, ...signature.operands };
  for (const operand of Object.values(operands)) {
    expect(operand, "field", registerFields);
    expect(operand, "kind", Object.keys(vocabulary.OperandKind));
    expect(operand, "type", Object.keys(vocabulary.OperandType));
    expect(operand, "size", Object.keys(vocabulary.SizeRule));
    expect(operand, "fixed", Object.keys(definitions.model(specialOperandModel)));
  }
  signature.syntax?.forEach((item, index, syntax) => {
    if (!(item in operands) && !(item in vocabulary.Syntax))
      definitions.report(syntax, index, `"${item}" is neither an operand nor a Syntax word`);
  });
}

export function specialise(entry: SignatureEntry, specifics: Specifics): Signature {
  const resolve = (operands: Record<string, OperandEntry> = {}): OperandModel[] =>
    Object.entries(operands).map(([name, operand]) => resolveOperand(name, operand, specifics));
  const [definitions, operands] = [resolve(entry.definitions), resolve(entry.operands)];
  const written = [...definitions, ...operands].filter(({ tied, fixed }) => !tied && fixed === undefined);
  const syntax = entry.syntax ?? written.map(({ name }) => name);
  return { variant: entry.variant, definitions, operands, immediateField: entry.immediateField, syntax };
}

function resolveOperand(name: string, operand: OperandEntry, specifics: Specifics): OperandModel {
  const type = operand.type ?? specifics.types[name] ?? specifics.type ?? "data";
  const size = operand.size ?? (type === "mask" ? "lane_mask" : "fixed");
  const { kind, tied = false, optional = false, field, fixed } = operand;
  const dwords = specifics.dwords[name] ?? dwordsOf(operand, type, specifics.memory);
  return { name, kind, type, dwords, size, tied, optional, field, fixed };
}

function dwordsOf({ dwords }: OperandEntry, type: string, memory: MemoryColumns): number {
  if (typeof dwords === "number") return dwords;
  if (dwords === undefined) {
    if (type === "mask" || type === "data") return 0;
    return type.endsWith("64") ? 2 : 1;
  }
  const { bytes = 0, components, d16 = false, atomic = "" } = memory;
  const access = Math.ceil(components === undefined ? bytes / 4 : components / (d16 ? 2 : 1));
  const doubled = dwords === "pair" || (dwords === "atomic_data" && atomic.endsWith("cmpxchg"));
  return doubled ? 2 * access : access;
}
