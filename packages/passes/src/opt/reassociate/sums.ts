/**
 * Takes a common factor out of a sum where that saves instructions, counting a multiply-add as one.
 * So `dot(v * scale, w)` becomes `dot(v, w) * scale`.
 */
import { Op, type Block, type Builder, type Instr } from "@wavesmith/ir";
import { sweep } from "../../frame/edit.ts";
import { factorsOf, isInner, MOST_LEAVES, treeRoots } from "./trees.ts";

interface Term {
  readonly negated: boolean;
  /** Empty for the number one. */
  readonly factors: readonly Instr[];
}

export function factorSums(b: Builder, block: Block): boolean {
  let changed = false;
  for (const root of treeRoots(b.shader, block, Op.fadd)) {
    const terms = termsOf(root);
    if (!bestFactor(terms)) continue;
    root.replaceUsesWith(buildSum(b.moveBefore(root), terms, root.bits));
    sweep(root);
    changed = true;
  }
  return changed;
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

function bestFactor(terms: readonly Term[]): Instr | undefined {
  let best: Instr | undefined;
  let lowest: number | undefined;
  for (const { factors } of terms) {
    if (factors.length < 3) continue;
    lowest ??= sumCost(terms.map((term) => term.factors.length));
    for (const factor of factors) {
      const inside: number[] = [];
      const outside = [2];
      for (const term of terms) {
        if (term.factors.includes(factor)) inside.push(term.factors.length - 1);
        else outside.push(term.factors.length);
      }
      const cost = sumCost(inside) + sumCost(outside);
      if (cost >= lowest) continue;
      lowest = cost;
      best = factor;
    }
  }
  return best;
}

function buildSum(b: Builder, terms: readonly Term[], bits: number): Instr {
  const factor = bestFactor(terms);
  if (factor) {
    const inside = terms
      .filter((term) => term.factors.includes(factor))
      .map(({ negated, factors }) => ({ negated, factors: factors.toSpliced(factors.indexOf(factor), 1) }));
    const outside = terms.filter((term) => !term.factors.includes(factor));
    return buildSum(b, [...outside, { negated: false, factors: [buildSum(b, inside, bits), factor] }], bits);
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
