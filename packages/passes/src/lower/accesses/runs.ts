/** Cuts a group of accesses into runs, each of which one wider access can stand for. */
import { canReorder, list, Mode, type Instr } from "@wavesmith/ir";
import { valueOf } from "./explicit-access.ts";
import type { Member } from "./groups.ts";

interface Limits {
  readonly bytes: number;
  /** The most unused bytes that a load may span between two members. */
  readonly gap: number;
}

/** These are mostly read by scalar loads, which are wide and cost the same at any width. */
export const CONSTANT_MODES = Mode.ubo | Mode.push_constant;
export const WIDEST_CONSTANT_LOAD = 64;
const CONSTANT_LIMITS: Limits = { bytes: WIDEST_CONSTANT_LOAD, gap: 12 };
const READ_ONLY_LIMITS: Limits = { bytes: 16, gap: 4 };
const PLAIN_LIMITS: Limits = { bytes: 16, gap: 0 };

function limitsOf(access: Instr): Limits {
  if (access.info.space & CONSTANT_MODES) return CONSTANT_LIMITS;
  return canReorder(access) ? READ_ONLY_LIMITS : PLAIN_LIMITS;
}

/** Each run is in order of address. */
export function splitIntoRuns<Item extends Member>(group: readonly Item[]): Item[][] {
  const { bytes, gap } = limitsOf(group[0].instr);
  const size = valueOf(group[0].instr).bits / 8;
  const runs: Item[][] = list();
  let start = -Infinity;
  let end = -Infinity;
  const isInOrder = group.every((member, i) => i === 0 || group[i - 1].start <= member.start);
  for (const member of isInOrder ? group : group.toSorted((left, right) => left.start - right.start)) {
    const fits = Math.max(end, member.end) - start <= bytes && (member.start - start) % size === 0;
    if (fits && member.start <= end + gap) {
      runs[runs.length - 1].push(member);
      end = Math.max(end, member.end);
    } else {
      runs.push(list(member));
      start = member.start;
      end = member.end;
    }
  }
  return runs;
}

export function endOf(run: readonly Member[]): number {
  return run.reduce((furthest, member) => Math.max(furthest, member.end), run[0].start);
}

/** The member that comes first in the program. */
export function firstOf(run: readonly Member[]): Member {
  return run.reduce((first, member) => (member.order < first.order ? member : first));
}
