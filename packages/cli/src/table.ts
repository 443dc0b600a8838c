export type Cell = string | number;

/** Aligned columns, with a line for the heading and each row. A column of numbers is aligned to the right. */
export function formatTable(heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [heading, ...rows].map((row) => row.map((cell) => printable(String(cell))));
  const columns = heading.map((_, index) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[index].length), 0),
    isNumeric: rows.every((row) => !Number.isNaN(Number(String(row[index]).replace(/%$/, "")))),
  }));
  const pad = (cell: string, index: number): string =>
    columns[index].isNumeric ? cell.padStart(columns[index].width) : cell.padEnd(columns[index].width);
  return lines.map((line) => `${line.map(pad).join("  ").trimEnd()}\n`).join("");
}

/** Text from a file or its name cannot break a line, or command a terminal. A tab becomes spaces. */
export function printable(text: string): string {
  return text.replaceAll("\t", "    ").replace(/\p{Cc}/gu, escapeControl);
}

function escapeControl(character: string): string {
  const escaped = JSON.stringify(character).slice(1, -1);
  return escaped === character ? `\\x${character.charCodeAt(0).toString(16)}` : escaped;
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
