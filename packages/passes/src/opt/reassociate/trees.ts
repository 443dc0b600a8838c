/** Trees of one float op whose inner parts have no other use, and so may be regrouped freely. */
import { list, Op, type Block, type Instr } from "@wavesmith/ir";

/** A regrouped tree is built where its root stood, so all its leaves are then live at once. */
export const MOST_LEAVES = 8;

export function isInner(value: Instr, op: Op, block: Block): boolean {
  return value.op === op && value.useCount === 1 && !value.exact && value.block === block;
}

/** The roots of a block's trees, in program order. */
export class Trees {
  readonly products = list<Instr>();
  readonly sums = list<Instr>();
  /** The blocks directly inside it. */
  readonly blocks = list<Block>();

  constructor(block: Block) {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.fmul && isRoot(instr)) this.products.push(instr);
      else if (instr.op === Op.fadd && isRoot(instr)) this.sums.push(instr);
      else if (instr.bodies.length > 0) this.blocks.push(...instr.bodies);
    }
  }
}

function isRoot(value: Instr): boolean {
  if (value.exact) return false;
  const user = value.onlyUser();
  return !user || user.op !== value.op || user.exact || user.block !== value.block;
}

export function factorsOf(product: Instr): Instr[] {
  const block = product.block!;
  const left = product.sources[0];
  const right = product.sources[1];
  if (!isInner(left, Op.fmul, block) && !isInner(right, Op.fmul, block)) return [left, right];
  const factors: Instr[] = [];
  addFactors(factors, product, MOST_LEAVES - 2);
  return factors;
}

/** `splits` is how many inner products may yet be taken apart. Gives how many then may. */
function addFactors(factors: Instr[], product: Instr, splits: number): number {
  for (let i = 0; i < 2; i++) {
    const factor = product.sources[i];
    if (splits > 0 && isInner(factor, Op.fmul, product.block!))
      splits = addFactors(factors, factor, splits - 1);
    else factors.push(factor);
  }
  return splits;
}
