/**
 * Loads take effect at once here, but their registers stay off limits until a wait guarantees the result.
 * Operations complete in order within a queue, so a counter at n proves all but a queue's last n complete.
 */
import { Generation, isVgpr, OFF, WaitCounter, waitCountLimits } from "@wavesmith/isa";
import { EmulatorError } from "../core/error.ts";
import type { Settings } from "./driver/settings.ts";
import { registerName } from "./state.ts";

export enum Queue {
  VectorMemory,
  /** Samples write registers in no fixed order with other loads; `memOrdered` only orders their counting. */
  Sampler,
  /** From GFX10, stores have a counter of their own, which guards no register. */
  VectorStore,
  Lds,
  /** Returns out of order, so only a count of zero proves anything. */
  ScalarMemory,
  /** GFX6 reads a store's data late, and counts that with exports. */
  StoreData,
  // An export reads its sources and exec late. Those to different parts of the chip pass each other.
  PixelExport,
  PositionExport,
  ParameterExport,
  ParameterLoad,
}

interface QueueFacts {
  readonly counter: WaitCounter;
  /** What has yet to read the registers; without it, they have yet to be written. */
  readonly reader?: string;
}

const QUEUES: Readonly<Record<Queue, QueueFacts>> = {
  [Queue.VectorMemory]: { counter: WaitCounter.Vm },
  [Queue.Sampler]: { counter: WaitCounter.Vm },
  [Queue.VectorStore]: { counter: WaitCounter.Vs },
  [Queue.Lds]: { counter: WaitCounter.Lgkm },
  [Queue.ScalarMemory]: { counter: WaitCounter.Lgkm },
  [Queue.StoreData]: { counter: WaitCounter.Exp, reader: "a store" },
  [Queue.PixelExport]: { counter: WaitCounter.Exp, reader: "an export" },
  [Queue.PositionExport]: { counter: WaitCounter.Exp, reader: "an export" },
  [Queue.ParameterExport]: { counter: WaitCounter.Exp, reader: "an export" },
  [Queue.ParameterLoad]: { counter: WaitCounter.Exp },
};
const COUNTERS = Object.values(QUEUES).map(({ counter }) => counter);

/** An operation that a wait counter counts, and the registers that it holds until then. */
export interface Issue {
  readonly queue: Queue;
  readonly registers: readonly number[];
}

/** An operation that may not be complete, and the lanes that it holds. */
interface Outstanding extends Issue {
  readonly position: number;
  readonly lowLanes: number;
  readonly highLanes: number;
  next: Outstanding | undefined;
}

/** The operations of one queue. Those that hold registers are linked, oldest first. */
class Backlog {
  issued = 0;
  oldest: Outstanding | undefined = undefined;
  private newest: Outstanding | undefined = undefined;

  add(operation: Outstanding): void {
    if (this.oldest === undefined) this.oldest = operation;
    else this.newest!.next = operation;
    this.newest = operation;
  }
}

export class Waits {
  /** How many outstanding operations hold each register. */
  private readonly holders = new Uint16Array(OFF);
  private holding = 0;
  /** By queue. Queues that are counted in order with each other share one. */
  private readonly backlogs = COUNTERS.map(() => new Backlog());
  private readonly backlogsByCounter: Backlog[][];
  /** By counter: its largest value, and the most that it may hold now. */
  private readonly limits: number[] = [];
  private readonly counts: number[];
  /** From GFX11, a load holds even the lanes that it does not write. */
  private readonly holdsAllLanes: boolean;

  constructor({ chip: { generation }, memoryOrdered }: Settings) {
    const { vm, lgkm, exp, vs } = waitCountLimits(generation);
    this.limits[WaitCounter.Vm] = vm;
    this.limits[WaitCounter.Exp] = exp;
    this.limits[WaitCounter.Lgkm] = lgkm;
    this.limits[WaitCounter.Vs] = vs;
    this.counts = this.limits.map(() => 0);
    if (memoryOrdered) this.backlogs[Queue.Sampler] = this.backlogs[Queue.VectorMemory];
    this.backlogsByCounter = this.limits.map((_, counter) =>
      this.backlogs.filter((_, queue) => COUNTERS[queue] === counter),
    );
    this.holdsAllLanes = generation >= Generation.gfx11;
  }

  /** Whether an outstanding operation holds any of these registers, in any lane. */
  holdsAny(registers: readonly number[]): boolean {
    if (this.holding === 0) return false;
    const { holders } = this;
    for (let index = 0; index < registers.length; index++) if (holders[registers[index]] > 0) return true;
    return false;
  }

  /** Counts an operation, which holds its registers in the given lanes. */
  issue({ queue, registers }: Issue, lowLanes: number, highLanes: number): void {
    const backlog = this.backlogs[queue];
    const position = ++backlog.issued;
    const counter = COUNTERS[queue];
    // A full counter stalls the wave until the oldest operation is complete.
    if (++this.counts[counter] > this.limits[counter]) this.retire(counter, this.limits[counter]);
    if (registers.length === 0) return;
    this.holding++;
    backlog.add({ queue, registers, position, lowLanes, highLanes, next: undefined });
    for (let index = 0; index < registers.length; index++) this.holders[registers[index]]++;
  }

  /** Completes what must be complete once `counter` is at most `count`. */
  retire(counter: WaitCounter, count: number): void {
    if (this.counts[counter] <= count) return;
    this.counts[counter] = count;
    const { holders } = this;
    const backlogs = this.backlogsByCounter[counter];
    for (let index = 0; index < backlogs.length; index++) {
      const backlog = backlogs[index];
      while (backlog.oldest !== undefined && this.laterThan(backlog.oldest) >= count) {
        const { registers, next } = backlog.oldest;
        backlog.oldest = next;
        for (let word = 0; word < registers.length; word++) holders[registers[word]]--;
        this.holding--;
      }
    }
  }

  retireAll(): void {
    for (let counter = 0; counter < this.counts.length; counter++) this.retire(counter, 0);
  }

  /** Checks that nothing that `counter` counts is outstanding when `event` happens. */
  requireDrained(counter: WaitCounter, event: string): void {
    if (this.counts[counter] === 0) return;
    const reason = `${event} before its memory accesses are complete; that needs ${counterName(counter)}(0)`;
    throw new EmulatorError("missing-wait", reason);
  }

  /** Checks a use of some lanes of a register. A load may overwrite an earlier one of its own `queue`. */
  check(code: number, isWrite: boolean, queue: Queue | undefined, lowLanes: number, highLanes: number): void {
    if (this.holders[code] === 0) return;
    for (const operation of this.outstanding()) {
      if (!operation.registers.includes(code)) continue;
      const { counter, reader } = QUEUES[operation.queue];
      if (isWrite ? operation.queue === queue && queue !== Queue.ScalarMemory : reader) continue;
      const sharesLanes = ((operation.lowLanes & lowLanes) | (operation.highLanes & highLanes)) !== 0;
      const anyLane =
        this.holdsAllLanes &&
        (operation.lowLanes | operation.highLanes) !== 0 &&
        (lowLanes | highLanes) !== 0;
      if (isVgpr(code) && !sharesLanes && !anyLane) continue;

      const wait = `${counterName(counter)}(${this.laterThan(operation)})`;
      const pending = reader ? `${reader} has read it` : "its load is complete";
      const use = isWrite ? "overwritten" : "read";
      throw new EmulatorError(
        "missing-wait",
        `${registerName(code)} is ${use} before ${pending}; that needs ${wait}`,
      );
    }
  }

  private *outstanding(): Generator<Outstanding> {
    for (const { oldest } of this.backlogs) {
      for (let operation = oldest; operation; operation = operation.next) yield operation;
    }
  }

  /** How many operations are sure to complete after this one. */
  private laterThan({ queue, position }: Outstanding): number {
    return queue === Queue.ScalarMemory ? 0 : this.backlogs[queue].issued - position;
  }
}

function counterName(counter: WaitCounter): string {
  return `${WaitCounter[counter].toLowerCase()}cnt`;
}
