/**
 * Finds vectors that are scaled once and used several times, such as a normal, and gives each use its own copy of the
 * scaling where the uses can absorb it for less. A dot product takes one multiply for all components, and a sum none.
 */
import { Op, type Builder, type Instr } from "@wavesmith/ir";
import { isInner } from "./trees.ts";

const FEWEST_COMPONENTS = 3;
const MOST_USES = 4;

/** `products` are the roots of one block, in program order. */
export function spreadScales(b: Builder, products: readonly Instr[]): boolean {
  let changed = false;
  for (let first = 0; first < products.length;) {
    const length = scaledVectorLength(products, first);
    if (length < FEWEST_COMPONENTS) {
      first++;
      continue;
    }
    const vector = products.slice(first, first + length);
    first += length;
    if (costAtUses(vector) >= length) continue;
    for (const component of vector) copyForEachUse(b, component);
    changed = true;
  }
  return changed;
}

/** How many products, from `first` on, stand side by side and have one factor in common. */
function scaledVectorLength(products: readonly Instr[], first: number): number {
  const { sources, next } = products[first];
  if (!isCandidate(products[first]) || !next || !isCandidate(next)) return 0;
  const scale = hasFactor(next, sources[0]) ? sources[0] : sources[1];
  let end = first + 1;
  for (; end < products.length; end++) {
    const product = products[end];
    if (product.previous !== products[end - 1] || !isCandidate(product) || !hasFactor(product, scale)) break;
  }
  return end - first;
}

function hasFactor({ sources }: Instr, factor: Instr): boolean {
  return sources[0] === factor || sources[1] === factor;
}

function isCandidate({ op, exact, useCount }: Instr): boolean {
  return op === Op.fmul && !exact && useCount > 1 && useCount <= MOST_USES;
}

/** The multiplies that the scaling would take if each use did its own. */
function costAtUses(vector: readonly Instr[]): number {
  // For each use in a product: the sum that it is a term of, and its other factor.
  const sums: (Instr | undefined)[] = [];
  const others: Instr[] = [];
  let cost = 0;
  for (const component of vector) {
    const block = component.block!;
    for (const user of component.users()) {
      const { op, sources } = user;
      if ((op !== Op.fmul && op !== Op.fadd) || user.exact || user.block !== block) return Infinity;
      if (sources[0] === sources[1]) return Infinity;
      if (op === Op.fmul) {
        sums.push(sumAround(user));
        others.push(sources[vector.includes(sources[0]) ? 1 : 0]);
      } else if (isInner(sources[0], Op.fmul, block) || isInner(sources[1], Op.fmul, block)) cost++;
    }
  }
  let sharedShares = 0;
  for (let i = 0; i < others.length; i++) {
    if (Math.max(occurrences(sums, sums[i]), occurrences(others, others[i])) >= vector.length) sharedShares++;
    else cost++;
  }
  return cost + Math.ceil(sharedShares / vector.length);
}

function occurrences(list: readonly (Instr | undefined)[], value: Instr | undefined): number {
  let count = 0;
  for (let i = 0; value && i < list.length; i++) if (list[i] === value) count++;
  return count;
}

/** The root of the sum of which a product is a term, if any. */
function sumAround(product: Instr): Instr | undefined {
  let root: Instr | undefined;
  for (let value = product, depth = 0; value.useCount === 1 && depth < MOST_USES; depth++) {
    value = value.onlyUser()!;
    if (value.op !== Op.fadd || value.exact) break;
    root = value;
  }
  return root;
}

function copyForEachUse(b: Builder, product: Instr): void {
  b.moveBefore(product);
  for (const user of product.users().slice(1)) {
    const copy = b.insert(Op.fmul, product.bits, 1, product.sources.slice(), product.attributes);
    user.replaceSource(product, copy);
  }
}
