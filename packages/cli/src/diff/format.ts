/** A comparison as text for a commit message, or as Markdown for a pull request. */
import type { Paint } from "../colour.ts";
import { formatTable, printable, type Cell } from "../table.ts";
import { isImprovement, type Change, type Comparison, type Total } from "./compare.ts";

export function formatText(comparison: Comparison, paint: Paint): string {
  const { totals, rankedBy } = comparison;
  const sections = [`${headline(comparison)}\n`];
  if (totals.length > 0) {
    sections.push(
      `Totals over the shaders that changed:\n${totals.map((total) => totalLine(total, paint)).join("")}`,
    );
  }
  for (const [title, changes] of rankings(comparison)) {
    const rows = changes.map((change) => [change.shader, ...changeCells(change)]);
    sections.push(formatTable([`${title} by ${rankedBy}`, "before", "after", "change"], rows));
  }
  for (const [title, shaders] of lists(comparison)) {
    sections.push(`${title}:\n${shaders.map((shader) => `  ${printable(shader)}\n`).join("")}`);
  }
  return sections.join("\n");
}

function totalLine({ statistic, before, after, gains, losses, better, worse }: Total, paint: Paint): string {
  const colour = isImprovement(statistic, after - before) ? "green" : after === before ? "gray" : "red";
  const change = paint(colour, percentage(after - before, before));
  const parts = [
    ...(better > 0 ? [`${percentage(gains, before)} in ${better} better`] : []),
    ...(worse > 0 ? [`${percentage(losses, before)} in ${worse} worse`] : []),
  ];
  return `${printable(statistic)}: ${before} -> ${after} (${change}); split: ${parts.join(", ")}\n`;
}

export function formatMarkdown(comparison: Comparison): string {
  const { totals, rankedBy = "" } = comparison;
  const sections = [`**${headline(comparison)}**\n`];
  if (totals.length > 0) {
    const rows = totals.map((total) => [
      codeSpan(total.statistic),
      ...changeCells(total),
      total.better > 0 ? `${percentage(total.gains, total.before)} (${total.better})` : "",
      total.worse > 0 ? `${percentage(total.losses, total.before)} (${total.worse})` : "",
    ]);
    const heading = [
      "Total over changed shaders",
      "Before",
      "After",
      "Change",
      "Gains (shaders)",
      "Losses (shaders)",
    ];
    sections.push(markdownTable(heading, rows));
  }
  for (const [title, changes] of rankings(comparison)) {
    const rows = changes.map((change) => [codeSpan(change.shader), ...changeCells(change)]);
    sections.push(markdownTable([`${title} by ${codeSpan(rankedBy)}`, "Before", "After", "Change"], rows));
  }
  for (const [title, shaders] of lists(comparison)) {
    sections.push(`${title}:\n\n${shaders.map((shader) => `- ${codeSpan(shader)}\n`).join("")}`);
  }
  return sections.join("\n");
}

function markdownTable(heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const rule = heading.map((_, index) => (index === 0 ? "---" : "---:"));
  const escape = (cell: Cell): string => String(cell).replaceAll("|", "\\|");
  return [heading, rule, ...rows].map((row) => `| ${row.map(escape).join(" | ")} |\n`).join("");
}

/** Inside a code span a name is neither markup, a link nor a mention. */
function codeSpan(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const pad = longestRun > 0 ? " " : "";
  return `${fence}${pad}${printable(text)}${pad}${fence}`;
}

function headline({ shaders, changed }: Comparison): string {
  const share = changed > 0 ? ` (${((100 * changed) / shaders).toFixed(2)}%)` : "";
  return `${changed} of ${shaders} shader${shaders === 1 ? "" : "s"} changed${share}`;
}

function rankings({ worst, best }: Comparison): [string, readonly Change[]][] {
  return Object.entries({ Worst: worst, Best: best }).filter(([, changes]) => changes.length > 0);
}

function lists(comparison: Comparison): [string, readonly string[]][] {
  return Object.entries({
    "No longer compile": comparison.newlyFailing,
    "Now compile": comparison.newlyCompiling,
    "Only before": comparison.onlyBefore,
    "Only after": comparison.onlyAfter,
  }).filter(([, shaders]) => shaders.length > 0);
}

function changeCells({ before, after }: Change | Total): Cell[] {
  return [before, after, percentage(after - before, before)];
}

/** From zero there is no proportion, so the difference itself is given. */
function percentage(difference: number, base: number): string {
  const sign = difference < 0 ? "-" : "+";
  const size = Math.abs(difference);
  return base === 0 ? `${sign}${size}` : `${sign}${((100 * size) / base).toFixed(2)}%`;
}
