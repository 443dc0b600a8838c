/** Long enough for V8 to have optimised the hot code, however small the work is. */
const WARM_UP_MS = 3000;

export function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function bestOf(rounds: number, work: () => unknown): number {
  return Math.min(...Array.from({ length: rounds }, () => time(work)));
}

/** The best of three rounds after a warm-up, with whatever garbage collection falls in them. */
export function warmTime(work: () => unknown): number {
  let spent = 0;
  while (spent < WARM_UP_MS) spent += time(work);
  return bestOf(3, work);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}
