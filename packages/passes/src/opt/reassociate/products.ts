/**
 * Regroups products so that they share parts. In `colour.r * light * shadow`, and the same for green and blue,
 * the pair that the three have in common is multiplied once.
 */
import { Op, type Builder, type Instr } from "@wavesmith/ir";
import { sweep } from "../../frame/edit.ts";
import { factorsOf, isInner } from "./trees.ts";

/** What is known of two values that are factors of one product. */
interface Pair {
  /** How many products have both. */
  count: number;
  /** The last of those, so that none counts twice. */
  countedIn: Instr | undefined;
  /** Their product, once a regrouped tree has it. */
  product: Instr | undefined;
}

interface Product {
  readonly root: Instr;
  readonly factors: Instr[];
}

/** `roots` are the products of one block, in program order. */
export function shareFactors(b: Builder, roots: readonly Instr[]): boolean {
  if (!roots.some(hasInnerProduct)) return false;
  const products: Product[] = [];
  for (const root of roots) {
    const factors = factorsOf(root);
    if (countShared(factors) > 1) products.push({ root, factors });
  }
  return products.length > 1 && new FactorSharing(b).run(products);
}

function hasInnerProduct({ sources, block }: Instr): boolean {
  return isInner(sources[0], Op.fmul, block!) || isInner(sources[1], Op.fmul, block!);
}

/** A value with one use is in no other product. */
function isShared(factor: Instr): boolean {
  return factor.useCount > 1;
}

function countShared(factors: readonly Instr[]): number {
  let count = 0;
  for (let i = 0; i < factors.length; i++) if (isShared(factors[i])) count++;
  return count;
}

class FactorSharing {
  private readonly b: Builder;
  private readonly pairs = new Map<number, Pair>();
  private hasCommonPair = false;

  constructor(b: Builder) {
    this.b = b;
  }

  run(products: readonly Product[]): boolean {
    for (const product of products) this.countPairs(product);
    if (!this.hasCommonPair) return false;
    const replaced = new Map<Instr, Instr>();
    for (const { root, factors } of products) {
      if (!this.orderBySharing(factors)) continue;
      this.b.moveBefore(root);
      let value = replaced.get(factors[0]) ?? factors[0];
      for (let i = 1; i < factors.length; i++)
        value = this.multiply(root, value, replaced.get(factors[i]) ?? factors[i]);
      if (value === root) continue;
      replaced.set(root, value);
      root.replaceUsesWith(value);
      sweep(root);
    }
    return replaced.size > 0;
  }

  private countPairs({ root, factors }: Product): void {
    for (let i = 1; i < factors.length; i++) {
      for (let j = 0; j < i; j++) {
        if (!isShared(factors[i]) || !isShared(factors[j])) continue;
        const pair = this.pair(factors[i], factors[j]);
        if (pair.countedIn === root) continue;
        pair.countedIn = root;
        if (++pair.count > 1) this.hasCommonPair = true;
      }
    }
  }

  /**
   * Puts first the two factors that are together in the most products, then those most often found with both.
   * False if no two are in any other product.
   */
  private orderBySharing(factors: Instr[]): boolean {
    let most = 1;
    let first = 0;
    let second = 0;
    for (let i = 1; i < factors.length; i++) {
      for (let j = 0; j < i; j++) {
        const count = this.count(factors[i], factors[j]);
        if (count <= most) continue;
        most = count;
        first = j;
        second = i;
      }
    }
    if (most === 1) return false;
    moveBack(factors, first, 0);
    moveBack(factors, second, 1);
    for (let i = 3; i < factors.length; i++) {
      const sharing = this.countWithFirstTwo(factors, i);
      let place = i;
      while (place > 2 && this.countWithFirstTwo(factors, place - 1) < sharing) place--;
      moveBack(factors, i, place);
    }
    return true;
  }

  private countWithFirstTwo(factors: readonly Instr[], position: number): number {
    return Math.min(this.count(factors[position], factors[0]), this.count(factors[position], factors[1]));
  }

  private multiply(root: Instr, left: Instr, right: Instr): Instr {
    const pair = this.pair(left, right);
    if (!pair.product?.block) pair.product = existingProduct(root, left, right) ?? this.b.fmul(left, right);
    return pair.product;
  }

  private count(left: Instr, right: Instr): number {
    return this.pairs.get(pairKey(left, right))?.count ?? 0;
  }

  private pair(left: Instr, right: Instr): Pair {
    const key = pairKey(left, right);
    let pair = this.pairs.get(key);
    if (!pair) this.pairs.set(key, (pair = { count: 0, countedIn: undefined, product: undefined }));
    return pair;
  }
}

/** One number for each unordered pair. It is a small integer, which a Map is quick with, while the ids are small. */
function pairKey(left: Instr, right: Instr): number {
  const larger = Math.max(left.id, right.id);
  return (larger * (larger + 1)) / 2 + Math.min(left.id, right.id);
}

/** Moves an item to an earlier place, and keeps the order of the rest. */
function moveBack(items: Instr[], from: number, to: number): void {
  const item = items[from];
  for (let i = from; i > to; i--) items[i] = items[i - 1];
  items[to] = item;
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
