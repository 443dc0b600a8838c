/** Removes what nothing reads, and counts each value's reads and writes for the passes that follow. */
import { AluOp } from "@wavesmith/isa/r600";
import { NodeKind, Order, type Node } from "../machine/node.ts";
import type { Program } from "../machine/program.ts";

const LASTING_ORDERS = Order.Writes | Order.Lds | Order.ArrayStore;

export function removeDeadCode({ blocks }: Program): void {
  for (const { nodes, predicate } of blocks) {
    for (const node of nodes) countReads(node, 1);
    if (predicate) countReads(predicate, 1);
  }
  for (let position = blocks.length - 1; position >= 0; position--) {
    const block = blocks[position];
    const kept: Node[] = [];
    for (let i = block.nodes.length - 1; i >= 0; i--) {
      const node = block.nodes[i];
      if (keepResults(node)) kept.push(node);
      else countReads(node, -1);
    }
    block.nodes = kept.reverse();
  }
}

function countReads({ sources }: Node, change: number): void {
  for (let i = 0; i < sources.length; i++) {
    const { value } = sources[i];
    if (value) value.reads += change;
  }
}

/** Drops the unread results of a node, and says whether the node is still needed. */
function keepResults(node: Node): boolean {
  const { results, kind } = node;
  const isLasting = kind === NodeKind.Export || (node.order & LASTING_ORDERS) !== 0;
  let isNeeded = isLasting;
  for (let i = 0; i < results.length; i++) {
    const value = results[i];
    if (value && (isLasting || value.reads > 0)) {
      value.writes++;
      isNeeded = true;
    } else results[i] = undefined;
  }
  if (isNeeded && kind === NodeKind.Wide) narrowInterpolation(node);
  return isNeeded;
}

/** The first component of a pair can be interpolated alone, in two slots. */
function narrowInterpolation(node: Node): void {
  if (node.op === AluOp.INTERP_XY && !node.results[1]) {
    node.op = AluOp.INTERP_X;
    node.slots = 0b0011;
  } else if (node.op === AluOp.INTERP_ZW && !node.results[3]) {
    node.op = AluOp.INTERP_Z;
    node.slots = 0b1100;
  }
}
