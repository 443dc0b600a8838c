import type { Definitions } from "./definitions.ts";

/** Joins the maps of several files into one, and reports each name that comes twice. */
export function mergeNamed<Entry>(
  definitions: Definitions,
  kind: string,
  ...maps: Record<string, Entry>[]
): Record<string, Entry> {
  const merged: Record<string, Entry> = {};
  for (const map of maps) {
    for (const name in map) {
      if (Object.hasOwn(merged, name))
        definitions.report(map, name, `the ${kind} "${name}" is defined twice`);
      merged[name] = map[name];
    }
  }
  return merged;
}
