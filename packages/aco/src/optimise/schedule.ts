/**
 * Reorders the instructions between one write of exec and the next, against the cost model. Loads and their addresses
 * go first, in clauses. The rest keep their order, except that a later one fills in for one that would stall.
 * Instructions only move up, within the register budget, and every search is bounded.
 */
import { costTable, namedValues, type CostTable } from "@wavesmith/isa";
import type { Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";
import type { RegisterBudget } from "../regalloc/budget.ts";
import { computeDemand } from "../regalloc/liveness.ts";
import { Clauses } from "./schedule/clauses.ts";
import { Clock, NEVER, SHORT_STALL } from "./schedule/clock.ts";
import { forEachRegion, LoadKind, nodeFor, Ordering, Pin, type Node } from "./schedule/node.ts";
import { Pressure } from "./schedule/pressure.ts";
import { relievePressure } from "./schedule/relieve.ts";

/** How many instructions are looked at to fill a short stall, and a long one. */
const SHORT_WINDOW = 24;
const LONG_WINDOW = 96;

/** Needs the kills and demand that liveness leaves on each instruction, and makes them stale. */
export function schedule(program: Program, budget: RegisterBudget): void {
  if (budget.vgprsCostWaves && relievePressure(program)) computeDemand(program);
  const scheduler = new Scheduler(program, budget);
  forEachRegion(program, (body, start, end) => scheduler.reorder(body, start, end));
}

class Scheduler {
  private readonly costs: CostTable;
  private readonly clock: Clock;
  private readonly pressure: Pressure;
  private readonly clauses: Clauses;
  private readonly ordering = new Ordering();
  private readonly positionTarget: number;
  private positions = 0;

  constructor(program: Program, budget: RegisterBudget) {
    const { length } = program.temporaries;
    this.costs = costTable(program.generation, program.waveSize);
    this.positionTarget = namedValues(program.generation, "exportTarget").pos0!;
    this.clock = new Clock(length);
    this.pressure = new Pressure(program, budget);
    this.clauses = new Clauses(length, this.clock, this.pressure);
  }

  reorder(body: Inst[], start: number, end: number): void {
    // The first of the unscheduled nodes, which can always go next.
    let first: Node | undefined = this.link(body, start, end);
    for (let i = start; first; i++) {
      const node: Node = this.choose(first);
      body[i] = node.inst;
      this.clock.issue(node);
      this.pressure.schedule(node);
      this.clauses.remove(node);
      const { previous, next } = node;
      if (previous) previous.next = next;
      else first = next;
      if (next) next.previous = previous;
    }
  }

  private link(body: readonly Inst[], start: number, end: number): Node {
    const first = this.add(body[start]);
    for (let i = start + 1, last = first; i < end; i++) {
      const node = this.add(body[i]);
      node.previous = last;
      last = last.next = node;
    }
    return first;
  }

  private add(inst: Inst): Node {
    const node = nodeFor(inst, this.positions++, this.costs, this.positionTarget);
    this.ordering.add(node);
    this.pressure.add(inst);
    this.clauses.add(node);
    return node;
  }

  private choose(first: Node): Node {
    const { clock, pressure } = this;
    const firstAt = clock.earliest(first, NEVER);
    // Much may be waiting for M0, and the loads can fill the gap that it needs.
    if (first.pin === Pin.FixedWrite && firstAt <= clock.now) return first;
    const member = this.clauses.next(first);
    if (member) return member;

    const isHeldBack = first.load !== LoadKind.None && clock.soonestAt < NEVER;
    if (!isHeldBack) {
      if (firstAt <= clock.now) return first;
      clock.offer(first, firstAt);
    }
    let window = firstAt - clock.now > SHORT_STALL ? LONG_WINDOW : SHORT_WINDOW;
    for (let node = first.next; node && window > 0; node = node.next, window--) {
      if (node.load !== LoadKind.None) continue;
      const cycle = clock.earliest(node, clock.soonestAt - 1);
      if (cycle >= clock.soonestAt || pressure.wouldNeedCopy(node.inst) || !pressure.hasRoom(node)) continue;
      if (cycle <= clock.now) return node;
      clock.offer(node, cycle);
    }
    return clock.soonest!;
  }
}
