/** Gives spill slots their places, sharing a place between slots that are not needed at the same time. */
import { Pseudo, type Inst } from "../machine/inst.ts";
import type { MachineBlock, Program } from "../machine/program.ts";
import type { Kind } from "../machine/value.ts";

/** A slot is needed over a range of blocks in layout order, and of instructions within the first and last. */
interface Slot {
  readonly size: number;
  readonly start: number;
  readonly firstBlock: number;
  end: number;
  readonly accesses: Inst[];
}

/** Renumbers the slots of one bank as dword offsets from `base`, and returns the offset past the last. */
export function assignSlots(program: Program, bank: Kind, base: number): number {
  const slots = findSlots(program, bank);
  const byEnd = slots.toSorted((left, right) => left.end - right.end);
  const freeBySize: number[][] = [];
  let top = base;
  let ended = 0;
  for (const slot of slots) {
    for (; byEnd[ended].end < slot.start; ended++) {
      const { size, accesses } = byEnd[ended];
      (freeBySize[size] ??= []).push(accesses[0].slot);
    }
    const offset = freeBySize[slot.size]?.pop() ?? top;
    top = Math.max(top, offset + slot.size);
    for (const inst of slot.accesses) inst.slot = offset;
  }
  return top;
}

/** In order of their starts. */
function findSlots({ blocks }: Program, bank: Kind): Slot[] {
  const blockEnds: number[] = [];
  for (const { body } of blocks) blockEnds.push((blockEnds.at(-1) ?? 0) + body.length);

  const slots = new Map<number, Slot>();
  const openLoops: MachineBlock[] = [];
  let place = 0;
  for (const block of blocks) {
    while (openLoops.length > 0 && openLoops.at(-1)!.loopEnd < block.index) openLoops.pop();
    if (block.loopEnd >= 0) openLoops.push(block);
    for (const inst of block.body) {
      place++;
      if (inst.pseudo !== Pseudo.Spill && inst.pseudo !== Pseudo.Reload) continue;
      const { kind, size } = inst.operands[0] ?? inst.result;
      if (kind !== bank) continue;
      const slot = slots.get(inst.slot) ?? {
        size,
        start: place,
        firstBlock: block.index,
        end: place,
        accesses: [],
      };
      slots.set(inst.slot, slot);
      slot.accesses.push(inst);
      // What was stored before a loop and is used inside it must last through every iteration.
      const loop = openLoops.find((header) => header.index > slot.firstBlock);
      slot.end = Math.max(slot.end, loop ? blockEnds[loop.loopEnd] : place);
    }
  }
  return [...slots.values()];
}
