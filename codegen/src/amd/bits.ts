/** Bit positions as the YAML writes them: `7`, `15:8`, or a list with the least significant part first. */

export type BitsEntry = string | number | (string | number)[];

export interface BitRun {
  /** Counted from bit 0 of the first word. */
  readonly low: number;
  readonly width: number;
}

export function parseBits(entry: BitsEntry): BitRun[] {
  return [entry].flat().map((run) => {
    const [high, low = high] = String(run).split(":").map(Number);
    return { low, width: high - low + 1 };
  });
}

/** The position of each bit of the value, least significant first. */
export function bitPositions(runs: readonly BitRun[]): number[] {
  const positions: number[] = [];
  for (const { low, width } of runs) {
    for (let bit = 0; bit < width; bit++) positions.push(low + bit);
  }
  return positions;
}

export function totalWidth(runs: readonly BitRun[]): number {
  return runs.reduce((sum, run) => sum + run.width, 0);
}

export function hex(value: number): string {
  return value >= 0 && value < 10 ? String(value) : `0x${(value >>> 0).toString(16)}`;
}
