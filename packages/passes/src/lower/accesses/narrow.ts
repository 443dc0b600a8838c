/** Turns neighbouring loads of bytes and halves into loads of the words that hold them, which can then merge. */
import { Attribute, canReorder, Mode, type Builder, type Instr } from "@wavesmith/ir";
import { replaceComponents } from "../vectors.ts";
import { buildShifted } from "./explicit-access.ts";
import type { Group, Member } from "./groups.ts";
import { endOf } from "./runs.ts";

/** Offsets into these count from a whole word. */
const WORD_BASED_MODES = Mode.ubo | Mode.ssbo | Mode.push_constant;
/** Further from any other load than this, a word would not merge with it. */
const NEAR_BYTES = 4;
const MOST_COMPARED = 64;

export function widenLoads(b: Builder, group: Group): boolean {
  const { instr, address } = group[0];
  // Where memory is written, the other bytes of a word may be another invocation's to change.
  if (!canReorder(instr) || !(instr.info.space & WORD_BASED_MODES) || !address.movesByWords) return false;
  if (group.length > MOST_COMPARED) return false;
  // A buffer may end in the middle of a word, which would then read as zero.
  const limit = endOf(group) & ~3;
  const hasNeighbour = (load: Member): boolean =>
    group.some(
      (other) => other !== load && other.start < load.end + NEAR_BYTES && load.start < other.end + NEAR_BYTES,
    );
  const narrow = group.filter(
    (load) => load.instr.bits < 32 && load.start >= 0 && load.end <= limit && hasNeighbour(load),
  );
  for (const load of narrow) widen(b.moveBefore(load.instr), load);
  return narrow.length > 0;
}

function widen(b: Builder, { instr, start, end }: Member): void {
  const skipped = start & 3;
  const count = Math.ceil((skipped + end - start) / 4);
  const align = skipped === 0 ? Math.max(instr.get(Attribute.align), 4) : 4;
  const words = buildShifted(b, instr, -skipped, align, count, 32);
  replaceComponents(b, instr, (component): Instr => {
    const bit = 8 * skipped + component * instr.bits;
    return b.convert(b.ushr(b.extract(words, bit >> 5), b.int(bit & 31)), "uint", "uint", instr.bits);
  });
}
