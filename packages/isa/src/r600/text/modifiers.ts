/** Any field that is not an operand is written `name:value`, or `name` for a flag, unless it has its default. */
import type { Scanner } from "../../assembly/scanner.ts";
import { Format } from "../../generated/r600-opcodes.ts";
import { nearNames } from "../../near-names.ts";
import type { FieldInfo } from "../codec.ts";
import { CODECS, type Instruction } from "../formats.ts";

type Values = Record<string, number | boolean | undefined>;

const ALU_OPERANDS = ["gpr", "channel", "relative", "write"];
const FETCH_OPERANDS = ["destination", "destinationRelative", "source", "sourceRelative", "sourceChannel"];
const OPERANDS = new Map<Format, readonly string[]>([
  [Format.Op2, ALU_OPERANDS],
  [Format.Op3, ALU_OPERANDS],
  [Format.Lds, ALU_OPERANDS],
  [Format.Export, ["type", "base", "gpr", "relative"]],
  [Format.MemoryWrite, ["base", "gpr", "relative", "componentMask"]],
  [Format.RatWrite, ["rat", "gpr", "relative", "componentMask", "indexGpr"]],
  [Format.TextureFetch, FETCH_OPERANDS],
  [Format.VertexFetch, FETCH_OPERANDS],
  [Format.MemoryRead, FETCH_OPERANDS],
  [Format.GdsAccess, FETCH_OPERANDS],
]);

/** Far past any real program, and small enough to allocate. */
export const MAX_ADDRESS = 2 ** 22 - 1;

const modifiersByFormat = new Map<Format, ReadonlyMap<string, FieldInfo>>();

export function snakeCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
}

/** By their names in text. */
export function modifiersOf(format: Format): ReadonlyMap<string, FieldInfo> {
  if (!modifiersByFormat.has(format)) {
    const fields = CODECS.get(format)!.fields.filter(({ name }) => !OPERANDS.get(format)?.includes(name));
    if (format === Format.AluClause || format === Format.FetchClause) fields.push({ name: "address" });
    modifiersByFormat.set(format, new Map(fields.map((field) => [snakeCase(field.name), field])));
  }
  return modifiersByFormat.get(format)!;
}

export function printValue(value: number, names: FieldInfo["values"]): string {
  return names?.[value] === undefined ? String(value) : snakeCase(String(names[value]));
}

export function parseValue(scanner: Scanner, names: FieldInfo["values"]): number {
  if (!names || /^\d/.test(scanner.rest)) return scanner.integer(-MAX_ADDRESS, MAX_ADDRESS);
  const members = Object.entries(names).filter(([, value]) => typeof value === "number");
  const spelled = Object.fromEntries(members.map(([name, value]) => [snakeCase(name), Number(value)]));
  return scanner.name(spelled, `one of ${Object.keys(spelled).join(", ")}`);
}

/** `blank` has the defaults. */
export function printModifiers(format: Format, instruction: Instruction, blank: Instruction): string[] {
  const words: string[] = [];
  for (const [word, { name, values }] of modifiersOf(format)) {
    const value = (instruction as object as Values)[name];
    if (value === (blank as object as Values)[name]) continue;
    words.push(value === true ? word : `${word}:${printValue(Number(value), values)}`);
  }
  return words;
}

/** Reads one modifier into the instruction, and gives the name of its field. */
export function parseModifier(scanner: Scanner, format: Format, instruction: Instruction): string {
  const modifiers = modifiersOf(format);
  const start = scanner.position;
  const word = (scanner.tryWord() ?? scanner.expected("a modifier")).toLowerCase();
  const { name, values } =
    modifiers.get(word) ??
    scanner.fail(`this instruction has no modifier "${word}"${hint(word, modifiers.keys())}`, start);
  const fields = instruction as object as Values;
  if (typeof fields[name] === "boolean") fields[name] = !scanner.take(":") || scanner.integer(0, 1) === 1;
  else {
    scanner.expect(":");
    fields[name] = name === "address" ? scanner.integer(0, MAX_ADDRESS) : parseValue(scanner, values);
  }
  return name;
}

export function hint(word: string, candidates: Iterable<string>): string {
  const near = nearNames(word, candidates, 3);
  return near.length > 0 ? `; did you mean ${near.join(", ")}?` : "";
}
