/**
 * Takes a common factor out of a sum where that saves instructions, counting a multiply-add as one.
 * So `dot(v * scale, w)` becomes `dot(v, w) * scale`. What is left may be the same in several sums, and is then
 * computed once: `colour * ambient + colour * diffuse` becomes `colour * (ambient + diffuse)`.
 */
import { Builder, Op, type Block, type Instr } from "@wavesmith/ir";
import { sweep } from "../../frame/edit.ts";
import { factorsOf, isInner, MOST_LEAVES, treeRoots } from "./trees.ts";

interface Term {
  readonly negated: boolean;
  /** Empty for the number one. */
  readonly factors: readonly Instr[];
}

/** By `signatureOf`: how many sums would be left with the same terms once a factor is taken out. */
type Sharing = ReadonlyMap<number, number>;

export function factorSums({ shader }: Builder, block: Block): boolean {
  const roots = treeRoots(shader, block, Op.fadd).filter((root) =>
    mayRepeatFactor(root, shader.newMark(), MOST_LEAVES),
  );
  if (roots.length === 0) return false;
  const sharing = new Map<number, number>();
  for (const terms of roots.map(termsOf)) {
    for (const factor of repeatedFactors(terms)) {
      const signature = signatureOf(terms, factor);
      sharing.set(signature, (sharing.get(signature) ?? 0) + 1);
    }
  }

  const b = new Builder(shader, { numbering: true, expected: 0 });
  let changed = false;
  for (const root of roots) {
    const terms = root.block ? termsOf(root) : [];
    if (!bestFactor(terms, sharing)) continue;
    root.replaceUsesWith(buildSum(b.moveBefore(root), terms, root.bits, sharing));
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
  const block = sum.block!;
  const terms: Term[] = [];
  let count = 2;
  function add(value: Instr, negated: boolean): void {
    if (isInner(value, Op.fneg, block)) add(value.sources[0], !negated);
    else if (isInner(value, Op.fadd, block) && count++ < MOST_LEAVES) {
      for (const source of value.sources) add(source, negated);
    } else terms.push({ negated, factors: isInner(value, Op.fmul, block) ? factorsOf(value) : [value] });
  }
  for (const source of sum.sources) add(source, false);
  return terms;
}

/** The instructions for a sum of products with these numbers of factors. Each product takes one addend for free. */
function sumCost(lengths: readonly number[]): number {
  let multiplies = 0;
  let plain = 0;
  for (const length of lengths) {
    if (length > 1) multiplies += length - 1;
    else plain++;
  }
  return multiplies + Math.max(plain - 1, 0);
}

function bestFactor(terms: readonly Term[], sharing: Sharing): Instr | undefined {
  let best: Instr | undefined;
  let lowest = sumCost(terms.map((term) => term.factors.length));
  for (const factor of repeatedFactors(terms)) {
    const inside: number[] = [];
    const outside = [2];
    for (const term of terms) {
      if (term.factors.includes(factor)) inside.push(term.factors.length - 1);
      else outside.push(term.factors.length);
    }
    const cost = sumCost(inside) / (sharing.get(signatureOf(terms, factor)) ?? 1) + sumCost(outside);
    if (cost >= lowest) continue;
    lowest = cost;
    best = factor;
  }
  return best;
}

function buildSum(b: Builder, terms: readonly Term[], bits: number, sharing: Sharing): Instr {
  const factor = bestFactor(terms, sharing);
  if (factor) {
    const inside = terms
      .filter((term) => term.factors.includes(factor))
      .map(({ negated, factors }) => ({ negated, factors: factors.toSpliced(factors.indexOf(factor), 1) }));
    const outside = terms.filter((term) => !term.factors.includes(factor));
    return buildSum(
      b,
      [...outside, { negated: false, factors: [buildSum(b, inside, bits, sharing), factor] }],
      bits,
      sharing,
    );
  }
  // With the plain terms first, every product finds a sum to fuse with.
  const ordered = terms.toSorted(
    (left, right) => Number(left.factors.length > 1) - Number(right.factors.length > 1),
  );
  const values = ordered.map(({ negated, factors }) => {
    const product =
      factors.length === 0 ? b.float(1, bits) : factors.reduce((left, right) => b.fmul(left, right));
    return negated ? b.fneg(product) : product;
  });
  return values.reduce((left, right) => b.fadd(left, right));
}
