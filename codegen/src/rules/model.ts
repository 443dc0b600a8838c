import { aluModel, type AluOp, type AluType } from "../ir/alu-model.ts";
import type { Definitions } from "../load/definitions.ts";
import { expandEntries, type Expanded, type Row } from "../load/expand.ts";
import { ExpressionError } from "../load/expression.ts";
import { COSTS_FILE } from "./costs.ts";
import { TARGET_OPTIONS_FILE, targetOptionModel, type TargetOption } from "./target-options.ts";
import { ALL_WIDTHS, isConstantTerm, subterms, TermReader, Width, type OpTerm, type Term } from "./terms.ts";

/** The group that the builder applies. It knows neither the target nor how a value will be used. */
export const BUILDER_GROUP = "simplify";

export type Assumption =
  "finite" | "no-signed-zero" | "reassociation" | "contraction" | "no-flush" | "no-denormals";

interface RuleEntry {
  doc?: string;
  each?: Row[];
  match: string;
  let?: Record<string, string>;
  becomes: string | number | boolean;
  where?: string[];
  when?: string[];
  widths?: number[];
  assumes?: Assumption[];
  unspecified?: string;
}

interface RuleFile {
  group: string;
  rules: Record<string, RuleEntry>;
}

export interface TargetCondition {
  readonly option: string;
  readonly negated: boolean;
  /** For a set of widths, the one that it must hold. */
  readonly width: Width | undefined;
}

/** Widths that the match alone makes equal, and what its ops allow them. The rest of the rule may ask for more. */
export interface MatchedWidth {
  readonly width: Width;
  readonly allowed: readonly number[];
  readonly terms: readonly Term[];
}

export interface Rule {
  readonly name: string;
  readonly group: string;
  /** The rule as it was written, in a line. */
  readonly summary: string;
  readonly match: OpTerm;
  readonly matchedWidths: readonly MatchedWidth[];
  readonly lets: ReadonlyMap<Term, string>;
  readonly becomes: Term;
  readonly where: readonly Term[];
  readonly when: readonly TargetCondition[];
  readonly assumes: readonly Assumption[];
  readonly unspecified: Term | undefined;
}

interface Context {
  readonly ops: ReadonlyMap<string, AluOp>;
  readonly options: ReadonlyMap<string, TargetOption>;
  readonly group: string;
}

export function ruleModel(definitions: Definitions): Rule[] {
  const ops = definitions.model(aluModel);
  const options = definitions.model(targetOptionModel);
  const files = definitions.readFolder<RuleFile>("ir/rules", "ir-rules", [TARGET_OPTIONS_FILE, COSTS_FILE]);
  return [...new Set(files.map((file) => file.group))].flatMap((group) => {
    const tables = files.filter((file) => file.group === group).map((file) => file.rules);
    const entries = expandEntries(definitions, tables, (entry) => entry.each ?? [{}]);
    return entries.flatMap((entry) => new RuleReader(entry, { ops, options, group }).tryRead() ?? []);
  });
}

class RuleReader {
  private readonly written: Expanded<RuleEntry>;
  private readonly context: Context;
  private readonly terms: TermReader;
  /** The key being read, at which a mistake is reported. */
  private key: keyof RuleEntry = "match";

  constructor(written: Expanded<RuleEntry>, context: Context) {
    this.written = written;
    this.context = context;
    this.terms = new TermReader(context.ops);
  }

  tryRead(): Rule | undefined {
    try {
      return this.read();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.written.report(this.key, `${this.written.name}: ${error.message}`);
      return undefined;
    }
  }

  private read(): Rule {
    const { name, entry } = this.written;
    const match = this.match();
    const matchedWidths = widthsOf(match);
    if (entry.widths) match.shared.join(new Width(this.field("widths")), match.op.name);
    const lets = new Map(
      Object.entries(this.field("let") ?? {}).map(([key, text]) => [this.let(key, text), key]),
    );
    const becomes = this.terms.read(String(this.field("becomes")), match.op.result.base, match.width);
    const where = (this.field("where") ?? []).map((text) => this.condition(text));
    const when = (this.field("when") ?? []).map((text) => this.targetCondition(text, match));
    const exception = this.field("unspecified");
    const unspecified = exception ? this.terms.read(exception, "bool", new Width([1])) : undefined;
    this.checkWidthsAreKnown("becomes", [becomes], match);
    this.checkWidthsAreKnown("where", where, match);

    const assumes = this.field("assumes") ?? [];
    if (assumes.length > 0 && floatWidthsOf(match).length === 0) {
      throw new ExpressionError("only a rule that matches a float op can assume anything");
    }
    const summary = `${entry.match} -> ${entry.becomes}`;
    const { group } = this.context;
    return { name, group, summary, match, matchedWidths, lets, becomes, where, when, assumes, unspecified };
  }

  private field<Key extends keyof RuleEntry>(key: Key): RuleEntry[Key] {
    this.key = key;
    return this.written.entry[key];
  }

  private match(): OpTerm {
    const match = this.terms.match(this.field("match"));
    const asksAboutUses = subterms(match).some((term) => term.kind === "op" && term.uses);
    if (asksAboutUses && this.context.group === BUILDER_GROUP) {
      throw new ExpressionError(`uses are not yet known when the group ${BUILDER_GROUP} is applied`);
    }
    return match;
  }

  private let(name: string, text: string): Term {
    if (this.terms.names.has(name)) throw new ExpressionError(`${name} is already in the match`);
    const term = this.terms.read(text, "uint", new Width());
    this.terms.names.set(name, term);
    return term;
  }

  private condition(text: string): Term {
    const term = this.terms.read(text, "bool", new Width([1]));
    if (!isConstantTerm(term)) throw new ExpressionError(`"${text}" uses a value that is not a constant`);
    return term;
  }

  private targetCondition(text: string, match: OpTerm): TargetCondition {
    if (this.context.group === BUILDER_GROUP) {
      throw new ExpressionError(`the target is not known when the group ${BUILDER_GROUP} is applied`);
    }
    const [, not, option, subject] = /^(not )?([^(]+)(?:\((\w+)\))?$/.exec(text)!;
    const usual = this.context.options.get(option)?.default;
    if (usual === undefined) throw new ExpressionError(`${option} is not in defs/${TARGET_OPTIONS_FILE}`);
    if (typeof usual === "number") throw new ExpressionError(`${option} is a number, not a condition`);
    if (typeof usual === "boolean") return { option, negated: Boolean(not), width: undefined };
    const named = subject ? this.terms.names.get(subject) : undefined;
    if (subject && named?.kind !== "value") throw new ExpressionError(`${subject} is not in the match`);
    return { option, negated: Boolean(not), width: named?.width ?? match.shared };
  }

  private checkWidthsAreKnown(key: keyof RuleEntry, terms: readonly Term[], match: OpTerm): void {
    this.key = key;
    const matched = new Set(subterms(match).map((term) => term.width.class));
    for (const term of terms.flatMap(subterms)) {
      if (term.width.allowed.length === 1 || matched.has(term.width.class)) continue;
      throw new ExpressionError(
        `nothing decides the width of ${nameOf(term)}; write @32 or the like after a name`,
      );
    }
  }
}

function nameOf(term: Term): string {
  if (term.kind === "literal") return String(term.value);
  return term.kind === "op" ? term.op.name : term.name;
}

function widthsOf(match: OpTerm): MatchedWidth[] {
  const terms = match.sources.flatMap(subterms);
  return [...new Set(terms.map((term) => term.width.class))].map((width) => ({
    width,
    allowed: ALL_WIDTHS.filter((bits) => opsAllow(match, width, bits)),
    terms: terms.filter((term) => term.width.class === width),
  }));
}

/** Whether the matched ops alone let a class have this width. An @ or a literal has to be tested for. */
function opsAllow(match: OpTerm, width: Width, bits: number): boolean {
  return subterms(match).every((term) => {
    if (term.kind !== "op") return true;
    const { sources, result, widths } = term.op;
    const fits = (part: Term, type: AluType): boolean =>
      part.width.class !== width || (type.bits === undefined ? widths.includes(bits) : type.bits === bits);
    return fits(term, result) && term.sources.every((source, position) => fits(source, sources[position]));
  });
}

/** The widths at which a term computes with floats. */
export function floatWidthsOf(root: Term): Width[] {
  const floats = subterms(root).flatMap((term) => {
    if (term.kind !== "op") return [];
    const sources = term.sources.filter((_, position) => term.op.sources[position].base === "float");
    return term.op.result.base === "float" ? [term, ...sources] : sources;
  });
  return [...new Set(floats.map((term) => term.width.class))];
}
