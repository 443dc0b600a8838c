/** Undefined unless it is one to four numbers, apart by commas or spaces. */
export function parseNumbers(text: string): number[] | undefined {
  const numbers = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  return numbers.length > 0 && numbers.length <= 4 && numbers.every(Number.isFinite) ? numbers : undefined;
}
