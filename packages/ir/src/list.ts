/**
 * `[a, b]`, for an array of objects that lives as long as a shader does.
 *
 * V8 watches each array literal. If its arrays outlive a collection, as those of one large shader do, it makes them
 * in old space ever after, where each dead one keeps its whole shader alive. An empty literal also starts as another
 * kind of array, so code that meets both kinds is compiled twice. Rest parameters have neither fault.
 */
export function list<Item>(...items: Item[]): Item[] {
  return items;
}

/** A `list` of the same items. Short ones are made at their final size, in one step. */
export function copyList<Item>(items: readonly Item[]): Item[] {
  if (items.length === 0) return list();
  if (items.length === 1) return list(items[0]);
  if (items.length === 2) return list(items[0], items[1]);
  if (items.length === 3) return list(items[0], items[1], items[2]);
  const copy = list(items[0], items[1], items[2], items[3]);
  for (let i = copy.length; i < items.length; i++) copy.push(items[i]);
  return copy;
}
