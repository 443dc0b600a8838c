export function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function bestOf(rounds: number, work: () => unknown): number {
  return Math.min(...Array.from({ length: rounds }, () => time(work)));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1];
}

/** The best time of each of two jobs. They take turns, because a shared machine's speed drifts over seconds. */
export function bestInTurns(rounds: number, first: () => number, second: () => number): [number, number] {
  const times = Array.from({ length: rounds }, () => [first(), second()]);
  return [Math.min(...times.map(([time]) => time)), Math.min(...times.map(([, time]) => time))];
}
