const ROUND_FLOATS = [0, -0, 0.5, 1, -1, 2, 4, 2.5];
const SPECIAL_FLOATS = [...ROUND_FLOATS, Infinity, -Infinity, NaN, 1e-6, 1e-40, 1e-310, 65504, 2 ** 31];

/** A seeded source of choices. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x85ebca6b);
  }

  word(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    const first = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
    return (second ^ (second >>> 15)) >>> 0;
  }

  doubleWord(): bigint {
    return (BigInt(this.word()) << 32n) | BigInt(this.word());
  }

  /** At least 0, and less than 1. */
  fraction(): number {
    return this.word() / 2 ** 32;
  }

  below(bound: number): number {
    return this.word() % bound;
  }

  /** Both ends included. */
  between(lowest: number, highest: number): number {
    return lowest + this.below(highest - lowest + 1);
  }

  chance(probability: number): boolean {
    return this.word() < probability * 2 ** 32;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Mostly one of the last few. */
  pickRecent<Item>(items: readonly Item[]): Item {
    return this.pick(this.chance(0.6) ? items.slice(-3) : items);
  }

  /** Where integer code most often goes wrong: small values, powers of two and their neighbours. */
  integer(bits: number): bigint {
    const power = 1n << BigInt(this.chance(0.3) ? bits - 1 : this.below(bits));
    const any = this.doubleWord();
    const small = BigInt(this.between(-17, 65));
    return BigInt.asUintN(bits, this.pick([0n, 1n, -1n, small, small, power, power - 1n, -power, any, any]));
  }

  float(): number {
    if (this.chance(0.3)) return this.pick(SPECIAL_FLOATS);
    return (this.word() / 2 ** 31 - 1) * 2 ** this.between(-4, 12);
  }
}
