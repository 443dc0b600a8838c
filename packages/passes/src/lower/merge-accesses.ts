/** Merges explicit loads, and stores, of neighbouring words into wider ones. */
import { Builder, list, Mode, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { alignmentFrom, buildShifted, EXPLICIT_ACCESSES, valueOf } from "./accesses/explicit-access.ts";
import { findGroups, type Group, type Member } from "./accesses/groups.ts";
import { widenLoads } from "./accesses/narrow.ts";
import { endOf, firstOf, splitIntoRuns } from "./accesses/runs.ts";
import { alignmentWithin, MAX_ALIGNMENT } from "./explicit-io/place.ts";
import { redirectComponents } from "./vectors.ts";

/** In other spaces, an offset counts from an address of which little is known. */
const ZERO_BASED_MODES = Mode.shared | Mode.push_constant | Mode.task_payload;

function optMergeAccesses(shader: Shader): boolean {
  if (!shader.mayContainAny(EXPLICIT_ACCESSES)) return false;
  const b = new Builder(shader);
  let groups: Group[] = list();
  findGroups(shader.body, groups);
  let changed = false;
  for (const group of groups) if (group.some(isNarrow) && widenLoads(b, group)) changed = true;
  if (changed) findGroups(shader.body, (groups = list()));

  for (const group of groups) {
    const words = group.some(isNarrow) ? group.filter((member) => !isNarrow(member)) : group;
    if (words.length < 2) continue;
    for (const run of splitIntoRuns(words)) {
      if (run.length === 1) continue;
      if (run[0].instr.info.writes) mergeStores(b, run);
      else mergeLoads(b, run);
      changed = true;
    }
  }
  return changed;
}

export const OPT_MERGE_ACCESSES = definePass({
  name: "opt-merge-accesses",
  doc: "Merges explicit loads and stores of neighbouring words, where nothing between them forbids it.",
  run: optMergeAccesses,
});

function isNarrow({ instr }: Member): boolean {
  return valueOf(instr).bits < 32;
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
  const end = endOf(run);
  const earliest = firstOf(run);
  const size = earliest.instr.bits / 8;
  b.moveBefore(earliest.instr);
  const merged = buildShifted(
    b,
    earliest.instr,
    start - earliest.start,
    alignmentOfRun(run),
    (end - start) / size,
  );
  for (const member of run) redirectComponents(b, member.instr, merged, (member.start - start) / size);
}

function mergeStores(b: Builder, run: readonly Member[]): void {
  const latest = run.reduce((best, member) => (member.order > best.order ? member : best));
  b.moveBefore(latest.instr);
  const data = b.vec(run.flatMap((member) => b.split(valueOf(member.instr))));
  buildShifted(b, latest.instr, run[0].start - latest.start, alignmentOfRun(run), data);
  for (const member of run) member.instr.remove();
}
