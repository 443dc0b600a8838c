/** The expressions of one rule, with a width inferred for every part. */
import type { AluOp, AluType } from "../ir/alu-model.ts";
import { ExpressionError, parseExpression, type Expression } from "../load/expression.ts";
import { isHex, isWrittenAsFloat, parseInteger } from "../load/numbers.ts";

export const ALL_WIDTHS = [1, 8, 16, 32, 64];
const FLOAT_WIDTHS = [16, 32, 64];

/** A width that is not yet known. Widths that must be equal are joined into one class. */
export class Width {
  private leader: Width | undefined;
  private candidates: readonly number[];

  constructor(candidates: readonly number[] = ALL_WIDTHS) {
    this.candidates = candidates;
  }

  get class(): Width {
    return this.leader?.class ?? this;
  }

  get allowed(): readonly number[] {
    return this.class.candidates;
  }

  /** `what` names the term, for the message if no width suits both. */
  join(other: Width, what: string): void {
    const common = this.allowed.filter((bits) => other.allowed.includes(bits));
    if (common.length === 0) {
      const [has, needs] = [this, other].map((width) => width.allowed.join(" or "));
      throw new ExpressionError(`${what} has a width of ${has}, where ${needs} is needed`);
    }
    if (other.class !== this.class) other.class.leader = this.class;
    this.class.candidates = common;
  }
}

/** What is known of a value, as a constant. Each is a function of the IR's `matching` module. */
const FACTS = new Map<string, "any" | "same" | "bool">([
  ["width", "any"],
  ["upper_bound", "same"],
  ["possible_bits", "same"],
  ["is_constant", "bool"],
  ["not_negative", "bool"],
  ["at_most_one", "bool"],
  ["integral", "bool"],
  ["ends_in_product", "bool"],
  ["may_regroup", "bool"],
]);

const USES = ["once", "addend"];

export interface ValueTerm {
  readonly kind: "value";
  readonly name: string;
  readonly constant: boolean;
  readonly width: Width;
}

export interface LiteralTerm {
  readonly kind: "literal";
  readonly value: number | bigint;
  readonly width: Width;
}

export interface OpTerm {
  readonly kind: "op";
  readonly op: AluOp;
  readonly sources: readonly Term[];
  /** What the uses of a matched op must be like. */
  readonly uses: string | undefined;
  readonly width: Width;
  /** The op's shared width, or else that of its first source. */
  readonly shared: Width;
}

export interface FactTerm {
  readonly kind: "fact";
  readonly name: string;
  readonly subject: ValueTerm;
  readonly width: Width;
}

export type Term = ValueTerm | LiteralTerm | OpTerm | FactTerm;

/** The term and all that it is made of, parents first. */
export function subterms(term: Term): Term[] {
  return term.kind === "op" ? [term, ...term.sources.flatMap(subterms)] : [term];
}

export function isBooleanFact({ name }: FactTerm): boolean {
  return FACTS.get(name) === "bool";
}

export function isConstantTerm(term: Term): boolean {
  if (term.kind === "op") return term.sources.every(isConstantTerm);
  return term.kind !== "value" || term.constant;
}

/** Reads the expressions of one rule, the match first. A name stands for the same term wherever it is used. */
export class TermReader {
  readonly names = new Map<string, Term>();
  private readonly ops: ReadonlyMap<string, AluOp>;
  private matching = false;

  constructor(ops: ReadonlyMap<string, AluOp>) {
    this.ops = ops;
  }

  match(text: string): OpTerm {
    this.matching = true;
    const term = this.term(parseExpression(text), "uint");
    this.matching = false;
    if (term.kind !== "op") throw new ExpressionError("a match must begin with an op");
    if (term.uses) throw new ExpressionError("the root's uses cannot be asked about");
    return term;
  }

  /** `base` says how to read the expression if it is a bare number. */
  read(text: string, base: AluType["base"], width: Width): Term {
    const term = this.term(parseExpression(text), base);
    term.width.join(width, `"${text}"`);
    return term;
  }

  private term(expression: Expression, base: AluType["base"]): Term {
    if (expression.kind === "number") return literal(expression.text, base);
    const parts = /^(?<name>#?\w+)(@(?<bits>1|8|16|32|64))?(:(?<uses>\w+))?$/.exec(expression.name)?.groups;
    if (!parts) throw new ExpressionError(`"${expression.name}" is not of the form name@width:uses`);
    const { name, bits, uses } = parts;
    if (uses && !(this.matching && expression.kind === "call" && USES.includes(uses))) {
      throw new ExpressionError(`only a matched op may have ${USES.map((word) => `:${word}`).join(" or ")}`);
    }
    const term = expression.kind === "name" ? this.named(name) : this.call(name, expression.arguments, uses);
    if (bits) term.width.join(new Width([Number(bits)]), name);
    return term;
  }

  private named(written: string): Term {
    if (written === "inf") return { kind: "literal", value: Infinity, width: new Width(FLOAT_WIDTHS) };
    if (written === "true" || written === "false") {
      return { kind: "literal", value: BigInt(written === "true"), width: new Width([1]) };
    }
    const name = written.replace("#", "");
    const constant = name !== written;
    if (this.matching && !this.names.has(name)) {
      this.names.set(name, { kind: "value", name, constant, width: new Width() });
    }
    const term = this.names.get(name);
    if (!term) throw new ExpressionError(`${written} is neither in the match nor an earlier let`);
    if (term.kind === "value" && term.constant !== constant) {
      throw new ExpressionError(`${name} is written both with and without #`);
    }
    return term;
  }

  private call(name: string, given: readonly Expression[], uses: string | undefined): Term {
    if (FACTS.has(name) && !this.matching) return this.fact(name, given);
    const op = this.ops.get(name);
    if (!op) throw new ExpressionError(`${name} is not an ALU op`);
    if (given.length !== op.sources.length) {
      throw new ExpressionError(`${name} takes ${op.sources.length} sources, not ${given.length}`);
    }
    const shared = new Width(op.widths.length > 0 ? op.widths : [op.sources[0].bits!]);
    const widthOf = ({ bits }: AluType): Width => (bits === undefined ? shared : new Width([bits]));
    const sources = op.sources.map((type, position) => {
      const source = this.term(given[position], type.base);
      source.width.join(widthOf(type), `source ${position} of ${name}`);
      return source;
    });
    return { kind: "op", op, sources, uses, width: widthOf(op.result), shared };
  }

  private fact(name: string, given: readonly Expression[]): FactTerm {
    const subject = this.term(given[0], "uint");
    if (given.length > 1 || subject.kind !== "value")
      throw new ExpressionError(`${name} takes one matched value`);
    const width = { any: new Width(), same: subject.width, bool: new Width([1]) }[FACTS.get(name)!];
    return { kind: "fact", name, subject, width };
  }
}

/** A float is a number and an integer a bigint. A point makes a float even where any bits will do, as in bcsel. */
function literal(text: string, base: AluType["base"]): LiteralTerm {
  if (base === "bool") throw new ExpressionError(`write true or false, not ${text}`);
  if (isWrittenAsFloat(text) || (base === "float" && !isHex(text))) {
    if (base === "int") throw new ExpressionError(`${text} is not an integer`);
    return { kind: "literal", value: Number(text), width: new Width(FLOAT_WIDTHS) };
  }
  const value = parseInteger(text);
  const fitting = ALL_WIDTHS.filter(
    (bits) => value === BigInt.asUintN(bits, value) || value === BigInt.asIntN(bits, value),
  );
  if (fitting.length === 0) throw new ExpressionError(`${text} does not fit in 64 bits`);
  return { kind: "literal", value, width: new Width(fitting) };
}
