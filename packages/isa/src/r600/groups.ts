/** How the hardware reads a run of ALU instructions as a group. */
import { ALU_OPS, type AluOp } from "../generated/r600-opcodes.ts";
import { Select, Slot, Slots } from "../generated/r600-vocabulary.ts";
import type { Chip } from "./chip.ts";
import type { AluGroup, AluInstruction, AluSource } from "./program.ts";

export const SLOT_NAMES = "xyzwt";

/** The slot that an instruction lands in. No field says; it follows from the opcode and from what is taken. */
export function slotOf(chip: Chip, op: AluOp, channel: number, isChannelTaken: boolean): Slot {
  const slots = ALU_OPS[op].slots[chip.class];
  const spills = isChannelTaken && slots === Slots.Any && chip.features.transSlot;
  return slots === Slots.Trans || spills ? Slot.Trans : channel;
}

/** The sources that the opcode reads. */
export function usedSources({ op, sources }: AluInstruction): readonly AluSource[] {
  const count = ALU_OPS[op].sources.length;
  return sources.length > count ? sources.slice(0, count) : sources;
}

/** How many literals follow the group, before padding: as far as the last one that is read. */
export function literalCount(group: AluGroup): number {
  let count = 0;
  for (const instruction of group.slots) {
    if (!instruction) continue;
    for (const { select, channel } of usedSources(instruction)) {
      if (select === Select.Literal) count = Math.max(count, channel + 1);
    }
  }
  return count;
}

/** The 64-bit words that a group takes of its clause. */
export function groupSize(group: AluGroup): number {
  let size = (group.literals.length + 1) >> 1;
  for (const instruction of group.slots) if (instruction) size++;
  return size;
}
