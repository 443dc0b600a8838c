/**
 * Regroups products so that they share parts. In `colour.r * light * shadow`, and the same for green and blue,
 * the pair that the three have in common is multiplied once.
 */
import { Op, type Block, type Builder, type Instr } from "@wavesmith/ir";
import { sweep } from "../../frame/edit.ts";
import { factorsOf, isInner, treeRoots } from "./trees.ts";

type PairCounts = ReadonlyMap<number, number>;

/** One number for each unordered pair. It is a small integer, which a Map is quick with, while the ids are small. */
function pairKey(left: Instr, right: Instr): number {
  const larger = Math.max(left.id, right.id);
  return (larger * (larger + 1)) / 2 + Math.min(left.id, right.id);
}

export function shareFactors(b: Builder, block: Block): boolean {
  const roots = treeRoots(b.shader, block, Op.fmul);
  if (!roots.some((root) => root.sources.some((source) => isInner(source, Op.fmul, block)))) return false;
  const products = roots.map(factorsOf);
  const counts = countPairs(products);
  if (!Array.from(counts.values()).some((count) => count > 1)) return false;
  const made = new Map<number, Instr>();
  const replaced = new Map<Instr, Instr>();

  roots.forEach((root, position) => {
    const pair = mostSharedPair(products[position], counts);
    if (!pair) return;
    const ordered = orderBySharing(products[position], pair, counts);
    b.moveBefore(root);
    const factors = ordered.map((factor) => replaced.get(factor) ?? factor);
    const value = factors.reduce((product, factor) => {
      const key = pairKey(product, factor);
      if (!made.get(key)?.block)
        made.set(key, existingProduct(root, product, factor) ?? b.fmul(product, factor));
      return made.get(key)!;
    });
    if (value === root) return;
    replaced.set(root, value);
    root.replaceUsesWith(value);
    sweep(root);
  });
  return replaced.size > 0;
}

/** The part of a tree that already multiplies these two, if any. */
function existingProduct(tree: Instr, left: Instr, right: Instr): Instr | undefined {
  const { sources } = tree;
  if (sources[0] === left ? sources[1] === right : sources[0] === right && sources[1] === left) return tree;
  for (let i = 0; i < 2; i++) {
    const found = isInner(sources[i], Op.fmul, tree.block!) && existingProduct(sources[i], left, right);
    if (found) return found;
  }
  return undefined;
}

function countPairs(products: readonly (readonly Instr[])[]): PairCounts {
  const counts = new Map<number, number>();
  const keys: number[] = [];
  for (const factors of products) {
    while (keys.length > 0) keys.pop();
    for (let i = 1; i < factors.length; i++) {
      for (let j = 0; j < i; j++) {
        // A value with one use is in no other product.
        if (factors[i].useCount < 2 || factors[j].useCount < 2) continue;
        const key = pairKey(factors[i], factors[j]);
        if (keys.includes(key)) continue;
        keys.push(key);
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
  }
  return counts;
}

/** The positions of the two factors that are together in the most products, if any are in more than one. */
function mostSharedPair(factors: readonly Instr[], counts: PairCounts): number[] | undefined {
  let best = 1;
  let pair: [number, number] | undefined;
  for (let i = 1; i < factors.length; i++) {
    for (let j = 0; j < i; j++) {
      const count = counts.get(pairKey(factors[i], factors[j])) ?? 0;
      if (count <= best) continue;
      best = count;
      pair = [j, i];
    }
  }
  return pair;
}

/** The pair first, then each factor that is most often found with those. */
function orderBySharing(factors: readonly Instr[], pair: readonly number[], counts: PairCounts): Instr[] {
  const first = pair.map((position) => factors[position]);
  const sharing = (factor: Instr): number =>
    Math.min(...first.map((other) => counts.get(pairKey(factor, other)) ?? 0));
  const rest = factors.filter((_, position) => !pair.includes(position));
  if (rest.length > 1) rest.sort((left, right) => sharing(right) - sharing(left));
  return first.concat(rest);
}
