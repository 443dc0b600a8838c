/** Merges explicit loads, and stores, of neighbouring words into wider ones. */
import { Builder, canReorder, Mode, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { alignmentFrom, buildShifted, valueOf } from "./accesses/explicit-access.ts";
import { findGroups, type Group, type Member } from "./accesses/groups.ts";
import { alignmentWithin, MAX_ALIGNMENT } from "./explicit-io/place.ts";
import { replaceComponents } from "./vectors.ts";

interface Limits {
  readonly bytes: number;
  /** The most unused bytes that a load may span between two members. */
  readonly gap: number;
}

/** These are mostly read by scalar loads, which are wide and cost the same at any width. */
const CONSTANT_MODES = Mode.ubo | Mode.push_constant;
const CONSTANT_LIMITS: Limits = { bytes: 64, gap: 12 };
const READ_ONLY_LIMITS: Limits = { bytes: 16, gap: 4 };
const PLAIN_LIMITS: Limits = { bytes: 16, gap: 0 };

/** In other spaces, an offset counts from an address of which little is known. */
const ZERO_BASED_MODES = Mode.shared | Mode.push_constant | Mode.task_payload;

export function optMergeAccesses(shader: Shader): boolean {
  const groups: Group[] = [];
  findGroups(shader.body, groups);
  const runs = groups.flatMap(splitIntoRuns).filter((run) => run.length > 1);
  const b = new Builder(shader);
  for (const run of runs) {
    if (run[0].instr.info.writes) mergeStores(b, run);
    else mergeLoads(b, run);
  }
  return runs.length > 0;
}

export const OPT_MERGE_ACCESSES = definePass({
  name: "opt-merge-accesses",
  doc: "Merges explicit loads and stores of neighbouring words, where nothing between them forbids it.",
  run: optMergeAccesses,
});

function limitsOf(access: Instr): Limits {
  if (access.info.space & CONSTANT_MODES) return CONSTANT_LIMITS;
  return canReorder(access) ? READ_ONLY_LIMITS : PLAIN_LIMITS;
}

/** Each run is in order of address, and fits one access. */
function splitIntoRuns(group: Group): Member[][] {
  const { bytes, gap } = limitsOf(group[0].instr);
  const size = valueOf(group[0].instr).bits / 8;
  const runs: Member[][] = [];
  let start = -Infinity;
  let end = -Infinity;
  for (const member of group.sort((left, right) => left.start - right.start)) {
    const fits = Math.max(end, member.end) - start <= bytes && (member.start - start) % size === 0;
    if (fits && member.start <= end + gap) {
      runs[runs.length - 1].push(member);
      end = Math.max(end, member.end);
    } else {
      runs.push([member]);
      ({ start, end } = member);
    }
  }
  return runs;
}

function alignmentOfRun(run: readonly Member[]): number {
  const { instr, start, address } = run[0];
  const fromOffset =
    instr.info.space & ZERO_BASED_MODES ? alignmentWithin(MAX_ALIGNMENT, address.lowBits) : 1;
  return run.reduce(
    (best, member) => Math.max(best, alignmentFrom(member.instr, start - member.start)),
    fromOffset,
  );
}

function mergeLoads(b: Builder, run: readonly Member[]): void {
  const { start } = run[0];
  const end = run.reduce((furthest, member) => Math.max(furthest, member.end), start);
  const earliest = run.reduce((best, member) => (member.order < best.order ? member : best));
  const size = earliest.instr.bits / 8;
  b.moveBefore(earliest.instr);
  const merged = buildShifted(
    b,
    earliest.instr,
    start - earliest.start,
    alignmentOfRun(run),
    (end - start) / size,
  );
  for (const member of run) {
    const first = (member.start - start) / size;
    replaceComponents(b.moveBefore(member.instr), member.instr, (position) =>
      b.extract(merged, first + position),
    );
  }
}

function mergeStores(b: Builder, run: readonly Member[]): void {
  const latest = run.reduce((best, member) => (member.order > best.order ? member : best));
  b.moveBefore(latest.instr);
  const data = b.vec(run.flatMap((member) => b.split(valueOf(member.instr))));
  buildShifted(b, latest.instr, run[0].start - latest.start, alignmentOfRun(run), data);
  for (const member of run) member.instr.remove();
}
