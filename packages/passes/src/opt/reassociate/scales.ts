/**
 * Finds vectors that are scaled once and used several times, such as a normal, and gives each use its own copy of the
 * scaling where the uses can absorb it for less. A dot product takes one multiply for all components, and a sum none.
 */
import { Op, type Block, type Builder, type Instr } from "@wavesmith/ir";
import { isInner } from "./trees.ts";

const FEWEST_COMPONENTS = 3;
const MOST_USES = 4;

export function spreadScales(b: Builder, block: Block): boolean {
  let changed = false;
  for (let instr = block.first; instr; instr = instr.next) {
    const vector = scaledVectorAt(instr);
    if (!vector) continue;
    instr = vector[vector.length - 1];
    if (costAtUses(vector) >= vector.length) continue;
    for (const component of vector) copyForEachUse(b, component);
    changed = true;
  }
  return changed;
}

/** Products that stand side by side and have one factor in common. */
function scaledVectorAt(first: Instr): Instr[] | undefined {
  const second = first.next;
  if (!isCandidate(first) || !second || !isCandidate(second)) return undefined;
  const scale = first.sources.find((factor) => second.sources.includes(factor));
  const vector = [first];
  for (let next = first.next; next && isCandidate(next) && next.sources.includes(scale!); next = next.next) {
    vector.push(next);
  }
  return vector.length >= FEWEST_COMPONENTS ? vector : undefined;
}

function isCandidate({ op, exact, useCount }: Instr): boolean {
  return op === Op.fmul && !exact && useCount > 1 && useCount <= MOST_USES;
}

/** The multiplies that the scaling would take if each use did its own. */
function costAtUses(vector: readonly Instr[]): number {
  const products: Instr[] = [];
  let cost = 0;
  for (const component of vector) {
    for (const user of component.users()) {
      if (user.exact || user.block !== component.block || user.sources[0] === user.sources[1])
        return Infinity;
      if (user.op === Op.fmul) products.push(user);
      else if (user.op !== Op.fadd) return Infinity;
      else if (user.sources.some((source) => isInner(source, Op.fmul, user.block!))) cost++;
    }
  }
  const sums = products.map(sumAround);
  const others = products.map(({ sources }) => sources[vector.includes(sources[0]) ? 1 : 0]);
  const spansVector = (list: readonly (Instr | undefined)[], i: number): boolean =>
    list.filter((item) => item && item === list[i]).length >= vector.length;
  let sharedShares = 0;
  products.forEach((_, i) => {
    if (spansVector(sums, i) || spansVector(others, i)) sharedShares++;
    else cost++;
  });
  return cost + Math.ceil(sharedShares / vector.length);
}

/** The root of the sum of which a product is a term, if any. */
function sumAround(product: Instr): Instr | undefined {
  let root: Instr | undefined;
  for (let value = product, depth = 0; value.useCount === 1 && depth < MOST_USES; depth++) {
    value = value.users()[0];
    if (value.op !== Op.fadd || value.exact) break;
    root = value;
  }
  return root;
}

function copyForEachUse(b: Builder, product: Instr): void {
  b.moveBefore(product);
  for (const user of product.users().slice(1)) {
    const copy = b.insert(Op.fmul, product.bits, 1, product.sources.slice(), product.attributes);
    user.setSource(user.sources.indexOf(product), copy);
  }
}
