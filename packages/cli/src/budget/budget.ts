/** Holds shaders to the limits of a budget file. */
import type { SourcePosition } from "@wavesmith/compiler";
import { reportMessage } from "../excerpt.ts";
import { isFailure, type MeasuredRow, type Row } from "../rows.ts";
import { printable } from "../table.ts";
import type { Terminal } from "../terminal.ts";

export interface Limit {
  readonly statistic: string;
  readonly bound: "max" | "min";
  readonly value: number;
  readonly selects: (row: MeasuredRow) => boolean;
  /** The chips that it is confined to, if it is. */
  readonly targets: readonly string[] | undefined;
  readonly position: SourcePosition;
}

export class Budget {
  private readonly limits: readonly Limit[];

  constructor(limits: readonly Limit[]) {
    this.limits = limits;
  }

  /** Reports each limit that is passed. With `isWholeSet`, it also warns of a limit that no shader is held to. */
  check(rows: readonly Row[], terminal: Terminal, isWholeSet: boolean): boolean {
    const measured = rows.filter((row): row is MeasuredRow => !isFailure(row));
    const unused = new Set(this.limits);
    let shadersOver = 0;
    for (const row of measured) {
      const applying = this.limits.filter((limit) => limit.statistic in row && limit.selects(row));
      for (const limit of applying) unused.delete(limit);
      const latest = new Map(applying.map((limit) => [`${limit.bound} ${limit.statistic}`, limit]));
      const passed = [...latest.values()].filter((limit) => isPassed(limit, row));
      for (const limit of passed) reportMessage(describeBreach(limit, row), undefined, terminal);
      if (passed.length > 0) shadersOver++;
    }
    for (const { statistic, targets, position } of isWholeSet ? unused : []) {
      if (targets && !measured.some(({ target }) => targets.includes(target))) continue;
      terminal.report(
        printable(`${placeOf(position)}: warning: this limit on ${statistic} applies to no shader`),
      );
    }
    if (shadersOver > 0) terminal.report(`over budget: ${shadersOver} of ${measured.length} shaders`);
    return shadersOver === 0;
  }
}

function isPassed({ statistic, bound, value }: Limit, row: MeasuredRow): boolean {
  const actual = Number(row[statistic]);
  return bound === "max" ? actual > value : actual < value;
}

function describeBreach({ statistic, bound, value, position }: Limit, row: MeasuredRow): string {
  const relation = bound === "max" ? "over the budget" : "under the minimum";
  const fact = `${statistic} is ${row[statistic]} on ${row.target}, ${relation} of ${value}`;
  const remedy = statistic === "wavesPerSimd" && row.nextWave ? `; ${row.nextWave} would gain a wave` : "";
  return `${row.file}: ${fact} (${placeOf(position)})${remedy}`;
}

function placeOf({ file, line }: SourcePosition): string {
  return `${file}:${line}`;
}
