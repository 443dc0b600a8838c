/**
 * Takes a common factor out of a sum where that saves instructions, counting a multiply-add as one.
 * So `dot(v * scale, w)` becomes `dot(v, w) * scale`. What is left may be the same in several sums, and is then
 * computed once: `colour * ambient + colour * diffuse` becomes `colour * (ambient + diffuse)`.
 */
import { Builder, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { sweep } from "../../frame/edit.ts";
import { factorsOf, isInner, MOST_LEAVES } from "./trees.ts";

interface Term {
  readonly negated: boolean;
  /** Empty for the number one. */
  readonly factors: readonly Instr[];
}

/** By `signatureOf`: how many sums would be left with the same terms once a factor is taken out. */
type Sharing = ReadonlyMap<number, number>;

/** `sums` are the roots of one block, in program order. */
export function factorSums(shader: Shader, sums: readonly Instr[]): boolean {
  const roots: Instr[] = [];
  for (const root of sums) {
    if (root.block && mayRepeatFactor(root, shader.newMark(), MOST_LEAVES)) roots.push(root);
  }
  if (roots.length === 0) return false;
  const sharing = new Map<number, number>();
  for (const root of roots) {
    const terms = termsOf(root);
    for (const factor of repeatedFactors(terms)) {
      const signature = signatureOf(terms, factor);
      sharing.set(signature, (sharing.get(signature) ?? 0) + 1);
    }
  }

  const b = new Builder(shader, { numbering: true, expected: 0 });
  let changed = false;
  for (const root of roots) {
    if (!root.block) continue;
    const terms = termsOf(root);
    const factor = bestFactor(terms, sharing);
    if (!factor) continue;
    root.replaceUsesWith(buildFactored(b.moveBefore(root), terms, factor, sharing));
    sweep(root);
    changed = true;
  }
  return changed;
}

/** A test that allocates nothing, since most sums fail it. It marks the factors that it has seen. */
function mayRepeatFactor(sum: Instr, seen: number, depth: number): boolean {
  const block = sum.block!;
  for (let i = 0; i < sum.sources.length; i++) {
    const term = sum.sources[i];
    const isSum = depth > 0 && (isInner(term, Op.fadd, block) || isInner(term, Op.fneg, block));
    if (isSum ? mayRepeatFactor(term, seen, depth - 1) : hasMarkedFactor(term, block, seen, MOST_LEAVES))
      return true;
    if (!isSum) markFactors(term, block, seen, MOST_LEAVES);
  }
  return false;
}

function hasMarkedFactor(value: Instr, block: Block, mark: number, depth: number): boolean {
  if (depth === 0 || !isInner(value, Op.fmul, block)) return value.mark === mark;
  const { sources } = value;
  return (
    hasMarkedFactor(sources[0], block, mark, depth - 1) || hasMarkedFactor(sources[1], block, mark, depth - 1)
  );
}

function markFactors(value: Instr, block: Block, mark: number, depth: number): void {
  value.mark = mark;
  if (depth === 0 || !isInner(value, Op.fmul, block)) return;
  markFactors(value.sources[0], block, mark, depth - 1);
  markFactors(value.sources[1], block, mark, depth - 1);
}

/** The factors that are in several terms. */
function repeatedFactors(terms: readonly Term[]): Instr[] {
  const repeated: Instr[] = [];
  for (let i = 1; i < terms.length; i++) {
    for (const factor of terms[i].factors) {
      if (factor.useCount < 2 || repeated.includes(factor)) continue;
      let earlier = 0;
      while (earlier < i && !terms[earlier].factors.includes(factor)) earlier++;
      if (earlier < i) repeated.push(factor);
    }
  }
  return repeated;
}

/** A hash of the terms that have a factor, without it. A collision can only misjudge a cost. */
function signatureOf(terms: readonly Term[], factor: Instr): number {
  let signature = 0;
  for (const { negated, factors } of terms) {
    if (!factors.includes(factor)) continue;
    let product = (negated ? 1 : 2) - scramble(factor.id);
    for (const { id } of factors) product += scramble(id);
    signature += scramble(product);
  }
  return signature & 0x3fffffff;
}

function scramble(value: number): number {
  const mixed = Math.imul(value + 1, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function termsOf(sum: Instr): Term[] {
  const terms: Term[] = [];
  addTerms(terms, sum, false, MOST_LEAVES - 2);
  return terms;
}

/** Adds the terms of a sum or a negation. `splits` is how many inner sums may yet be taken apart; gives how many then may. */
function addTerms(terms: Term[], { op, sources, block }: Instr, negated: boolean, splits: number): number {
  if (op === Op.fneg) negated = !negated;
  for (let i = 0; i < sources.length; i++) {
    const value = sources[i];
    if (isInner(value, Op.fneg, block!)) splits = addTerms(terms, value, negated, splits);
    else if (splits > 0 && isInner(value, Op.fadd, block!))
      splits = addTerms(terms, value, negated, splits - 1);
    else terms.push({ negated, factors: isInner(value, Op.fmul, block!) ? factorsOf(value) : [value] });
  }
  return splits;
}

/** Counts the instructions for a sum of products. Each product takes one addend for free. */
class SumCost {
  private multiplies = 0;
  private plainTerms = 0;

  get total(): number {
    return this.multiplies + Math.max(this.plainTerms - 1, 0);
  }

  addTerm(factors: number): void {
    if (factors > 1) this.multiplies += factors - 1;
    else this.plainTerms++;
  }
}

function bestFactor(terms: readonly Term[], sharing: Sharing): Instr | undefined {
  const asWritten = new SumCost();
  for (const { factors } of terms) asWritten.addTerm(factors.length);
  let lowest = asWritten.total;
  let best: Instr | undefined;
  for (const factor of repeatedFactors(terms)) {
    const inside = new SumCost();
    const outside = new SumCost();
    outside.addTerm(2);
    for (const { factors } of terms) {
      if (factors.includes(factor)) inside.addTerm(factors.length - 1);
      else outside.addTerm(factors.length);
    }
    const cost = inside.total / (sharing.get(signatureOf(terms, factor)) ?? 1) + outside.total;
    if (cost >= lowest) continue;
    lowest = cost;
    best = factor;
  }
  return best;
}

/** Builds a sum with a factor taken out of the terms that have it. */
function buildFactored(b: Builder, terms: readonly Term[], factor: Instr, sharing: Sharing): Instr {
  const inside: Term[] = [];
  const outside: Term[] = [];
  for (const term of terms) {
    const position = term.factors.indexOf(factor);
    if (position < 0) outside.push(term);
    else inside.push({ negated: term.negated, factors: term.factors.toSpliced(position, 1) });
  }
  outside.push({ negated: false, factors: [buildSum(b, inside, factor.bits, sharing), factor] });
  return buildSum(b, outside, factor.bits, sharing);
}

function buildSum(b: Builder, terms: readonly Term[], bits: number, sharing: Sharing): Instr {
  const factor = bestFactor(terms, sharing);
  if (factor) return buildFactored(b, terms, factor, sharing);
  // With the plain terms first, every product finds a sum to fuse with.
  const values: Instr[] = [];
  for (const term of terms) if (term.factors.length <= 1) values.push(buildTerm(b, term, bits));
  for (const term of terms) if (term.factors.length > 1) values.push(buildTerm(b, term, bits));
  return values.reduce((left, right) => b.fadd(left, right));
}

function buildTerm(b: Builder, { negated, factors }: Term, bits: number): Instr {
  let product = factors.length === 0 ? b.float(1, bits) : factors[0];
  for (let i = 1; i < factors.length; i++) product = b.fmul(product, factors[i]);
  return negated ? b.fneg(product) : product;
}
