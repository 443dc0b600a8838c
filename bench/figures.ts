/** Measured figures, their targets, and the tables that show them. */

export interface Goal {
  readonly text: string;
  isMetBy(value: number): boolean;
}

export interface Figure {
  readonly measure: string;
  readonly value: number;
  readonly goal?: Goal;
  /** The decimal places to show; two by default. */
  readonly places?: number;
  /** What the value was worked out from. */
  readonly detail?: string;
}

export function atMost(limit: number): Goal {
  return { text: limit === 0 ? "none" : `at most ${limit}`, isMetBy: (value) => value <= limit };
}

export function atLeast(limit: number): Goal {
  return { text: `at least ${limit}`, isMetBy: (value) => value >= limit };
}

export function under(limit: number): Goal {
  return { text: `under ${limit}`, isMetBy: (value) => value < limit };
}

/** Ours divided by the peer's, with both in the detail. */
export function ratio(measure: string, ours: number, peer: number, unit: string, goal?: Goal): Figure {
  const show = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
  return { measure, value: ours / peer, goal, detail: `${show(ours)} / ${show(peer)} ${unit}`.trim() };
}

/** A Markdown table with a row for each measure and a column for each chip. */
export function figureTable(title: string, byChip: ReadonlyMap<string, readonly Figure[]>): string {
  const columns = [...byChip.values()];
  const goals = new Map(columns.flat().map(({ measure, goal }) => [measure, goal]));
  const rows = [...goals].map(([measure, goal]) => [
    measure,
    goal?.text ?? "",
    ...columns.map((figures) => showFigure(figures.find((figure) => figure.measure === measure))),
  ]);
  return markdownTable([title, "Target", ...byChip.keys()], rows);
}

function showFigure(figure: Figure | undefined): string {
  if (!figure) return "";
  const { value, goal, places = 2, detail } = figure;
  const number = value.toFixed(places);
  const verdict = goal && !goal.isMetBy(value) ? `**${number}, missed**` : number;
  return detail ? `${verdict} (${detail})` : verdict;
}

/** Padded, so that it reads as well in a terminal. */
export function markdownTable(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = heading.map((cell, column) =>
    Math.max(cell.length, ...rows.map((row) => row[column].length)),
  );
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`;
  return [heading, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("");
}
