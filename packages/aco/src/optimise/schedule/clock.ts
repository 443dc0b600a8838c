/** The scheduler's guess at when each instruction issues and each value arrives. It runs on from block to block. */
import { Kind } from "../../machine/value.ts";
import { LoadKind, Pin, type Node } from "./node.ts";

export const NEVER = 2 ** 30 - 1;
/** A stall of up to this many cycles is short: for an ALU, LDS or the scalar cache. */
export const SHORT_STALL = 40;
/** Any more in flight are forgotten, which bounds the work for each. */
const MOST_SCALAR_LOADS = 16;

export class Clock {
  /** The cycle in which the next instruction could issue. */
  now = 0;
  /** By id: the cycle in which a temporary can be used. */
  private readonly readyAt: number[];
  /** The results of the scalar loads that nothing has waited for. They return in any order, so a wait is for all. */
  private readonly scalarLoads: number[] = [];

  /** Of the nodes that were offered since the last issue, the one that would stall least. */
  soonest: Node | undefined = undefined;
  soonestAt = NEVER;

  constructor(temporaries: number) {
    this.readyAt = new Array<number>(temporaries).fill(0);
  }

  /** Says that a temporary has yet to be defined. */
  expect(id: number): void {
    this.readyAt[id] = NEVER;
  }

  isExpected(id: number): boolean {
    return id >= 0 && this.readyAt[id] === NEVER;
  }

  /** The first cycle in which a node could issue, or some cycle past `limit` if it could not by then. */
  earliest(node: Node, limit: number): number {
    const { readyAt } = this;
    const { awaited, after, behind } = node;
    if (awaited >= 0 && readyAt[awaited] > limit) return NEVER;
    if (node.previous && (node.pin !== Pin.None || (behind && !behind.isScheduled))) return NEVER;
    if (after && !after.isScheduled) return NEVER;
    // A write of M0 needs one instruction between it and a reader.
    let cycle = after?.pin === Pin.FixedWrite ? after.start + 2 * after.issue : 0;
    const { operands } = node.inst;
    for (let i = 0; i < operands.length; i++) {
      const { id } = operands[i];
      if (id < 0 || readyAt[id] <= cycle) continue;
      cycle = readyAt[id];
      node.awaited = id;
    }
    return cycle;
  }

  /** Notes a node that could go next, but for a stall. */
  offer(node: Node, cycle: number): void {
    if (cycle >= this.soonestAt) return;
    this.soonest = node;
    this.soonestAt = cycle;
  }

  /** The node is either ready now, or the soonest of those that were offered. */
  issue(node: Node): void {
    const stalls = node === this.soonest && this.soonestAt < NEVER;
    node.start = stalls ? Math.max(this.now, this.soonestAt) : this.now;
    this.now = node.start + node.issue;
    this.soonestAt = NEVER;
    const { definitions } = node.inst;
    for (let i = 0; i < definitions.length; i++) {
      if (definitions[i].id >= 0) this.readyAt[definitions[i].id] = node.start + node.latency;
    }
    if (this.scalarLoads.length > 0 || node.load === LoadKind.Scalar) this.trackScalarLoads(node);
  }

  private trackScalarLoads({ inst, load }: Node): void {
    const { scalarLoads, readyAt } = this;
    const { operands } = inst;
    for (let i = 0; i < operands.length; i++) {
      if (operands[i].kind === Kind.Scalar && scalarLoads.includes(operands[i].id)) scalarLoads.length = 0;
    }
    if (load !== LoadKind.Scalar) return;
    // The rest share one time, so the oldest speaks for them.
    const cycle = Math.max(readyAt[inst.result.id], readyAt[scalarLoads.at(0) ?? inst.result.id]);
    if (scalarLoads.push(inst.result.id) > MOST_SCALAR_LOADS) scalarLoads.shift();
    for (const id of scalarLoads) readyAt[id] = cycle;
  }
}
