/**
 * V8 has several kinds of array, and throws optimised code away whenever a new kind reaches it. So every list in an
 * instruction is of one kind: what a literal, `slice` or a spread makes. `map` and `new Array` make another.
 */

const ONE_OBJECT = [{}];

/** An empty list of the kind that holds objects. A bare `[]` is of the kind that holds small integers. */
export function emptyList<Item extends object>(): Item[] {
  return ONE_OBJECT.slice(1) as Item[];
}
