import type { Block } from "../block.ts";
import type { Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import type { Variable } from "../shader.ts";

/**
 * Finds an earlier instruction that computes the same value. It checks nesting but not order, so it is right
 * only for a caller that moves forwards through the program.
 */
export class ValueTable {
  private slots: (Instr | undefined)[];
  private count = 0;

  /** `expected` is about how many values will be added. */
  constructor(expected: number) {
    this.slots = emptySlots(Math.max(256, 2 ** (32 - Math.clz32(expected))));
  }

  /** An instruction with this op and these inputs that is visible in `block`. */
  find(
    block: Block,
    op: Op,
    bits: number,
    components: number,
    sources: readonly Instr[],
    attributes: readonly number[],
    variable: Variable | undefined,
  ): Instr | undefined {
    const mask = this.slots.length - 1;
    for (let slot = hash(op, sources, attributes, variable) & mask; ; slot = (slot + 1) & mask) {
      const entry = this.slots[slot];
      if (!entry) return undefined;
      if (entry.op !== op || entry.bits !== bits || entry.components !== components) continue;
      if (entry.variable !== variable || !sameItems(entry.sources, sources)) continue;
      if (sameItems(entry.attributes, attributes) && entry.block?.encloses(block)) return entry;
    }
  }

  /** An earlier instruction that is equal to this one and visible to it; or else this one, now remembered. */
  intern(instr: Instr): Instr {
    const block = instr.block!;
    if (2 * this.count >= this.slots.length) this.rebuild(block);
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hashOfValue(instr) & mask;
    for (let entry = slots[slot]; entry; entry = slots[slot]) {
      if (entry.op === instr.op && isSameValue(entry, instr)) {
        // An entry that is out of sight stays so. Taking its slot keeps copies in sibling blocks from piling up.
        return entry.block?.encloses(block) ? entry : (slots[slot] = instr);
      }
      slot = (slot + 1) & mask;
    }
    this.count++;
    return (slots[slot] = instr);
  }

  private rebuild(current: Block): void {
    const old = this.slots;
    const slots = emptySlots(4 * old.length);
    const mask = slots.length - 1;
    this.count = 0;
    for (let i = 0; i < old.length; i++) {
      const entry = old[i];
      if (!entry?.block?.encloses(current)) continue;
      let slot = hashOfValue(entry) & mask;
      while (slots[slot]) slot = (slot + 1) & mask;
      slots[slot] = entry;
      this.count++;
    }
    this.slots = slots;
  }
}

function emptySlots(size: number): (Instr | undefined)[] {
  return new Array<Instr | undefined>(size).fill(undefined);
}

/** Equal for instructions that `isSameValue` accepts. */
export function hashOfValue(instr: Instr): number {
  return hash(instr.op, instr.sources, instr.attributes, instr.variable);
}

/** Whether two instructions apply one op to the same inputs. */
export function isSameValue(left: Instr, right: Instr): boolean {
  if (left.op !== right.op || left.bits !== right.bits || left.components !== right.components) return false;
  if (left.variable !== right.variable || left.type !== right.type) return false;
  return sameItems(left.sources, right.sources) && sameItems(left.attributes, right.attributes);
}

function hash(
  op: Op,
  sources: readonly Instr[],
  attributes: readonly number[],
  variable: Variable | undefined,
): number {
  let mixed = variable ? op + (variable.id << 10) : op;
  for (let i = 0; i < sources.length; i++) mixed = Math.imul(mixed, 0x01000193) ^ sources[i].id;
  for (let i = 0; i < attributes.length; i++) mixed = Math.imul(mixed, 0x01000193) ^ attributes[i];
  mixed = Math.imul(mixed, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function sameItems<Item>(left: readonly Item[], right: readonly Item[]): boolean {
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
  return true;
}
