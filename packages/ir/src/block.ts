import { Op } from "./generated/enums.ts";
import { phisFrom, type Instr } from "./instr.ts";
import { list } from "./list.ts";
import type { OpSet } from "./op-set.ts";

/**
 * A list of instructions: the shader's body, an arm of an if, or the body of a loop. Ifs and loops are
 * instructions in it. A value is visible from its definition to the end of its block, nested blocks included,
 * and leaves the block only through a phi. So the form is always loop-closed, and dominance is nesting.
 */
export class Block {
  /** The if or loop that holds the block. */
  readonly owner: Instr | undefined;
  first: Instr | undefined;
  last: Instr | undefined;
  /** In a loop's body: the loop's breaks, in the order of the sources of the phis after it. */
  readonly breaks: Instr[];

  constructor(owner: Instr | undefined) {
    this.owner = owner;
    this.first = undefined;
    this.last = undefined;
    this.breaks = list();
  }

  get parent(): Block | undefined {
    return this.owner?.block;
  }

  get endsInBreak(): boolean {
    return this.last?.op === Op.break;
  }

  /** The phis that open a loop's body. */
  headerPhis(): Instr[] {
    return phisFrom(this.first);
  }

  /** Whether `block` is this one or lies inside it. */
  encloses(block: Block | undefined): boolean {
    while (block && block !== this) block = block.parent;
    return block === this;
  }

  innermostLoop(): Instr | undefined {
    let owner = this.owner;
    while (owner && owner.op !== Op.loop) owner = owner.block!.owner;
    return owner;
  }

  /** Puts a detached instruction before another, or at the end. Passes use a Builder or `Instr.moveTo`. */
  link(instr: Instr, before: Instr | undefined): void {
    const previous = before ? before.previous : this.last;
    instr.block = this;
    instr.previous = previous;
    instr.next = before;
    if (previous) previous.next = instr;
    else this.first = instr;
    if (before) before.previous = instr;
    else this.last = instr;
  }

  /** The instruction keeps its `previous` and `next`, so that a walk can carry on from it. */
  unlink(instr: Instr): void {
    if (instr.previous) instr.previous.next = instr.next;
    else this.first = instr.next;
    if (instr.next) instr.next.previous = instr.previous;
    else this.last = instr.previous;
    instr.block = undefined;
  }

  removeBreak(jump: Instr): void {
    // Walks remove breaks from one end or the other.
    const position = this.breaks[0] === jump ? 0 : this.breaks.lastIndexOf(jump);
    this.breaks.splice(position, 1);
    for (const phi of this.owner!.exitPhis()) phi.removeSource(position);
  }
}

/**
 * Visits every instruction in program order, an if or loop before its bodies. The visitor may remove, replace
 * or move the instruction that it is given, and remove later ones. What it inserts next to it is not visited.
 */
export function walk(block: Block, visit: (instr: Instr) => void): void {
  let instr = block.first;
  while (instr) {
    let next = instr.next;
    visit(instr);
    if (instr.block) {
      for (let i = 0; i < instr.bodies.length; i++) walk(instr.bodies[i], visit);
    }
    while (next && !next.block) next = next.next;
    instr = next;
  }
}

/** As `walk`, but it visits only these ops, and passes the rest more quickly. */
export function walkOps(block: Block, ops: OpSet, visit: (instr: Instr) => void): void {
  let instr = block.first;
  while (instr) {
    let next = instr.next;
    if (ops.has(instr.op)) visit(instr);
    const { bodies } = instr;
    for (let i = 0; i < bodies.length && instr.block; i++) walkOps(bodies[i], ops, visit);
    while (next && !next.block) next = next.next;
    instr = next;
  }
}
