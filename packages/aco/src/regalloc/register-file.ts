import { alignUp, list } from "@wavesmith/ir";
import { VCC, VCC_HI, VGPR0 } from "@wavesmith/isa";
import { Move } from "../machine/inst.ts";
import { Above, Kind, type Bank, type Value } from "../machine/value.ts";

const FIRST_CODES = [0, VGPR0, Above.LinearVgprs];
const CAPACITY = 256;
/** Filling an array takes far longer than copying one. */
const NO_OWNERS = Array.from<Value | undefined>({ length: CAPACITY });

const NO_PROMISES = Array.from({ length: CAPACITY / 32 }, () => 0);

/** What each register of one bank holds at the point that the allocator has reached. Registers are codes. */
export class RegisterFile {
  readonly bank: Bank;
  readonly first: number;
  /** Registers from here on are not handed out, apart from VCC. */
  end: number;
  /** One past the highest that has been. */
  top: number;
  private readonly owners: (Value | undefined)[];
  /** A bit for each register that a join or a phi is counting on. Others take those only when nothing else is free. */
  private readonly promised = NO_PROMISES.slice();
  /** Every register below this index has an owner. */
  private lowestFree = 0;
  /** The operands that die in the current instruction. A result may take their registers; a moved value may not. */
  private readonly dying: readonly Value[];

  constructor(bank: Bank, count: number, dying: readonly Value[]) {
    this.bank = bank;
    this.first = FIRST_CODES[bank];
    this.end = this.first + count;
    this.top = this.first;
    this.dying = dying;
    this.owners = NO_OWNERS.slice(0, bank === Kind.Scalar ? VCC_HI + 1 : count);
  }

  clear(): void {
    const { owners, promised } = this;
    for (let i = 0; i < this.top - this.first; i++) owners[i] = undefined;
    if (this.bank === Kind.Scalar) owners[VCC] = owners[VCC_HI] = undefined;
    for (let i = 0; i < promised.length; i++) promised[i] = 0;
    this.lowestFree = 0;
  }

  occupy(value: Value, register: number): void {
    const index = register - this.first;
    for (let i = 0; i < value.size; i++) {
      this.owners[index + i] = value;
      this.promised[(index + i) >> 5] &= ~(1 << (index + i));
    }
    value.register = register;
    if (!this.isVcc(register) && register + value.size > this.top) this.top = register + value.size;
  }

  /** Frees those of a value's registers that a result has not already taken. */
  release(value: Value): void {
    const index = value.register - this.first;
    for (let i = index; i < index + value.size; i++) if (this.owners[i] === value) this.owners[i] = undefined;
    if (index < this.lowestFree) this.lowestFree = index;
  }

  promise(register: number, size: number): void {
    for (let i = register - this.first, end = i + size; i < end; i++) this.promised[i >> 5] |= 1 << i;
  }

  /** Scalar tuples start at a multiple of their size, or of four. */
  alignment(size: number): number {
    return this.bank === Kind.Scalar ? Math.min(size, 4) : 1;
  }

  /** Whether a tuple may ever start here. */
  isValid(register: number, size: number): boolean {
    if (this.isVcc(register)) return register === VCC && size <= 2;
    return register >= this.first && register + size <= this.end && register % this.alignment(size) === 0;
  }

  /** Whether the current instruction's result fits here. */
  fitsResult(register: number, size: number): boolean {
    if (!this.isValid(register, size)) return false;
    for (let i = register - this.first, end = i + size; i < end; i++) if (this.isTaken(i, true)) return false;
    return true;
  }

  /** The lowest free run of registers, or -1. */
  findFree(size: number, overDying: boolean, overPromised: boolean): number {
    const step = this.alignment(size);
    const count = this.end - this.first;
    for (let start = alignUp(this.firstCandidate(overDying), step); start + size <= count; start += step) {
      let i = start;
      while (i < start + size && !this.isTaken(i, overDying) && (overPromised || !this.isPromised(i))) i++;
      if (i === start + size) return this.first + start;
    }
    return -1;
  }

  /** Frees a run by moving the fewest registers out of it, into free ones. Returns it, or -1. */
  evict(size: number, overDying: boolean, moves: Move[]): number {
    const runs = this.runsByCost(size, overDying);
    // When few registers are free, the operands that die must make room too. They may wait inside the run.
    const dying = overDying
      ? this.occupants(0, this.end - this.first, false).filter((value) => value.isDying)
      : [];
    for (const guests of dying.length > 0 ? [[], dying] : [[]]) {
      for (const start of runs) {
        const occupants = this.occupants(start, start + size, overDying);
        const places = this.placesOutside(occupants, guests, start, start + size);
        if (!places) continue;
        this.relocate([...occupants, ...guests], places, moves);
        return this.first + start;
      }
    }
    return -1;
  }

  /**
   * Packs the bank, largest values first, and returns where a result fits after those that live on. Sizes of
   * scalar tuples are powers of two, so this wastes at most three registers; it takes them even past `end`.
   */
  compact(size: number, overDying: boolean, moves: Move[]): number {
    const values = this.occupants(0, this.end - this.first, false);
    const staying = values.filter((value) => !overDying || !value.isDying);
    const leaving = values.filter((value) => !staying.includes(value));
    const places: number[] = [];
    let next = this.first;
    const align = (tuple: number): number => Math.ceil(next / this.alignment(tuple)) * this.alignment(tuple);
    const pack = (value: Value): void => {
      places.push(align(value.size));
      next = align(value.size) + value.size;
    };
    staying.forEach(pack);
    const result = align(size);
    leaving.forEach(pack);
    this.relocate([...staying, ...leaving], places, moves);
    this.end = Math.max(this.end, next, result + size);
    return result;
  }

  /** No free run starts below this index. */
  private firstCandidate(overDying: boolean): number {
    const { owners, dying } = this;
    while (this.lowestFree < owners.length && owners[this.lowestFree] !== undefined) this.lowestFree++;
    let index = this.lowestFree;
    for (let i = 0; overDying && i < dying.length; i++) {
      if (dying[i].kind === this.bank) index = Math.min(index, dying[i].register - this.first);
    }
    return index;
  }

  private isVcc(register: number): boolean {
    return register === VCC || register === VCC_HI;
  }

  private isPromised(index: number): boolean {
    return (this.promised[index >> 5] & (1 << index)) !== 0;
  }

  private isTaken(index: number, overDying: boolean): boolean {
    const owner = this.owners[index];
    return owner !== undefined && !(overDying && owner.isDying);
  }

  /** Where a tuple may start. First come the places from which the fewest registers would have to move. */
  private runsByCost(size: number, overDying: boolean): number[] {
    const { owners } = this;
    const starts: number[] = [];
    const costs: number[] = [];
    for (let start = 0; start + size <= this.end - this.first; start += this.alignment(size)) {
      let cost = 0;
      for (let i = start; i < start + size; i++) {
        if (this.isTaken(i, overDying) && (i === start || owners[i - 1] !== owners[i]))
          cost += owners[i]!.size;
      }
      let place = starts.length;
      for (; place > 0 && costs[place - 1] > cost; place--) {
        starts[place] = starts[place - 1];
        costs[place] = costs[place - 1];
      }
      starts[place] = start;
      costs[place] = cost;
    }
    return starts;
  }

  /** Largest first. */
  private occupants(start: number, end: number, overDying: boolean): Value[] {
    const values = list<Value>();
    for (let i = start; i < end; i++) {
      if (this.isTaken(i, overDying) && values.at(-1) !== this.owners[i]) values.push(this.owners[i]!);
    }
    return values.sort((left, right) => right.size - left.size);
  }

  /** Places for `values` outside a run, then for `guests` anywhere. Each stays where it is if it can. */
  private placesOutside(
    values: readonly Value[],
    guests: readonly Value[],
    start: number,
    end: number,
  ): number[] | undefined {
    const taken: boolean[] = [];
    for (let i = 0; i < this.end - this.first; i++) {
      const owner = this.owners[i];
      taken.push(owner !== undefined && !values.includes(owner) && !guests.includes(owner));
    }
    const places: number[] = [];
    for (const value of [...values, ...guests]) {
      const { size } = value;
      const mayEnter = guests.includes(value);
      const fits = (place: number): boolean =>
        (mayEnter || place >= end || place + size <= start) && isClear(taken, place, size);
      let place = value.register - this.first;
      if (!fits(place))
        for (place = 0; place + size <= taken.length && !fits(place);) place += this.alignment(size);
      if (place + size > taken.length) return undefined;
      taken.fill(true, place, place + size);
      places.push(this.first + place);
    }
    return places;
  }

  /** `moves` is one parallel copy, so a value that moves twice keeps its first origin. */
  private relocate(values: readonly Value[], places: readonly number[], moves: Move[]): void {
    for (const value of values) this.release(value);
    values.forEach((value, i) => {
      const earlier = moves.findIndex((move) => move.value === value);
      const from = earlier < 0 ? value.register : moves.splice(earlier, 1)[0].from;
      if (from !== places[i]) moves.push(new Move(value, from, places[i]));
      this.occupy(value, places[i]);
    });
  }
}

function isClear(taken: readonly boolean[], start: number, size: number): boolean {
  for (let i = start; i < start + size && i < taken.length; i++) if (taken[i]) return false;
  return true;
}
