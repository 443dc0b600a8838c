/**
 * The registers that outstanding instructions have yet to write or read, each with the number of later instructions in
 * its queue. A queue that finishes in order need only drain down to that.
 */
import { list } from "@wavesmith/ir";
import { OFF, WaitCounter, waitCountLimits, type Generation, type WaitCounts } from "@wavesmith/isa";

export enum Queue {
  /** Vector memory, on vmcnt. */
  Vector,
  /** Vector stores, which have a counter of their own from GFX10. */
  Store,
  Lds,
  /** Scalar loads and flat accesses, which count on lgkmcnt and finish in any order. */
  Unordered,
  /** GFX6 reads a store's data late, and counts that on expcnt. */
  StoreData,
  /** Exports read their registers and exec late. They count on expcnt, and finish in any order. */
  Export,
  /** GFX11's parameter loads, on expcnt too. */
  Parameter,
}

const { Vm, Vs, Lgkm, Exp } = WaitCounter;
/** By queue. */
const COUNTERS = [Vm, Vs, Lgkm, Lgkm, Exp, Exp, Exp];

function finishesInOrder(queue: Queue): boolean {
  return queue !== Queue.Unordered && queue !== Queue.Export;
}

type Counts = WaitCounts & { vs: number };

/** Registers to be written or, for `StoreData` and `Export`, read. An empty range only marks the queue. */
export class Pending {
  readonly queue: Queue;
  readonly first: number;
  readonly end: number;
  later: number;

  constructor(queue: Queue, first: number, end: number, later: number) {
    this.queue = queue;
    this.first = first;
    this.end = end;
    this.later = later;
  }

  /** The count of its queue at which it is sure to be done. */
  get doneAt(): number {
    return finishesInOrder(this.queue) ? this.later : 0;
  }

  copy(): Pending {
    return new Pending(this.queue, this.first, this.end, this.later);
  }
}

/** By register: how many entries name it, so that most operands need no search. One table serves every shader. */
const mentions = new Uint16Array(OFF + 1);

export class Outstanding {
  readonly limits: Readonly<Counts>;
  /** Whether anything was asked for since the last `wait`. */
  needsWait = false;
  private pending = list<Pending>();
  /** By counter. */
  private readonly highest = [0, 0, 0, 0];
  private readonly wanted: number[];

  constructor(generation: Generation) {
    const { vm, exp, lgkm, vs } = (this.limits = waitCountLimits(generation));
    this.highest[Vm] = vm;
    this.highest[Exp] = exp;
    this.highest[Lgkm] = lgkm;
    this.highest[Vs] = vs;
    this.wanted = this.highest.slice();
    mentions.fill(0);
  }

  get isEmpty(): boolean {
    return this.pending.length === 0;
  }

  start(entry: readonly Pending[]): void {
    for (const pending of this.pending) mention(pending, -1);
    this.pending = list();
    for (const pending of entry) {
      this.pending.push(pending.copy());
      mention(pending, 1);
    }
  }

  /** Leaves in `known` whatever either path may have outstanding. Returns whether that is news. */
  mergeInto(known: Pending[]): boolean {
    let changed = false;
    for (const entry of this.pending) {
      const same = findIn(known, entry.queue, entry.first, entry.end);
      if (same && same.later <= entry.later) continue;
      if (same) same.later = entry.later;
      else known.push(entry.copy());
      changed = true;
    }
    return changed;
  }

  add(queue: Queue, first: number, size: number): void {
    const { pending } = this;
    if (finishesInOrder(queue)) {
      const limit = this.highest[COUNTERS[queue]];
      for (const entry of pending) if (entry.queue === queue && entry.later < limit) entry.later++;
    }
    const mayBeKnown = size === 0 || mentions[first] > 0;
    const known = mayBeKnown ? findIn(pending, queue, first, first + size) : undefined;
    if (known) known.later = 0;
    else {
      const entry = new Pending(queue, first, first + size, 0);
      pending.push(entry);
      mention(entry, 1);
    }
  }

  /** Asks for what makes these registers safe to read, or to write. */
  protect(register: number, size: number, isWrite: boolean): void {
    let named = register;
    while (named < register + size && named < OFF && mentions[named] === 0) named++;
    if (named === register + size || named >= OFF) return;
    for (const entry of this.pending) {
      const onlyReads = entry.queue === Queue.StoreData || entry.queue === Queue.Export;
      if (register < entry.end && register + size > entry.first && (isWrite || !onlyReads))
        this.want(COUNTERS[entry.queue], entry.doneAt);
    }
  }

  /** Asks for a counter to reach zero, if it may be running. */
  drain(counter: WaitCounter): void {
    if (this.pending.some(({ queue }) => COUNTERS[queue] === counter)) this.want(counter, 0);
  }

  /** Gives the counts that were asked for, and forgets what is done once they are reached. */
  wait(): Counts {
    const { wanted, highest, pending } = this;
    let kept = 0;
    for (const entry of pending) {
      const counter = COUNTERS[entry.queue];
      if (wanted[counter] === highest[counter] || wanted[counter] > entry.doneAt) pending[kept++] = entry;
      else mention(entry, -1);
    }
    while (pending.length > kept) pending.pop();

    const counts = { vm: wanted[Vm], exp: wanted[Exp], lgkm: wanted[Lgkm], vs: wanted[Vs] };
    for (let counter = 0; counter < wanted.length; counter++) wanted[counter] = highest[counter];
    this.needsWait = false;
    return counts;
  }

  private want(counter: WaitCounter, count: number): void {
    this.needsWait = true;
    this.wanted[counter] = Math.min(this.wanted[counter], count, this.highest[counter] - 1);
  }
}

function findIn(entries: readonly Pending[], queue: Queue, first: number, end: number): Pending | undefined {
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (entry.queue === queue && entry.first === first && entry.end === end) return entry;
  }
  return undefined;
}

function mention({ first, end }: Pending, change: number): void {
  for (let register = first; register < end; register++) mentions[register] += change;
}
