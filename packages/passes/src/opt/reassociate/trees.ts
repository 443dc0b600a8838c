/** Trees of one float op whose inner parts have no other use, and so may be regrouped freely. */
import { Op, type Block, type Instr, type Shader } from "@wavesmith/ir";

/** A regrouped tree is built where its root stood, so all its leaves are then live at once. */
export const MOST_LEAVES = 8;

export function isInner(value: Instr, op: Op, block: Block): boolean {
  return value.op === op && value.useCount === 1 && !value.exact && value.block === block;
}

/** In program order. */
export function treeRoots(shader: Shader, block: Block, op: Op): Instr[] {
  const roots: Instr[] = [];
  const inner = shader.newMark();
  for (let instr = block.last; instr; instr = instr.previous) {
    if (instr.op !== op || instr.exact) continue;
    if (instr.mark !== inner) roots.push(instr);
    for (const source of instr.sources) if (isInner(source, op, block)) source.mark = inner;
  }
  return roots.reverse();
}

export function factorsOf(product: Instr): Instr[] {
  const factors = [product.sources[0], product.sources[1]];
  let position = 0;
  while (position < factors.length && factors.length < MOST_LEAVES) {
    const factor = factors[position];
    if (isInner(factor, Op.fmul, product.block!))
      factors.splice(position, 1, factor.sources[0], factor.sources[1]);
    else position++;
  }
  return factors;
}
