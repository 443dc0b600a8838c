/** Gathers the loads that could issue soon, with the arithmetic that they need, and lets each kind go together. */
import { list } from "@wavesmith/ir";
import { SHORT_STALL, type Clock } from "./clock.ts";
import { later, LoadKind, Pin, type Node } from "./node.ts";
import type { Pressure } from "./pressure.ts";

/** How far a load may move up, and how many loads are looked at for one that can. */
const REACH = 400;
const LOADS_AHEAD = 16;
/** A clause takes no more loads once it holds this many nodes, and no more of them are looked at. */
const FULL_CLAUSE = 32;
/** By kind: the cycles for which a load holds back, if more of its clause will then be ready. */
const PATIENCE = [8, SHORT_STALL, 8, 0];

export class Clauses {
  private readonly clock: Clock;
  private readonly pressure: Pressure;
  /** By id: the node that defines a temporary. */
  private readonly definers: (Node | undefined)[];
  /** The loads in order. Those before `firstWaiting` have joined a clause, and perhaps some others. */
  private readonly loads = list<Node>();
  private firstWaiting = 0;
  /** By kind: the unscheduled members, each load after its arithmetic. */
  private readonly members = list(list<Node>(), list<Node>(), list<Node>(), list<Node>());
  /** When the latest vector load to issue will be done. */
  private vectorLoadsDoneAt = 0;

  constructor(temporaries: number, clock: Clock, pressure: Pressure) {
    this.clock = clock;
    this.pressure = pressure;
    this.definers = new Array<Node | undefined>(temporaries);
  }

  add(node: Node): void {
    const { operands, definitions } = node.inst;
    let source = node.after;
    for (let i = 0; i < operands.length; i++) {
      if (!this.clock.isExpected(operands[i].id)) continue;
      const definer = this.definers[operands[i].id]!;
      source = later(
        source,
        definer.pin !== Pin.None || definer.load === LoadKind.Vector ? definer : definer.source,
      );
    }
    node.source = source;
    for (let i = 0; i < definitions.length; i++) {
      const { id } = definitions[i];
      if (id < 0) continue;
      this.definers[id] = node;
      this.clock.expect(id);
    }
    if (node.load !== LoadKind.None) this.loads.push(node);
  }

  /** A member that can issue at once. Those that would stall briefly are offered to the clock. */
  next(first: Node): Node | undefined {
    if (this.firstWaiting < this.loads.length) this.admitLoads(first.position + REACH);
    for (let kind = LoadKind.Scalar; kind < LoadKind.None; kind++) {
      const node = this.members[kind].length > 0 ? this.nextOfKind(kind) : undefined;
      if (node) return node;
    }
    return undefined;
  }

  remove(node: Node): void {
    if (node.load === LoadKind.Vector) this.vectorLoadsDoneAt = node.start + node.latency;
    if (node.clause === LoadKind.None) return;
    const members = this.members[node.clause];
    for (let i = members.indexOf(node) + 1; i < members.length; i++) members[i - 1] = members[i];
    members.pop();
  }

  /** A load joins once no long wait stands in its way, and there are registers for its result. */
  private admitLoads(reach: number): void {
    const { loads, members } = this;
    while (this.firstWaiting < loads.length && !isWaiting(loads[this.firstWaiting])) this.firstWaiting++;

    let closedKinds = 0;
    const end = Math.min(loads.length, this.firstWaiting + LOADS_AHEAD);
    for (let i = this.firstWaiting; i < end && loads[i].position <= reach; i++) {
      const load = loads[i];
      const kind = load.load;
      if (closedKinds & (1 << kind) || !isWaiting(load) || this.hasLongWait(load)) continue;
      if (members[kind].length < FULL_CLAUSE && this.pressure.reserve(load, this.couldOverlap(load)))
        this.admit(load, kind);
      else closedKinds |= 1 << kind;
    }
  }

  private hasLongWait({ source }: Node): boolean {
    if (!source) return false;
    return !source.isScheduled || source.start + source.latency > this.clock.now + SHORT_STALL;
  }

  /** Whether going now would save a whole trip to memory, by sharing another's. */
  private couldOverlap({ load }: Node): boolean {
    return (
      load === LoadKind.Vector && (this.members[load].length > 0 || this.vectorLoadsDoneAt > this.clock.now)
    );
  }

  private admit(node: Node, kind: LoadKind): void {
    node.clause = node.load === LoadKind.None ? kind : node.load;
    const { operands } = node.inst;
    for (let i = 0; i < operands.length; i++) {
      const definer = this.clock.isExpected(operands[i].id) ? this.definers[operands[i].id] : undefined;
      if (definer?.clause === LoadKind.None) this.admit(definer, node.clause);
    }
    this.members[node.clause].push(node);
  }

  /** Addresses come first, so that the loads end up side by side. */
  private nextOfKind(kind: LoadKind): Node | undefined {
    const { clock } = this;
    const members = this.members[kind];
    let load: Node | undefined;
    let isMoreComing = false;
    for (let i = 0; i < members.length && i < 2 * FULL_CLAUSE; i++) {
      const node = members[i];
      const cycle = clock.earliest(node, clock.now + SHORT_STALL);
      if (cycle > clock.now + SHORT_STALL) continue;
      const isReady = cycle <= clock.now;
      if ((isReady && load && node.load !== LoadKind.None) || !this.pressure.hasRoom(node)) continue;
      if (!isReady) {
        isMoreComing ||= cycle <= clock.now + PATIENCE[kind];
        clock.offer(node, cycle);
      } else if (node.load === LoadKind.None) return node;
      else load = node;
    }
    return isMoreComing ? undefined : load;
  }
}

function isWaiting(load: Node): boolean {
  return load.clause === LoadKind.None && !load.isScheduled;
}
