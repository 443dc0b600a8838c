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
const QUEUES_BY_COUNTER: Queue[][] = [];
for (const [queue, counter] of COUNTERS.entries()) (QUEUES_BY_COUNTER[counter] ??= []).push(queue);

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
}

export class Waits {
  /** How many outstanding operations hold each register. */
  readonly holders = new Uint16Array(OFF);
  private holding = 0;
  /** By the queue that orders them: the operations that hold registers, oldest first, and how many were issued. */
  private readonly outstanding = COUNTERS.map((): Outstanding[] => []);
  private readonly issued = COUNTERS.map(() => 0);
  /** By counter: its largest value, and the most that it may hold now. */
  private readonly limits: number[] = [];
  private readonly counts: number[];
  private readonly samplerOrder: Queue;
  /** From GFX11, a load holds even the lanes that it does not write. */
  private readonly holdsAllLanes: boolean;

  constructor({ chip: { generation }, memoryOrdered }: Settings) {
    const { vm, lgkm, exp, vs } = waitCountLimits(generation);
    this.limits[WaitCounter.Vm] = vm;
    this.limits[WaitCounter.Exp] = exp;
    this.limits[WaitCounter.Lgkm] = lgkm;
    this.limits[WaitCounter.Vs] = vs;
    this.counts = this.limits.map(() => 0);
    this.samplerOrder = memoryOrdered ? Queue.VectorMemory : Queue.Sampler;
    this.holdsAllLanes = generation >= Generation.gfx11;
  }

  get isIdle(): boolean {
    return this.holding === 0;
  }

  /** Counts an operation, which holds its registers in the given lanes. */
  issue({ queue, registers }: Issue, lowLanes: number, highLanes: number): void {
    const order = this.orderOf(queue);
    const position = ++this.issued[order];
    const counter = COUNTERS[queue];
    // A full counter stalls the wave until the oldest operation is complete.
    if (++this.counts[counter] > this.limits[counter]) this.retire(counter, this.limits[counter]);
    if (registers.length === 0) return;
    this.holding++;
    this.outstanding[order].push({ queue, registers, position, lowLanes, highLanes });
    for (let index = 0; index < registers.length; index++) this.holders[registers[index]]++;
  }

  /** Completes what must be complete once `counter` is at most `count`. */
  retire(counter: WaitCounter, count: number): void {
    if (this.counts[counter] <= count) return;
    this.counts[counter] = count;
    const { holders } = this;
    const queues = QUEUES_BY_COUNTER[counter];
    for (let index = 0; index < queues.length; index++) {
      const operations = this.outstanding[queues[index]];
      while (operations.length > 0 && this.laterThan(operations[0]) >= count) {
        const { registers } = operations.shift()!;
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
    for (const operation of this.outstanding.flat()) {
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

  private orderOf(queue: Queue): Queue {
    return queue === Queue.Sampler ? this.samplerOrder : queue;
  }

  /** How many operations are sure to complete after this one. */
  private laterThan({ queue, position }: Outstanding): number {
    return queue === Queue.ScalarMemory ? 0 : this.issued[this.orderOf(queue)] - position;
  }
}

function counterName(counter: WaitCounter): string {
  return `${WaitCounter[counter].toLowerCase()}cnt`;
}
