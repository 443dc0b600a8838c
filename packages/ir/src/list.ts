/**
 * `[a, b]`, for an array that lives as long as a shader does.
 *
 * V8 watches each array literal. If its arrays outlive a collection, as those of one large shader do, it makes them
 * in old space ever after, where each dead one keeps its whole shader alive. A literal's kind also follows its items
 * (none, small integers, doubles or objects), and code is compiled again for each kind that it meets. Rest parameters
 * have neither fault.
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
