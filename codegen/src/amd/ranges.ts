/** Generation ranges such as `gfx8-9`, `gfx10.3` and `gfx11+`, and values that depend on them. */
import type { Definitions } from "../load/definitions.ts";
import { chipModel } from "./chips.ts";

/** One value for every generation, or a value for each range. */
export type ByRange<Value> = Value | Record<string, Value>;

const RANGE = /^gfx([\d.]+)(?:(\+)|-([\d.]+))?$/;

class Ranges {
  /** Oldest first. Generations are passed around as positions in this list. */
  readonly names: readonly string[];
  private readonly definitions: Definitions;
  private readonly versions: readonly string[];
  private readonly parsed = new Map<string, number[]>();
  private readonly tables = new Map<object, unknown[]>();

  constructor(definitions: Definitions) {
    const { generations, generationNames } = definitions.model(chipModel);
    this.definitions = definitions;
    this.names = generationNames;
    this.versions = generationNames.map((name) => generations[name].version);
  }

  /** Whether the range at `container[key]` holds the generation; `otherwise` if there is none. */
  covers<Key extends string>(
    container: Partial<Record<Key, string>>,
    key: Key,
    generation: number,
    otherwise: boolean,
  ): boolean {
    return container[key] === undefined ? otherwise : this.span(container, key).includes(generation);
  }

  /** The generations of the range at `container[key]`, oldest first. */
  span<Key extends string>(container: Partial<Record<Key, string>>, key: Key): readonly number[] {
    const range = container[key]!;
    const generations = this.generationsIn(range);
    if (generations.length === 0) this.definitions.report(container, key, `"${range}" holds no generation`);
    return generations;
  }

  /** Each of the values, with the generations that have it. */
  entries<Value>(value: ByRange<Value>): [generations: readonly number[], value: Value][] {
    if (!isRanged(value)) return [[[...this.names.keys()], value]];
    if (!this.tables.has(value)) this.tabulate(value);
    return Object.entries(value).map(([range, item]) => [this.generationsIn(range), item as Value]);
  }

  at<Value>(value: ByRange<Value> | undefined, generation: number): Value | undefined {
    if (typeof value !== "object" || value === null) return value;
    return (this.tables.get(value) ?? this.tabulate(value))[generation] as Value | undefined;
  }

  /** Lays a value out by generation, once, and reports its empty and overlapping ranges. */
  private tabulate(values: object): unknown[] {
    const table = new Array<unknown>(this.names.length).fill(isRanged(values) ? undefined : values);
    for (const [range, value] of isRanged(values) ? Object.entries(values) : []) {
      const generations = this.generationsIn(range);
      if (generations.length === 0) this.definitions.report(values, range, `"${range}" holds no generation`);
      if (generations.some((generation) => table[generation] !== undefined))
        this.definitions.report(values, range, `"${range}" overlaps an earlier range`);
      for (const generation of generations) table[generation] ??= value;
    }
    this.tables.set(values, table);
    return table;
  }

  private generationsIn(range: string): number[] {
    let generations = this.parsed.get(range);
    if (!generations) {
      const [, from, open, to = from] = RANGE.exec(range) ?? [];
      const first = this.versions.findIndex((version) => `${version}.`.startsWith(`${from}.`));
      const last = this.versions.findLastIndex((version) => open || `${version}.`.startsWith(`${to}.`));
      generations = first < 0 ? [] : [...this.versions.keys()].slice(first, last + 1);
      this.parsed.set(range, generations);
    }
    return generations;
  }
}

function isRanged(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  for (const key in value) return key.startsWith("gfx");
  return false;
}

export function rangeModel(definitions: Definitions): Ranges {
  return new Ranges(definitions);
}
