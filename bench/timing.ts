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
