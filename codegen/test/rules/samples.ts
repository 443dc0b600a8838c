/** Inputs for trying a rule: shaders that hold its match, and values to evaluate them on. */
import { evaluateAlu, findOp, Op, type Builder, type Instr, type Shader } from "@wavesmith/ir";
import { Random } from "../../../test/random/random.ts";
import type { Rule } from "../../src/rules/model.ts";
import { subterms, type Term } from "../../src/rules/terms.ts";

export type Pick = <Item>(items: readonly Item[]) => Item;
export type Widths = ReadonlyMap<Term, number>;

const SMALL_INTEGERS = [0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 24, 31, 32, 33, 63, 64, 255, 256, 1000, 0xffff];
const MODERATE_FLOATS = [0.125, 0.37, 0.5, 0.81, 1, 1.3, 2, 2.9, 4.7, -0.43, -1, -1.7, -3.1];
const EXTREME_FLOATS: Record<number, number[]> = {
  16: [2 ** -24, 2 ** -14, 65504, 1023.5],
  32: [2 ** -149, 2 ** -126, 3.4028234e38, 2 ** 23 - 0.5, 2 ** 31, 2 ** 32],
  64: [Number.MIN_VALUE, 2 ** -1022, Number.MAX_VALUE, 2 ** 52 - 0.5, 2 ** 31, 2 ** 63],
};

export function seededPick(seed: number): Pick {
  const random = new Random(seed);
  return (items) => random.pick(items);
}

export function sampleInteger(shader: Shader, bits: number, pick: Pick) {
  const word = () => pick([0, -1, 1 << 31, ~(1 << 31), 0x12345678, 0xdeadbeef, 0xffffff, 1 << 24]);
  const top = 2 ** (bits - 1);
  return pick([
    () => shader.int(pick(SMALL_INTEGERS), bits),
    () => shader.int(pick(SMALL_INTEGERS), bits),
    () => shader.int(pick([-1, -2, -7, -8, -top, top - 1]), bits),
    () => shader.constant(bits, word(), word()),
  ])();
}

export function sampleFloat(shader: Shader, bits: number, pick: Pick, moderate: boolean) {
  if (moderate || pick([true, false, false])) return shader.float(pick(MODERATE_FLOATS), bits);
  return shader.float(
    pick([1, -1]) * pick([0, 0, 1, 1.5, 2.5, Infinity, NaN, ...EXTREME_FLOATS[bits]]),
    bits,
  );
}

/** Every way to give the matched terms widths that their ops take, whether or not the rule does. */
export function widthChoices(rule: Rule): Widths[] {
  let choices: Widths[] = [new Map()];
  for (const { allowed, terms } of rule.matchedWidths) {
    const at = (bits: number) => terms.map((term) => [term, bits] as const);
    choices = choices.flatMap((choice) => allowed.map((bits) => new Map([...choice, ...at(bits)])));
  }
  return choices;
}

export function suits(widths: Widths) {
  const byClass = new Map([...widths].map(([term, bits]) => [term.width.class, bits]));
  return [...widths].every(
    ([{ width }, bits]) => width.allowed.includes(bits) && byClass.get(width.class) === bits,
  );
}

/** The rule's match, built with unknown inputs and sampled constants. */
export class Instance {
  readonly inputs = new Map<Instr, "float" | "integer">();
  readonly root: Instr;
  private readonly built = new Map<Term, Instr>();

  constructor(
    private readonly rule: Rule,
    private readonly b: Builder,
    private readonly widths: Widths,
    private readonly pick: Pick,
    private readonly moderate: boolean,
  ) {
    this.root = this.build(rule.match);
  }

  build(term: Term): Instr {
    if (!this.built.has(term)) this.built.set(term, this.make(term));
    return this.built.get(term)!;
  }

  private make(term: Term): Instr {
    const { b, pick } = this;
    const bits = this.widths.get(term) ?? this.bitsOfClass(term);
    if (term.kind === "op") {
      const sources = term.sources.map(this.build, this);
      const swap = sources[0].isConstant || (!sources[1]?.isConstant && pick([true, false]));
      if (term.op.laws?.includes("commutative") && swap) sources.unshift(...sources.splice(1, 1));
      return b.alu(findOp(term.op.name)!, sources);
    }
    if (term.kind === "literal") {
      if (typeof term.value === "number") return bits < 16 ? b.int(0, bits) : b.float(term.value, bits);
      const word = (value: bigint) => Number(BigInt.asUintN(32, value));
      return b.shader.constant(bits, word(term.value), word(term.value >> 32n));
    }
    const isFloat = bits >= 16 && isReadAsFloat(this.rule, term);
    if (term.kind === "value" && term.constant) {
      return isFloat ? sampleFloat(b.shader, bits, pick, this.moderate) : sampleInteger(b.shader, bits, pick);
    }
    const input = b.insert(Op.phi, bits, 1, [], []);
    this.inputs.set(input, isFloat ? "float" : "integer");
    const hasFacts = this.rule.where
      .flatMap(subterms)
      .some((fact) => fact.kind === "fact" && fact.subject === term);
    return hasFacts && bits > 1 ? this.constrain(input, isFloat) : input;
  }

  private bitsOfClass({ width }: Term) {
    return [...this.widths].find(([term]) => term.width.class === width.class)?.[1] ?? width.allowed[0];
  }

  /** An expression of the input about which something can be known. */
  private constrain(input: Instr, isFloat: boolean): Instr {
    const { b, pick } = this;
    const constant = () =>
      isFloat ? sampleFloat(b.shader, input.bits, pick, true) : sampleInteger(b.shader, input.bits, pick);
    const ops = isFloat
      ? [Op.fabs, Op.fsat, Op.fsat, Op.ffloor, Op.fmul, Op.fadd, Op.fmax, Op.fmin, Op.ffract]
      : [Op.iand, Op.iand, Op.umin, Op.iadd, Op.imul, Op.ior, Op.ixor, Op.umod, Op.udiv, Op.ushr, Op.ishl];
    let value = input;
    for (let steps = pick([1, 1, 2, 3]); steps > 0; steps--) {
      const op = pick(ops);
      const second = op === Op.ushr || op === Op.ishl ? b.int(pick(SMALL_INTEGERS)) : constant();
      const unary = [Op.fabs, Op.fsat, Op.ffloor, Op.ffract].includes(op);
      value = b.alu(op, unary ? [value] : [value, second]);
    }
    return value;
  }
}

/** Whether an op reads the term, or a select of it, as a float. */
function isReadAsFloat(rule: Rule, term: Term): boolean {
  return [rule.match, rule.becomes].flatMap(subterms).some((user) => {
    if (user.kind !== "op") return false;
    const position = user.sources.indexOf(term);
    if (position < 0) return false;
    return (
      user.op.sources[position].base === "float" || (user.op.name === "bcsel" && isReadAsFloat(rule, user))
    );
  });
}

const words = new Uint32Array(16);

/** The constant that a value has, given those in `values`, to which it adds. */
export function evaluate(shader: Shader, value: Instr, values: Map<Instr, Instr>): Instr {
  if (value.isConstant) return value;
  if (!values.has(value)) {
    const sources = value.sources.map((source) => evaluate(shader, source, values));
    sources.forEach(({ low, high }, position) => words.set([low, high], 2 * position));
    evaluateAlu(value.op, sources[value.info.widthSource].bits, words);
    values.set(value, shader.constant(value.bits, words[0], words[1]));
  }
  return values.get(value)!;
}
