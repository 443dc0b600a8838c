import type { Block } from "../block.ts";
import type { Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import type { Variable } from "../shader.ts";

const NO_SLOTS = new Array<Instr | undefined>(0);

/**
 * Finds an earlier instruction that computes the same value. It checks nesting but not order, so it is right
 * only for a caller that moves forwards through the program.
 */
export class ValueTable {
  private slots = NO_SLOTS;
  private count = 0;
  private readonly firstSize: number;
  /** Where the value that `find` last missed belongs. */
  private vacancy = 0;

  /** `expected` is about how many values will be added. */
  constructor(expected: number) {
    this.firstSize = Math.max(32, 1 << (32 - Math.clz32(expected)));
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
    if (2 * this.count >= this.slots.length) this.rebuild(block);
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash(op, sources, attributes, variable) & mask;
    for (let entry = slots[slot]; entry; entry = slots[(slot = (slot + 1) & mask)]) {
      if (entry.op !== op || entry.bits !== bits || entry.components !== components) continue;
      if (entry.variable !== variable || !sameSources(entry.sources, sources)) continue;
      if (!sameAttributes(entry.attributes, attributes)) continue;
      if (entry.block?.encloses(block)) return entry;
      // An entry that is out of sight stays so. Taking its slot keeps copies in sibling blocks from piling up.
      break;
    }
    this.vacancy = slot;
    return undefined;
  }

  /** Remembers the instruction that `find` has just failed to find. */
  add(instr: Instr): void {
    if (!this.slots[this.vacancy]) this.count++;
    this.slots[this.vacancy] = instr;
  }

  /** An earlier instruction that is equal to this one and visible to it; or else this one, now remembered. */
  intern(instr: Instr): Instr {
    const { block, op, bits, components, sources, attributes, variable } = instr;
    const earlier = this.find(block!, op, bits, components, sources, attributes, variable);
    if (!earlier) this.add(instr);
    return earlier ?? instr;
  }

  private rebuild(current: Block): void {
    const old = this.slots;
    const slots = new Array<Instr | undefined>(4 * old.length || this.firstSize);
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

/** Equal for instructions that `isSameValue` accepts. */
export function hashOfValue(instr: Instr): number {
  return hash(instr.op, instr.sources, instr.attributes, instr.variable);
}

/** Whether two instructions apply one op to the same inputs. */
export function isSameValue(left: Instr, right: Instr): boolean {
  if (left.op !== right.op || left.bits !== right.bits || left.components !== right.components) return false;
  if (left.variable !== right.variable || left.type !== right.type) return false;
  return sameSources(left.sources, right.sources) && sameAttributes(left.attributes, right.attributes);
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

// One function for both would see every kind of array, which V8 makes much slower.

function sameSources(left: readonly Instr[], right: readonly Instr[]): boolean {
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
  return true;
}

function sameAttributes(left: readonly number[], right: readonly number[]): boolean {
  let position = 0;
  while (position < left.length && left[position] === right[position]) position++;
  return position === right.length;
}
