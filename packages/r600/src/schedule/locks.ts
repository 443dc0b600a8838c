/** The lines of the constant cache that an ALU clause locks. */
import { ConstantLock, CONSTANTS_PER_LINE, IndexMode, LockMode } from "@wavesmith/isa/r600";
import type { Node } from "../machine/node.ts";
import { OperandKind, VECTORS_PER_BANK, type Operand } from "../machine/operand.ts";

/** The locks, widened or added to so that they hold the node's constants; undefined if that takes too many. */
export function withLocksFor(
  locks: readonly ConstantLock[],
  node: Node,
  most: number,
): readonly ConstantLock[] | undefined {
  for (let i = 0; i < node.operandCount; i++) {
    const constant = node.sources[i];
    if (constant.kind !== OperandKind.Constant || findLock(locks, node, constant) >= 0) continue;
    const wanted = new ConstantLock(bankOf(constant), lineOf(constant), LockMode.OneLine, indexModeOf(node));
    const neighbour = locks.findIndex(
      ({ bank, line, mode, indexMode }) =>
        bank === wanted.bank &&
        indexMode === wanted.indexMode &&
        mode === LockMode.OneLine &&
        Math.abs(line - wanted.line) === 1,
    );
    if (neighbour >= 0) {
      wanted.line = Math.min(wanted.line, locks[neighbour].line);
      wanted.mode = LockMode.TwoLines;
      locks = locks.with(neighbour, wanted);
    } else if (locks.length < most) locks = [...locks, wanted];
    else return undefined;
  }
  return locks;
}

/** Which lock holds a constant, or -1. */
export function findLock(locks: readonly ConstantLock[], node: Node, constant: Operand): number {
  for (let i = 0; i < locks.length; i++) {
    const { bank, line, mode, indexMode } = locks[i];
    const distance = lineOf(constant) - line;
    const isWithin = distance === 0 || (distance === 1 && mode === LockMode.TwoLines);
    if (isWithin && bank === bankOf(constant) && indexMode === indexModeOf(node)) return i;
  }
  return -1;
}

/** Whether an ALU node reads a bank that an index register chooses. */
export function hasIndexedBank(node: Node): boolean {
  return node.indexCount > 0 && !node.isRelative;
}

function indexModeOf(node: Node): IndexMode {
  return hasIndexedBank(node) ? IndexMode.Index0 : IndexMode.None;
}

function bankOf({ word }: Operand): number {
  return Math.floor(word / VECTORS_PER_BANK);
}

function lineOf({ word }: Operand): number {
  return Math.floor((word % VECTORS_PER_BANK) / CONSTANTS_PER_LINE);
}
