/**
 * Makers of lists that are all one kind of array to V8, and are never pretenured, as the IR's `list` explains.
 * `new Array(size)` and `map` give a second kind.
 */
const BLANKS: readonly undefined[] = [...new Array<undefined>(4096)];

/** A list with `undefined` in each place. */
export function blankList<Item>(size: number): Item[] {
  if (size <= BLANKS.length) return BLANKS.slice(0, size) as Item[];
  const more = Array.from({ length: Math.floor(size / BLANKS.length) }, () => BLANKS);
  return BLANKS.slice(0, size % BLANKS.length).concat(...more) as Item[];
}

export function mapList<From, To>(
  items: readonly From[],
  convert: (item: From, position: number) => To,
): To[] {
  const converted = blankList<To>(items.length);
  for (let i = 0; i < items.length; i++) converted[i] = convert(items[i], i);
  return converted;
}
