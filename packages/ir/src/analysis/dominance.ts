import { walk, type Block } from "../block.ts";
import type { Instr } from "../instr.ts";
import type { Shader } from "../shader.ts";

/** Which values are visible where, in constant time. It is stale once instructions are added or moved. */
export class Dominance {
  /** Each instruction's place in program order, by id. */
  private readonly order: Int32Array;
  /** For each block, the place just past its last instruction, nested ones included. */
  private readonly ends = new Map<Block, number>();

  constructor(shader: Shader) {
    this.order = new Int32Array(shader.idBound);
    this.number(shader.body, 0);
  }

  /** Whether `instr` may use `value`. */
  dominates(value: Instr, instr: Instr): boolean {
    return this.isVisibleAt(value, this.order[instr.id]);
  }

  /** Whether `value` is visible at the end of a block, where a phi reads it. */
  dominatesEnd(value: Instr, block: Block): boolean {
    return this.isVisibleAt(value, this.ends.get(block)! - 1);
  }

  /** Whether `first` comes before `second` in the text. */
  precedes(first: Instr, second: Instr): boolean {
    return this.order[first.id] < this.order[second.id];
  }

  private isVisibleAt(value: Instr, place: number): boolean {
    if (!value.block) return value.sources.length === 0 && value.info.kind === "structural";
    return this.order[value.id] < place && place < (this.ends.get(value.block) ?? 0);
  }

  /** Each block's end takes a place of its own. */
  private number(block: Block, place: number): number {
    for (let instr = block.first; instr; instr = instr.next) {
      this.order[instr.id] = place++;
      for (const body of instr.bodies) place = this.number(body, place);
    }
    this.ends.set(block, place + 1);
    return place + 1;
  }
}

export function countInstructions(block: Block): number {
  let count = 0;
  walk(block, () => count++);
  return count;
}
