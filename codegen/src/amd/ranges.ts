/** Generation ranges such as `gfx8-9`, `gfx10.3` and `gfx11+`, and values that depend on them. */
import type { Definitions } from "../load/definitions.ts";
import { chipModel } from "./chips.ts";

/** One value for every generation, or a value for each range. */
export type ByRange<Value> = Value | Record<string, Value>;

const RANGE = /^gfx([\d.]+)(?:(\+)|-([\d.]+))?$/;

export class Ranges {
  /** Oldest first. Generations are passed around as positions in this list. */
  readonly names: readonly string[];
  private readonly definitions: Definitions;
  private readonly versions: readonly string[];
  private readonly parsed = new Map<string, number[]>();
  private readonly checked = new Set<object>();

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
    if (!this.checked.has(value)) this.check(value);
    return Object.entries(value).map(([range, item]) => [this.generationsIn(range), item as Value]);
  }

  at<Value>(value: ByRange<Value> | undefined, generation: number): Value | undefined {
    if (!isRanged(value)) return value as Value | undefined;
    if (!this.checked.has(value)) this.check(value);
    for (const range in value) {
      if (this.generationsIn(range).includes(generation)) return value[range] as Value;
    }
    return undefined;
  }

  private check(values: Record<string, unknown>): void {
    this.checked.add(values);
    const seen = new Set<number>();
    for (const range in values) {
      const generations = this.generationsIn(range);
      if (generations.length === 0) this.definitions.report(values, range, `"${range}" holds no generation`);
      if (generations.some((generation) => seen.has(generation)))
        this.definitions.report(values, range, `"${range}" overlaps an earlier range`);
      for (const generation of generations) seen.add(generation);
    }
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
