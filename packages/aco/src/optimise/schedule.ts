/**
 * Hoists loads within their blocks, so that other work hides their latency and neighbours form clauses.
 * A load takes along the arithmetic that feeds it, and stops before register demand would cost a wave.
 */
import { MemoryEffect, State, Unit } from "@wavesmith/isa";
import type { RegisterCounts } from "../abi/occupancy.ts";
import { Pseudo, type Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";
import { Kind } from "../machine/value.ts";

/** How many instructions a load may pass, and how many it may take along. */
const WINDOW = 96;
const MAX_GROUP = 12;

/** Needs the demand that liveness leaves on each instruction, and makes it stale. */
export function scheduleLoads(program: Program, budget: RegisterCounts): void {
  const scheduler = new Scheduler(program, budget);
  for (const { body } of program.blocks) {
    for (let i = 1; i < body.length; i++) if (isMovableLoad(body[i])) scheduler.hoist(body, i);
  }
}

function isMovableLoad({ info, order }: Inst): boolean {
  return order !== undefined && order.ordering !== "strict" && info!.memory!.effect !== MemoryEffect.Store;
}

/** Nothing moves across a change to exec or another fixed register. */
function isBoundary({ info, pseudo, definitions }: Inst): boolean {
  if (!info) return pseudo === Pseudo.Start || pseudo === Pseudo.WholeWave;
  return (info.writes & State.Exec) !== 0 || (definitions[0]?.kind === Kind.Fixed && definitions[0].size > 0);
}

function readsCondition({ operands }: Inst): boolean {
  return operands.at(-1)?.kind === Kind.Condition;
}

/** A reload must stay behind its spill, a split with its load, and a condition's two ends together. */
function canTakeAlong(inst: Inst): boolean {
  if (inst.order || inst.pseudo === Pseudo.Reload || inst.pseudo === Pseudo.Split) return false;
  return !readsCondition(inst) && inst.definitions.at(-1)?.kind !== Kind.Condition;
}

class Scheduler {
  private readonly budget: RegisterCounts;
  /** Holds the current stamp for each temporary that the moving group reads. */
  private readonly needed: Int32Array;
  private stamp = 0;

  constructor(program: Program, budget: RegisterCounts) {
    this.budget = budget;
    this.needed = new Int32Array(program.temporaries.length);
  }

  hoist(body: Inst[], from: number): void {
    const load = body[from];
    const group = [load];
    this.stamp++;
    this.need(load);
    let sgprs = definedRegisters(load, Kind.Scalar);
    let vgprs = definedRegisters(load, Kind.Vector);
    let peakSgprs = 0;
    let peakVgprs = 0;
    let best = from;
    let bestGroupSize = 1;

    for (let i = from - 1; i >= 0 && i >= from - WINDOW; i--) {
      const inst = body[i];
      if (isBoundary(inst) || this.mustStayAhead(inst, load)) break;
      if (this.isNeeded(inst)) {
        if (!canTakeAlong(inst) || group.length === MAX_GROUP) break;
        group.push(inst);
        this.need(inst);
        sgprs += definedRegisters(inst, Kind.Scalar);
        vgprs += definedRegisters(inst, Kind.Vector);
        continue;
      }
      peakSgprs = Math.max(peakSgprs, inst.sgprDemand);
      peakVgprs = Math.max(peakVgprs, inst.vgprDemand);
      if (
        (sgprs > 0 && peakSgprs + sgprs > this.budget.sgprs) ||
        (vgprs > 0 && peakVgprs + vgprs > this.budget.vgprs)
      )
        break;
      if (conditionIsLiveBefore(body, i)) continue;
      best = i;
      bestGroupSize = group.length;
    }
    if (best < from) move(body, best, from, group.slice(0, bestGroupSize).reverse());
  }

  /** Loads of one unit keep their order, which is the order in which they return and are used. */
  private mustStayAhead({ order, info }: Inst, load: Inst): boolean {
    if (!order) return false;
    if (order.ordering !== "strict") return info!.unit === load.info!.unit || info!.unit === Unit.Smem;
    return (order.modes & load.order!.modes) !== 0;
  }

  private need({ operands }: Inst): void {
    for (const { id } of operands) if (id >= 0) this.needed[id] = this.stamp;
  }

  private isNeeded({ definitions }: Inst): boolean {
    for (const { id } of definitions) if (id >= 0 && this.needed[id] === this.stamp) return true;
    return false;
  }
}

function definedRegisters({ definitions }: Inst, bank: Kind): number {
  let count = 0;
  for (const { kind, size } of definitions) if (kind === bank) count += size;
  return count;
}

/** A condition is used within a few instructions of its definition, with only copies between. */
function conditionIsLiveBefore(body: readonly Inst[], index: number): boolean {
  for (let i = index; i < body.length; i++) {
    const { info } = body[i];
    if (readsCondition(body[i])) return true;
    if (info && (info.writes & State.Scc || info.memory)) return false;
  }
  return false;
}

/** Moves `group`, which ends at `last`, ahead of `first`. The demand that it leaves is an upper bound. */
function move(body: Inst[], first: number, last: number, group: readonly Inst[]): void {
  const { sgprDemand, vgprDemand } = body[first];
  let sgprs = 0;
  let vgprs = 0;
  let member = group.length - 1;
  let write = last;
  for (let read = last; read >= first; read--) {
    const inst = body[read];
    if (member >= 0 && inst === group[member]) {
      member--;
      sgprs += definedRegisters(inst, Kind.Scalar);
      vgprs += definedRegisters(inst, Kind.Vector);
      continue;
    }
    inst.sgprDemand += sgprs;
    inst.vgprDemand += vgprs;
    body[write--] = inst;
  }
  group.forEach((inst, position) => {
    inst.sgprDemand = sgprDemand + sgprs;
    inst.vgprDemand = vgprDemand + vgprs;
    body[first + position] = inst;
  });
}
