/** Values that depend on the generation of a family of chips. */
import type { Definitions } from "./definitions.ts";

/** One value for every generation, or a value for each range. */
export type ByRange<Value> = Value | Record<string, Value>;

/** A family's generations, and how its ranges are written. */
export interface Axis {
  readonly names: readonly string[];
  isRange(key: string): boolean;
  /** The positions of a range's first and last generation, or -1 for one that is unknown. */
  bounds(range: string): [first: number, last: number];
}

export class Ranges {
  /** Oldest first. Generations are passed around as positions in this list. */
  readonly names: readonly string[];
  private readonly definitions: Definitions;
  private readonly axis: Axis;
  private readonly parsed = new Map<string, number[]>();
  private readonly tables = new Map<object, unknown[]>();

  constructor(definitions: Definitions, axis: Axis) {
    this.definitions = definitions;
    this.axis = axis;
    this.names = axis.names;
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
    if (!this.isRanged(value)) return [[[...this.names.keys()], value]];
    if (!this.tables.has(value)) this.tabulate(value);
    return Object.entries(value).map(([range, item]) => [this.generationsIn(range), item as Value]);
  }

  at<Value>(value: ByRange<Value> | undefined, generation: number): Value | undefined {
    if (typeof value !== "object" || value === null) return value;
    return (this.tables.get(value) ?? this.tabulate(value))[generation] as Value | undefined;
  }

  /** Lays a value out by generation, once, and reports its empty and overlapping ranges. */
  private tabulate(values: object): unknown[] {
    const table = new Array<unknown>(this.names.length).fill(this.isRanged(values) ? undefined : values);
    for (const [range, value] of this.isRanged(values) ? Object.entries(values) : []) {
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
      const [first, last] = this.axis.bounds(range);
      generations = first < 0 ? [] : [...this.names.keys()].slice(first, last + 1);
      this.parsed.set(range, generations);
    }
    return generations;
  }

  private isRanged(value: unknown): value is Record<string, unknown> {
    if (typeof value !== "object" || value === null) return false;
    for (const key in value) return this.axis.isRange(key);
    return false;
  }
}
