/** What a pass did to the program's text. */
import { diffArrays } from "diff";
import type { Place } from "../focus.ts";

export interface DiffLine extends Place {
  /** `changed` is the same instruction with other operands or registers. */
  readonly change: "same" | "added" | "removed" | "changed";
  readonly text: string;
}

interface Line extends Place {
  readonly text: string;
  /** The text without what printing renumbers, and without registers. */
  readonly shape: string;
}

const VALUE = /%\d+/g;
const VALUE_AND_REGISTER = /%\d+(@\w+)?/g;
const POSITION = /^\s*line ("(?:[^"\\]|\\.)*") (\d+)/;
/** Comparing takes time in the square of the edits, so the search gives up at this many. */
const MAX_EDITS = 1500;

/** Source positions leave the text, and go with the lines that they govern. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let place: Place = {};
  for (const line of text.trimEnd().split("\n")) {
    const position = POSITION.exec(line);
    if (position) place = { file: JSON.parse(position[1]), line: Number(position[2]) };
    else lines.push({ ...place, text: line, shape: line.replace(VALUE_AND_REGISTER, "%").trim() });
  }
  return lines;
}

/** Values are numbered afresh in each text, so a line that differs only in those numbers is the same. */
export function diffPrograms(beforeText: string, afterText: string): DiffLine[] {
  const [before, after] = [linesOf(beforeText), linesOf(afterText)];
  const pairs = pairLines(before, after);
  const renamed = new Map<string, string>();
  for (const [old, now] of pairs) {
    const results = resultsOf(after[now]);
    resultsOf(before[old]).forEach((name, index) => renamed.set(name, results[index]));
  }
  const survivors = new Set(renamed.values());

  const diff: DiffLine[] = [];
  const push = (change: DiffLine["change"], { text, file, line }: Line): number =>
    diff.push({ change, text, file, line });
  let [nextOld, nextNow] = [0, 0];
  for (const [old, now] of [...pairs, [before.length, after.length]]) {
    while (nextOld < old) push("removed", before[nextOld++]);
    while (nextNow < now) push("added", after[nextNow++]);
    if (now === after.length) break;
    // A line whose operand was merely rebuilt is the same: the change shows where that value is made.
    const expected = before[nextOld++].text.replace(VALUE, (name) => renamed.get(name) ?? "%new");
    const found = after[now].text.replace(VALUE, (name) => (survivors.has(name) ? name : "%new"));
    push(expected.trim() === found.trim() ? "same" : "changed", after[nextNow++]);
  }
  return diff;
}

function resultsOf({ text }: Line): string[] {
  return text.slice(0, Math.max(text.indexOf(" = "), 0)).match(VALUE) ?? [];
}

/** The indices of the lines that the two have in common, in order. */
function pairLines(before: readonly Line[], after: readonly Line[]): [old: number, now: number][] {
  // The source line keeps look-alikes apart. Lines with no counterpart at all need not be searched for.
  const [oldKeys, newKeys] = [before, after].map((lines) =>
    lines.map(({ shape, line }) => `${line} ${shape}`),
  );
  const candidates = (keys: string[], others: Set<string>): number[] =>
    [...keys.keys()].filter((index) => others.has(keys[index]));
  const olds = candidates(oldKeys, new Set(newKeys));
  const news = candidates(newKeys, new Set(oldKeys));
  const comparator = (old: number, now: number): boolean => oldKeys[old] === newKeys[now];
  const changes = diffArrays(olds, news, { comparator, maxEditLength: MAX_EDITS }) ?? [];

  const pairs: [number, number][] = [];
  let [old, now] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (added) now += count;
    else if (removed) old += count;
    else for (let left = count; left > 0; left--) pairs.push([olds[old++], news[now++]]);
  }
  return pairs;
}
