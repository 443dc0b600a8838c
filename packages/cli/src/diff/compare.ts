/** Compares two sets of statistics, shader by shader. */
import { CompileError } from "@wavesmith/compiler";
import { isFailure, type MeasuredRow, type Row } from "../rows.ts";
import { UsageError } from "../terminal.ts";

export interface Comparison {
  /** The shaders that compiled both times, and how many of those have a statistic that differs. */
  readonly shaders: number;
  readonly changed: number;
  /** Each statistic that differs anywhere, summed over the shaders that changed. */
  readonly totals: readonly Total[];
  /** What `worst` and `best` are ranked by, in proportion. */
  readonly rankedBy?: string;
  readonly worst: readonly Change[];
  readonly best: readonly Change[];
  readonly newlyFailing: readonly string[];
  readonly newlyCompiling: readonly string[];
  readonly onlyBefore: readonly string[];
  readonly onlyAfter: readonly string[];
}

export interface Total {
  readonly statistic: string;
  readonly before: number;
  readonly after: number;
  /** `after - before`, split into the part from shaders that got better and the part from those that got worse. */
  readonly gains: number;
  readonly losses: number;
  readonly better: number;
  readonly worse: number;
}

export interface Change {
  readonly shader: string;
  readonly before: number;
  readonly after: number;
}

export interface Ranking {
  readonly by?: string;
  readonly top: number;
}

interface Pair {
  readonly shader: string;
  readonly before: MeasuredRow;
  readonly after: MeasuredRow;
}

/** For every other statistic, less is better. */
const MORE_IS_BETTER = new Set(["wavesPerSimd"]);
/** A choice, rather than a result. */
const NOT_COMPARED = new Set(["waveSize"]);

export function isImprovement(statistic: string, difference: number): boolean {
  return MORE_IS_BETTER.has(statistic) ? difference > 0 : difference < 0;
}

export function compareRows(
  beforeRows: readonly Row[],
  afterRows: readonly Row[],
  { by, top }: Ranking,
): Comparison {
  const [before, after] = nameRows(beforeRows, afterRows);
  const pairs: Pair[] = [];
  const newlyFailing: string[] = [];
  const newlyCompiling: string[] = [];
  for (const [shader, then] of before) {
    const now = after.get(shader);
    if (!now) continue;
    if (!isFailure(then) && !isFailure(now)) pairs.push({ shader, before: then, after: now });
    else if (!isFailure(then)) newlyFailing.push(shader);
    else if (!isFailure(now)) newlyCompiling.push(shader);
  }
  const statistics = statisticsOf(pairs);
  if (by !== undefined && pairs.length > 0 && !statistics.includes(by)) {
    throw new UsageError(`there is no statistic "${by}"; there are ${statistics.join(", ")}`);
  }
  const changed = pairs.filter((pair) =>
    statistics.some((statistic) => differenceOf(changeIn(pair, statistic)) !== 0),
  );
  const totals = statistics
    .map((statistic) => totalOf(changed, statistic))
    .filter(({ better, worse }) => better + worse > 0);
  const rankedBy = by ?? totals.at(0)?.statistic;
  return {
    shaders: pairs.length,
    changed: changed.length,
    totals,
    rankedBy,
    worst: rankedBy ? rank(changed, rankedBy, false).slice(0, top) : [],
    best: rankedBy ? rank(changed, rankedBy, true).slice(0, top) : [],
    newlyFailing,
    newlyCompiling,
    onlyBefore: [...before.keys()].filter((shader) => !after.has(shader)),
    onlyAfter: [...after.keys()].filter((shader) => !before.has(shader)),
  };
}

/**
 * A shader is known by its file, and by its target too if either side has several; so two targets can be compared.
 * If no file is on both sides, the two were measured in different folders, which are then left out.
 */
function nameRows(before: readonly Row[], after: readonly Row[]): Map<string, Row>[] {
  const sides = [before, after];
  const targets = sides.map((rows) => [...new Set(rows.flatMap(({ target }) => target ?? []))]);
  const hasSeveral = targets.some(({ length }) => length > 1);
  let files = sides.map((rows) => rows.map(({ file }) => file.replaceAll("\\", "/").replace(/^\.\//, "")));
  if (!overlap(files)) files = files.map(withoutCommonFolder);
  if (!overlap(files) && before.length > 0 && after.length > 0) {
    const [[one], [other]] = files;
    if (files.some((names) => new Set(names).size > 1)) {
      throw new CompileError("invalid", "the two files have no shader in common");
    }
    files = files.map((names) => names.map(() => `${one} -> ${other}`));
  }
  return sides.map((rows, side) => {
    const named = rows.flatMap((row, index): [string, Row][] => {
      const file = files[side][index];
      if (!hasSeveral) return [[file, row]];
      // A file that could not even be read has one row, which stands for every target.
      return (row.target ? [row.target] : targets[side]).map((target) => [`${file} (${target})`, row]);
    });
    return new Map(named);
  });
}

function overlap([before, after]: readonly string[][]): boolean {
  const known = new Set(before);
  return after.some((file) => known.has(file));
}

function withoutCommonFolder(files: readonly string[]): string[] {
  let folder = files.at(0)?.replace(/[^/]*$/, "") ?? "";
  while (!files.every((file) => file.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return files.map((file) => file.slice(folder.length));
}

/** A statistic that only one side has, such as one that a later release added, is left out. */
function statisticsOf(pairs: readonly Pair[]): string[] {
  const names = new Set<string>();
  for (const { shader, before, after } of pairs) {
    for (const name of Object.keys(after)) {
      const numbers = [before[name], after[name]].filter((value) => typeof value === "number").length;
      if (numbers === 2 && !NOT_COMPARED.has(name)) names.add(name);
      if (numbers === 1 && Object.hasOwn(before, name)) {
        throw new CompileError("invalid", `${name} of ${shader} is a number in only one of the files`);
      }
    }
  }
  return [...names];
}

function changeIn({ shader, before, after }: Pair, statistic: string): Change {
  const [then, now] = [before[statistic], after[statistic]];
  return typeof then === "number" && typeof now === "number"
    ? { shader, before: then, after: now }
    : { shader, before: 0, after: 0 };
}

function differenceOf({ before, after }: Change): number {
  return after - before;
}

function totalOf(pairs: readonly Pair[], statistic: string): Total {
  const changes = pairs.map((pair) => changeIn(pair, statistic));
  const differences = changes.map(differenceOf).filter((difference) => difference !== 0);
  const gains = differences.filter((difference) => isImprovement(statistic, difference));
  const losses = differences.filter((difference) => !isImprovement(statistic, difference));
  return {
    statistic,
    before: sum(changes.map(({ before }) => before)),
    after: sum(changes.map(({ after }) => after)),
    gains: sum(gains),
    losses: sum(losses),
    better: gains.length,
    worse: losses.length,
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The largest change in proportion comes first. Changes from zero tie, and are ranked by their size. */
function rank(pairs: readonly Pair[], statistic: string, wantsBetter: boolean): Change[] {
  const size = (change: Change): number => Math.abs(differenceOf(change));
  return pairs
    .map((pair) => changeIn(pair, statistic))
    .filter((change) => size(change) > 0 && isImprovement(statistic, differenceOf(change)) === wantsBetter)
    .sort((left, right) => size(right) / right.before - size(left) / left.before || size(right) - size(left));
}
