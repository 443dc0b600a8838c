import type { Op } from "./generated/enums.ts";
import { OP_INFO } from "./generated/op-table.ts";
import type { OpInfo } from "./op-info.ts";

const NO_WORDS = Array.from({ length: (OP_INFO.length >> 5) + 1 }, () => 0);

/** A set of ops, with a bit for each. */
export class OpSet {
  private readonly words = NO_WORDS.slice();

  static of(...ops: Op[]): OpSet {
    const set = new OpSet();
    for (const op of ops) set.add(op);
    return set;
  }

  /** The ops whose rows in the table pass a test. */
  static where(isWanted: (info: OpInfo, op: Op) => boolean): OpSet {
    const set = new OpSet();
    OP_INFO.forEach((info, op) => {
      if (isWanted(info, op)) set.add(op);
    });
    return set;
  }

  add(op: Op): void {
    this.words[op >> 5] |= 1 << op;
  }

  delete(op: Op): void {
    this.words[op >> 5] &= ~(1 << op);
  }

  has(op: Op): boolean {
    return (this.words[op >> 5] & (1 << op)) !== 0;
  }

  overlaps(other: OpSet): boolean {
    const { words } = this;
    for (let i = 0; i < words.length; i++) if (words[i] & other.words[i]) return true;
    return false;
  }
}
