/** Writes one form of one rule as a function from the root's sources to the replacement. */
import { block, camelCase } from "../emit/typescript.ts";
import { floatBits } from "../load/numbers.ts";
import { matchesOnlyConstants, sourcesInForm } from "./commute.ts";
import { floatWidthsOf, type Assumption, type Rule } from "./model.ts";
import {
  isBooleanFact,
  subterms,
  type FactTerm,
  type LiteralTerm,
  type OpTerm,
  type Term,
  type Width,
} from "./terms.ts";

/** The float control under which an assumption does not hold. */
const FORBIDDEN_BY: Partial<Record<Assumption, string>> = {
  finite: "preserve_special",
  "no-signed-zero": "preserve_special",
  reassociation: "preserve_special",
  "no-flush": "denorm_flush",
  "no-denormals": "denorm_preserve",
};

/** The op that a value must have to match the term, if only one will do. */
export function requiredOp(term: Term): string | undefined {
  if (term.kind === "op") return `Op.${term.op.name}`;
  return matchesOnlyConstants(term) ? "Op.const" : undefined;
}

export function matcherFunction(name: string, rule: Rule, swapped: ReadonlySet<Term>): string {
  const sources = rule.match.sources.map((_, position) => `s${position}: Instr`);
  const parameters = ["b: Builder", ...sources, ...(rule.when.length > 0 ? ["target: TargetOptions"] : [])];
  const lines = new MatcherWriter(rule, swapped).write();
  return block(`function ${name}(${parameters.join(", ")}): Instr | undefined {`, lines);
}

class MatcherWriter {
  private readonly rule: Rule;
  private readonly swapped: ReadonlySet<Term>;
  private readonly lines: string[] = [];
  /** The variable that holds each term that has been matched or built. */
  private readonly variables = new Map<Term, string>();

  constructor(rule: Rule, swapped: ReadonlySet<Term>) {
    this.rule = rule;
    this.swapped = swapped;
  }

  write(): string[] {
    const { match, when, where } = this.rule;
    match.sources.forEach((term, position) => this.match(term, `s${position}`));
    this.checkWidths();
    for (const { option, negated, width } of when) {
      const holds = width ? `(target.${option} & ${this.bits(width)})` : `target.${option}`;
      this.failIf(negated ? holds : `!${holds}`);
    }
    for (const condition of where) if (testedFact(condition)) this.failIf(this.fails(condition));
    this.checkAssumptions();
    // The slow tests go last.
    for (const [term, value] of this.variables) {
      if (term.kind === "op" && term.uses === "addend") this.failIf(`!matching.isOnlyAdded(${value})`);
    }
    for (const condition of where) if (!testedFact(condition)) this.failIf(this.fails(condition));
    this.replace();
    return this.lines;
  }

  /** The caller has checked the op of `value`. */
  private match(term: Term, value: string): void {
    const earlier = this.variables.get(term);
    if (earlier) return this.failIf(`${value} !== ${earlier}`);
    this.variables.set(term, value);
    if (term.kind === "literal") this.failIf(`!${literalTest(term, value)}`);
    if (term.kind !== "op") return;
    if (term.uses === "once") this.failIf(`${value}.useCount !== 1`);
    sourcesInForm(term, this.swapped).forEach((source, position) => {
      const inner = `${value}_${position}`;
      this.lines.push(`const ${inner} = ${value}.sources[${position}];`);
      if (requiredOp(source)) this.failIf(`${inner}.op !== ${requiredOp(source)}`);
      this.match(source, inner);
    });
    this.refuseUnfolded(term);
  }

  /** Float controls can keep an op on constants from folding. Rules that move constants would shuffle it for ever. */
  private refuseUnfolded(term: OpTerm): void {
    if (floatWidthsOf(term).length === 0 || term.sources.some((source) => source.kind === "op")) return;
    const open = term.sources.filter((source) => !matchesOnlyConstants(source));
    if (open.length > 0)
      this.failIf(open.map((source) => `${this.variables.get(source)}.isConstant`).join(" && "));
  }

  private checkWidths(): void {
    for (const { width, allowed, terms } of this.rule.matchedWidths) {
      const actual = `${this.variables.get(terms[0])}.bits`;
      if (this.bits(width) !== actual) {
        if (allowed.length > 1) this.failIf(`${actual} !== ${this.bits(width)}`);
      } else if (width.allowed.length < allowed.length) {
        this.failIf(`!(${actual} & (${width.allowed.join(" | ")}))`);
      }
    }
  }

  private checkAssumptions(): void {
    const { assumes, match } = this.rule;
    if (assumes.length === 0) return;
    this.failIf(["b.exact", ...this.innerExactness()].join(" || "));
    const controls = new Set(assumes.flatMap((assumption) => FORBIDDEN_BY[assumption] ?? []));
    if (controls.size === 0) return;
    const mask = [...controls].map((control) => `FloatControl.${control}`).join(" | ");
    for (const bits of new Set(floatWidthsOf(match).map((width) => this.bits(width)))) {
      this.failIf(`b.shader.floatControls(${bits}) & (${mask})`);
    }
  }

  private innerExactness(): string[] {
    const inner = subterms(this.rule.match).slice(1);
    const floats = inner.filter((term) => term.kind === "op" && floatWidthsOf(term).length > 0);
    return floats.map((term) => `${this.variables.get(term)}.exact`);
  }

  private replace(): void {
    const { assumes, becomes } = this.rule;
    const inherited = assumes.length === 0 && becomes.kind === "op" ? this.innerExactness() : [];
    if (inherited.length === 0) {
      const result = this.build(becomes);
      this.lines.push(`return ${result};`);
      return;
    }
    this.lines.push("const wasExact = b.exact;", `b.exact ||= ${inherited.join(" || ")};`);
    const result = this.build(becomes);
    this.lines.push(`const result = ${result};`, "b.exact = wasExact;", "return result;");
  }

  private build(term: Term): string {
    if (term.kind !== "op") return this.leaf(term);
    const built = this.variables.get(term);
    if (built) return built;
    const code = `b.${camelCase(term.op.name)}(${term.sources.map(this.build, this).join(", ")})`;
    if (!this.rule.lets.has(term)) return code;
    const variable = `let_${this.rule.lets.get(term)}`;
    this.lines.push(`const ${variable} = ${code};`);
    this.variables.set(term, variable);
    return variable;
  }

  /** Code that is true where a condition does not hold. */
  private fails(condition: Term): string {
    const fact = testedFact(condition);
    if (!fact) return `${this.evaluate(condition)}.low === 0`;
    return fact === condition ? `!${this.factCall(fact)}` : this.factCall(fact);
  }

  private factCall({ name, subject }: FactTerm): string {
    return `matching.${camelCase(name)}(${this.variables.get(subject)})`;
  }

  private evaluate(term: Term): string {
    if (term.kind !== "op") return this.leaf(term);
    const sources = term.sources.map(this.evaluate, this).join(", ");
    return `matching.evaluate(b.shader, Op.${term.op.name}, [${sources}])`;
  }

  private leaf(term: Term): string {
    const bits = this.bits(term.width);
    if (term.kind === "literal") {
      const { value } = term;
      if (typeof value === "number") return `b.float(${floatText(value)}, ${bits})`;
      return `b.shader.constant(${bits}, ${words(value)})`;
    }
    if (term.kind !== "fact") return this.variables.get(term)!;
    const subject = this.variables.get(term.subject);
    if (term.name === "width") return `b.int(${subject}.bits, ${bits})`;
    if (isBooleanFact(term)) return `b.bool(${this.factCall(term)})`;
    return `matching.asConstant(b.shader, matching.${camelCase(term.name)}(b.shader, ${subject}), ${bits})`;
  }

  private bits(width: Width): string {
    if (width.allowed.length === 1) return String(width.allowed[0]);
    const { terms } = this.rule.matchedWidths.find((matched) => matched.width.class === width.class)!;
    return `${this.variables.get(terms[0])}.bits`;
  }

  private failIf(condition: string): void {
    this.lines.push(`if (${condition}) return undefined;`);
  }
}

/** The fact, if a condition is no more than one, or its negation. Such a test needs no constants made. */
function testedFact(condition: Term): FactTerm | undefined {
  const tested = condition.kind === "op" && condition.op.name === "inot" ? condition.sources[0] : condition;
  return tested.kind === "fact" && isBooleanFact(tested) ? tested : undefined;
}

/** Nearly every constant is a word, for which one comparison will do. */
function literalTest({ value }: LiteralTerm, instr: string): string {
  const isFloat = typeof value === "number";
  const word = isFloat ? floatBits(value, 32) : BigInt.asUintN(32, value);
  const general = isFloat ? `isFloat(${instr}, ${floatText(value)})` : `isInteger(${instr}, ${words(value)})`;
  return `(${instr}.bits === 32 ? ${instr}.low === 0x${word.toString(16)} : matching.${general})`;
}

function floatText(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}

/** The low and the high word, signed. */
function words(value: bigint): string {
  return `${BigInt.asIntN(32, value)}, ${BigInt.asIntN(32, value >> 32n)}`;
}
