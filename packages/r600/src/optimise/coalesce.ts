/** Removes a copy to what was a phi by having its source computed there, if both are in one block. */
import { NodeKind, Order } from "../machine/node.ts";
import { UNASSIGNED, type Value } from "../machine/operand.ts";
import type { Block, Program } from "../machine/program.ts";

export function coalesceCopies({ blocks, valueCount }: Program): void {
  if (blocks.length === 1) return;
  const readsInBlock = new Int32Array(valueCount);
  /** By value: the index of the last node that named it. Indices rise through the whole program. */
  const lastNamed = new Int32Array(valueCount);
  let index = 0;
  for (const block of blocks) {
    if (!block.nodes.some((node) => node.isCopy)) continue;
    const first = ++index;
    forEachRead(block, (value) => readsInBlock[value.id]++);
    block.nodes = block.nodes.filter((node) => {
      node.index = index++;
      const source = node.isCopy && node.sources[0].isPlainRegister ? node.sources[0].value! : undefined;
      const target = node.results[0]!;
      const isLocal =
        source?.writer && source.writer.index >= first && readsInBlock[source.id] === source.reads;
      if (isLocal && canRetarget(source) && lastNamed[target.id] <= source.writer!.index) {
        retarget(source, target);
        return false;
      }
      for (const { value } of node.sources) if (value) lastNamed[value.id] = node.index;
      return true;
    });
    forEachRead(block, (value) => (readsInBlock[value.id] = 0));
    for (const node of block.nodesAndPredicate) {
      for (const operand of node.sources) operand.value = operand.value?.replacement ?? operand.value;
    }
  }
}

function canRetarget({ writes, writer, channel, replacement }: Value): boolean {
  const isFree = writes === 1 && channel === UNASSIGNED && !replacement;
  return isFree && writer!.kind === NodeKind.Alu && writer!.order === Order.None;
}

function retarget(source: Value, target: Value): void {
  source.writer!.results[0] = target;
  source.replacement = target;
  target.reads += source.reads - 1;
}

function forEachRead(block: Block, visit: (value: Value) => unknown): void {
  for (const node of block.nodesAndPredicate) {
    for (const { value } of node.sources) if (value) visit(value);
  }
}
