/** Typed descriptions of options, and their text form: `key=value,flag,set=one|other`. */

/** A pass was asked for wrongly: an unknown name, or a missing or ill-formed option. */
export class PassUsageError extends Error {
  override readonly name = "PassUsageError";
}

/** An enum, or any other map from names to numbers. */
type Members = Readonly<Record<string, string | number>>;

type NumberKind =
  | { readonly kind: "integer" }
  /** A set of widths, as their bitwise or. */
  | { readonly kind: "widths" }
  /** One member, or with `flags` the bitwise or of any number of them. */
  | { readonly kind: "enum" | "flags"; readonly members: Members };

/** Words from a fixed list: `choice` takes one, and `list` any number. */
interface WordKind<Kind> {
  readonly kind: Kind;
  readonly words: readonly string[];
}

/** Any other value. `parse` throws a PassUsageError at bad text; without it, only code can give the option. */
interface CustomKind<Value> {
  readonly kind: "custom";
  readonly syntax?: string;
  readonly parse?: (text: string) => Value;
}

type KindOf<Value> =
  | ([Value] extends [boolean] ? { readonly kind: "boolean" } : never)
  | ([Value] extends [number] ? NumberKind : never)
  | ([Value] extends [string] ? WordKind<"choice"> : never)
  | ([Value] extends [readonly string[]] ? WordKind<"list"> : never)
  | CustomKind<Value>;

interface Described<Value> {
  readonly doc: string;
  readonly required?: boolean;
  readonly default?: Value;
}

export type OptionSpecs<Options> = {
  readonly [Key in keyof Options]-?: KindOf<NonNullable<Options[Key]>> & Described<Options[Key]>;
};

export type OptionSpec = Described<unknown> &
  ({ readonly kind: "boolean" } | NumberKind | WordKind<"choice" | "list"> | CustomKind<unknown>);

type AnySpecs = Readonly<Record<string, OptionSpec>>;

const WIDTHS = ["1", "8", "16", "32", "64"];

/** Fills in the defaults. `owner` names whose options these are, in messages. */
export function completeOptions<Options>(
  owner: string,
  specs: OptionSpecs<Options>,
  given: Partial<Options>,
): Options {
  const options: Record<string, unknown> = {};
  for (const key in specs) {
    const spec = specs[key] as OptionSpec;
    options[key] = given[key] ?? spec.default;
    if (spec.required && options[key] === undefined) {
      throw new PassUsageError(`${owner} needs the option ${key}=${optionSyntax(spec)}: ${spec.doc}`);
    }
  }
  return options as Options;
}

export function parseOptions<Options>(owner: string, specs: OptionSpecs<Options>, text: string): Options {
  const known = new Map(Object.entries(specs as AnySpecs));
  const given: Record<string, unknown> = {};
  for (const item of splitWords(text, ",")) {
    const [key, value = "true"] = splitOnce(item, "=");
    const spec = known.get(key);
    if (!spec) {
      const others = known.size > 0 ? `it has ${[...known.keys()].join(", ")}` : "it has none";
      throw new PassUsageError(`${owner} has no option "${key}"; ${others}`);
    }
    given[key] = parseValue(spec, value);
    if (given[key] === undefined) {
      throw new PassUsageError(`${owner}: ${key} takes ${optionSyntax(spec)}, not "${value}"`);
    }
  }
  return completeOptions(owner, specs, given as Partial<Options>);
}

/** What a value of the option looks like. */
export function optionSyntax(spec: OptionSpec): string {
  if (spec.kind === "integer") return "INTEGER";
  if (spec.kind === "custom") return spec.syntax ?? "(only from the library)";
  const words = wordsOf(spec).join("|");
  return takesSeveral(spec) ? `(any of ${words})` : `(one of ${words})`;
}

/** A value as it would be typed. */
export function formatValue(spec: OptionSpec, value: unknown): string {
  if (spec.kind === "list") return (value as string[]).join("|") || "none";
  if (spec.kind === "enum") return wordsOf(spec).find((word) => spec.members[word] === value)!;
  if (spec.kind !== "flags" && spec.kind !== "widths") return String(value);
  const isSet = (word: string): boolean => (numberOf(spec, word) & (value as number)) !== 0;
  return wordsOf(spec).filter(isSet).join("|") || "none";
}

/** Splits at the first separator, if there is one, and trims the parts. */
export function splitOnce(text: string, separator: string): [string, string?] {
  const at = text.indexOf(separator);
  return at < 0 ? [text.trim()] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

function parseValue(spec: OptionSpec, text: string): unknown {
  if (spec.kind === "custom") return spec.parse?.(text);
  if (spec.kind === "integer")
    return /^(\d{1,10}|0x[\da-f]{1,8}|0b[01]{1,32})$/i.test(text) ? Number(text) : undefined;

  // A shell reads an unquoted | as a pipe, so + joins words too.
  const words = takesSeveral(spec) ? splitWords(text, /[|+]/).filter((word) => word !== "none") : [text];
  if (!words.every((word) => wordsOf(spec).includes(word))) return undefined;
  if (spec.kind === "boolean") return text === "true";
  if (spec.kind === "choice") return text;
  if (spec.kind === "list") return words;
  return words.reduce((set, word) => set | numberOf(spec, word), 0);
}

function takesSeveral({ kind }: OptionSpec): boolean {
  return kind === "flags" || kind === "widths" || kind === "list";
}

function wordsOf(spec: OptionSpec): readonly string[] {
  if ("words" in spec) return spec.words;
  if ("members" in spec)
    return Object.keys(spec.members).filter((key) => typeof spec.members[key] === "number");
  return spec.kind === "widths" ? WIDTHS : ["true", "false"];
}

function numberOf(spec: OptionSpec, word: string): number {
  return Number("members" in spec ? spec.members[word] : word);
}

function splitWords(text: string, separator: string | RegExp): string[] {
  return text
    .split(separator)
    .map((word) => word.trim())
    .filter((word) => word !== "");
}
