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
  Lds,
  /** Returns out of order, so only a count of zero proves anything. */
  ScalarMemory,
  /** GFX6 reads a store's data late, and counts that with exports. */
  StoreData,
}

const COUNTERS = [WaitCounter.Vm, WaitCounter.Vm, WaitCounter.Lgkm, WaitCounter.Lgkm, WaitCounter.Exp];
const COUNTER_NAMES = ["vmcnt", "vmcnt", "lgkmcnt", "lgkmcnt", "expcnt"];

/** The registers and lanes that one outstanding operation holds. */
interface Outstanding {
  readonly queue: Queue;
  readonly position: number;
  readonly first: number;
  readonly end: number;
  readonly lowLanes: number;
  readonly highLanes: number;
}

export class Waits {
  /** How many outstanding operations hold each register. */
  readonly holders = new Uint16Array(OFF);
  private readonly outstanding: Outstanding[] = [];
  private readonly issued = COUNTERS.map(() => 0);
  private readonly limits: number[];
  private readonly samplerOrder: Queue;
  /** From GFX11, a load holds even the lanes that it does not write. */
  private readonly holdsAllLanes: boolean;

  constructor({ chip: { generation }, memoryOrdered }: Settings) {
    const { vm, lgkm, exp } = waitCountLimits(generation);
    this.limits = [vm, vm, lgkm, lgkm, exp];
    this.samplerOrder = memoryOrdered ? Queue.VectorMemory : Queue.Sampler;
    this.holdsAllLanes = generation >= Generation.gfx11;
  }

  get isIdle(): boolean {
    return this.outstanding.length === 0;
  }

  /** Counts an operation, which holds `dwords` registers from `first` in the given lanes. */
  issue(queue: Queue, first: number, dwords: number, lowLanes: number, highLanes: number): void {
    const position = ++this.issued[this.orderOf(queue)];
    // A full counter stalls the wave until the oldest operation is complete.
    if (this.outstanding.length > 0 && this.laterThan(this.outstanding[0]) >= this.limits[queue]) {
      this.retire(COUNTERS[queue], this.limits[queue]);
    }
    if (dwords === 0) return;
    this.outstanding.push({ queue, position, first, end: first + dwords, lowLanes, highLanes });
    for (let code = first; code < first + dwords; code++) this.holders[code]++;
  }

  /** Completes what must be complete once `counter` is at most `count`. */
  retire(counter: WaitCounter, count: number): void {
    const { outstanding, holders } = this;
    let kept = 0;
    for (const operation of outstanding) {
      if (COUNTERS[operation.queue] !== counter || this.laterThan(operation) < count)
        outstanding[kept++] = operation;
      else for (let code = operation.first; code < operation.end; code++) holders[code]--;
    }
    // Popping is far cheaper than setting the length.
    while (outstanding.length > kept) outstanding.pop();
  }

  /** Checks a use of some lanes of a register. A load may overwrite an earlier one of its own `queue`. */
  check(code: number, isWrite: boolean, queue: Queue | undefined, lowLanes: number, highLanes: number): void {
    for (const operation of this.outstanding) {
      if (code < operation.first || code >= operation.end) continue;
      const isStore = operation.queue === Queue.StoreData;
      if (isWrite ? operation.queue === queue && queue !== Queue.ScalarMemory : isStore) continue;
      const sharesLanes = ((operation.lowLanes & lowLanes) | (operation.highLanes & highLanes)) !== 0;
      const anyLane =
        this.holdsAllLanes &&
        (operation.lowLanes | operation.highLanes) !== 0 &&
        (lowLanes | highLanes) !== 0;
      if (isVgpr(code) && !sharesLanes && !anyLane) continue;
      if (this.laterThan(operation) >= this.limits[operation.queue]) continue;

      const wait = `${COUNTER_NAMES[operation.queue]}(${this.laterThan(operation)})`;
      const pending = isStore ? "a store has read it" : "its load is complete";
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
