/** Makes room for a tuple when no run of free registers is long enough, by moving live values. */
import { alignUp, list } from "@wavesmith/ir";
import { Move } from "../machine/inst.ts";
import type { Value } from "../machine/value.ts";
import type { RegisterFile } from "./register-file.ts";

/**
 * Gives the first register of the room, and adds what it takes to `moves`, which is one parallel copy.
 * With `overDying`, the room may hold operands that die in the current instruction.
 */
export function makeRoom(file: RegisterFile, size: number, overDying: boolean, moves: Move[]): number {
  const eviction = new Eviction(file, size, overDying, moves);
  return eviction.clearOneRun() ?? eviction.compact();
}

class Eviction {
  private readonly file: RegisterFile;
  private readonly size: number;
  private readonly overDying: boolean;
  private readonly moves: Move[];

  constructor(file: RegisterFile, size: number, overDying: boolean, moves: Move[]) {
    this.file = file;
    this.size = size;
    this.overDying = overDying;
    this.moves = moves;
  }

  /** Moves the fewest registers out of one run, into free ones. */
  clearOneRun(): number | undefined {
    const starts = this.startsByCost();
    const cleared = this.clearAny(starts, list());
    if (cleared !== undefined || !this.overDying) return cleared;
    // When few registers are free, the operands that die must make room too. They may wait inside the run.
    const dying = this.occupants(this.file.first, this.file.end, false).filter((value) => value.isDying);
    return dying.length > 0 ? this.clearAny(starts, dying) : undefined;
  }

  /**
   * Packs the bank, largest values first, and returns where the result fits after those that live on. Sizes of
   * scalar tuples are powers of two, so this wastes at most three registers; it takes them even past the file's end.
   */
  compact(): number {
    const { file, size } = this;
    const values = this.occupants(file.first, file.end, false);
    const staying = values.filter((value) => !this.overDying || !value.isDying);
    const leaving = values.filter((value) => !staying.includes(value));
    const places: number[] = [];
    let next = file.first;
    const pack = (value: Value): void => {
      const place = alignUp(next, file.alignment(value.size));
      places.push(place);
      next = place + value.size;
    };
    staying.forEach(pack);
    const result = alignUp(next, file.alignment(size));
    leaving.forEach(pack);
    this.relocate(staying.concat(leaving), places);
    file.end = Math.max(file.end, next, result + size);
    return result;
  }

  private clearAny(starts: readonly number[], guests: readonly Value[]): number | undefined {
    for (const start of starts) {
      const moved = this.occupants(start, start + this.size, this.overDying).concat(guests);
      const places = this.placesFor(moved, guests, start);
      if (!places) continue;
      this.relocate(moved, places);
      return start;
    }
    return undefined;
  }

  /** Where the tuple may start. First come the places from which the fewest registers would have to move. */
  private startsByCost(): number[] {
    const { file, size } = this;
    const byCost: number[][] = [];
    for (let start = file.first; start + size <= file.end; start += file.alignment(size)) {
      let cost = 0;
      let last: Value | undefined;
      for (let register = start; register < start + size; register++) {
        const owner = file.occupant(register, this.overDying);
        if (owner && owner !== last) cost += owner.size;
        last = owner;
      }
      (byCost[cost] ??= []).push(start);
    }
    return byCost.flat();
  }

  /** Largest first. */
  private occupants(start: number, end: number, overDying: boolean): Value[] {
    const values = list<Value>();
    for (let register = start; register < end; register++) {
      const owner = this.file.occupant(register, overDying);
      if (owner && owner !== values.at(-1)) values.push(owner);
    }
    return values.sort((left, right) => right.size - left.size);
  }

  /** Places outside the run at `start`, though `guests` may enter it. Each value stays where it is if it can. */
  private placesFor(values: readonly Value[], guests: readonly Value[], start: number): number[] | undefined {
    const { file } = this;
    const given = new Set<number>();
    const isFree = (register: number): boolean => {
      const owner = file.occupant(register, false);
      return (!owner || values.includes(owner)) && !given.has(register);
    };
    const fits = (value: Value, place: number): boolean => {
      if (!guests.includes(value) && place < start + this.size && place + value.size > start) return false;
      for (let i = 0; i < value.size; i++) if (!isFree(place + i)) return false;
      return true;
    };

    const places: number[] = [];
    for (const value of values) {
      let place = fits(value, value.register) ? value.register : file.first;
      while (place + value.size <= file.end && !fits(value, place)) place += file.alignment(value.size);
      if (place + value.size > file.end) return undefined;
      for (let i = 0; i < value.size; i++) given.add(place + i);
      places.push(place);
    }
    return places;
  }

  /** A value that moves twice for one instruction keeps its first origin. */
  private relocate(values: readonly Value[], places: readonly number[]): void {
    const { file, moves } = this;
    for (const value of values) file.release(value);
    values.forEach((value, i) => {
      const earlier = moves.findIndex((move) => move.value === value);
      const from = earlier < 0 ? value.register : moves.splice(earlier, 1)[0].from;
      if (from !== places[i]) moves.push(new Move(value, from, places[i]));
      file.occupy(value, places[i]);
    });
  }
}
