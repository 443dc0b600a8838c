/**
 * Keeps register demand within a budget while instructions move up. Each unscheduled instruction holds an upper bound
 * on its demand if all the rest run in their first order, so that order always remains a way to finish.
 */
import { Behaviour } from "@wavesmith/isa";
import { Pseudo, type Inst } from "../../machine/inst.ts";
import type { Program } from "../../machine/program.ts";
import { Kind, type Value } from "../../machine/value.ts";
import type { RegisterBudget } from "../../regalloc/budget.ts";
import { LoadKind, type Node } from "./node.ts";

/** The VGPRs that filling a stall must leave free, since a full register file needs copies to fit a tuple. */
const SPARE_VGPRS = 4;
/** The most linear VGPRs that are added, so that parameter loads can move up. */
const MOST_BORROWED = 8;
const UNLIMITED = 2 ** 30 - 1;

enum Fate {
  LivesOn,
  Dies,
  /** It is in a borrowed linear VGPR. */
  Returns,
}

export class Pressure {
  private readonly budget: RegisterBudget;
  private sgprLimit = 0;
  private vgprLimit = 0;
  private readonly borrowable: number;
  private borrowed = 0;
  /** By id: the unscheduled uses in the region, and what happens at the last. */
  private readonly uses: number[];
  private readonly fates: Fate[];
  /** What was last measured: the registers that an instruction adds to the demand of those that it passes. */
  private sgprs = 0;
  private vgprs = 0;

  constructor(program: Program, budget: RegisterBudget) {
    this.budget = budget;
    this.uses = new Array<number>(program.temporaries.length).fill(0);
    this.fates = new Array<Fate>(program.temporaries.length).fill(Fate.LivesOn);
    const { sgprs, vgprs } = budget.atSameOccupancy();
    const spare = vgprs - program.demand[Kind.Vector];
    this.borrowable = loadsLinearParameters(program) ? Math.min(MOST_BORROWED, spare >> 1) : 0;
    this.sgprLimit = sgprs;
    this.vgprLimit = vgprs - this.borrowable;
  }

  add(inst: Inst): void {
    const { operands } = inst;
    for (let i = 0; i < operands.length; i++) {
      const { id } = operands[i];
      if (id < 0) continue;
      this.uses[id]++;
      if (this.fates[id] !== Fate.Returns) this.fates[id] = inst.killsOperand(i) ? Fate.Dies : Fate.LivesOn;
    }
  }

  /** Whether the node can go next. If not, it is put behind the last node that has no registers to spare. */
  hasRoom(node: Node): boolean {
    if (!node.previous) return true;
    if (isLinear(node.inst)) return this.borrowed < this.borrowable;
    this.measure(node.inst);
    const isFiller = node.clause === LoadKind.None;
    node.behind = this.obstacle(node, isFiller, isFiller ? SPARE_VGPRS : 0);
    return !node.behind;
  }

  /** Sets registers aside for a load's result, so that no address is worked out early for a load that cannot follow. */
  reserve(load: Node, isWorthAWave: boolean): boolean {
    if (load.refusedBy && !load.refusedBy.isScheduled) return false;
    this.measureResult(load.inst);
    load.refusedBy = this.obstacle(load, true, 0);
    if (load.refusedBy && isWorthAWave && this.budget.giveUpWave()) {
      this.vgprLimit = this.budget.atSameOccupancy().vgprs - this.borrowable;
      load.refusedBy = undefined;
      return this.reserve(load, true);
    }
    if (!load.refusedBy) this.changeReservation(load, true);
    return !load.refusedBy;
  }

  /** Whether it would take over the registers of an operand, and could not if it ran before that one's other uses. */
  wouldNeedCopy(inst: Inst): boolean {
    const { operands, info, tied } = inst;
    for (let i = 0; i < operands.length; i++) {
      const value = operands[i];
      if (!inst.killsOperand(i) || value.id < 0) continue;
      const takesOver = !info || i === tied || value.definer!.pseudo === Pseudo.Phi;
      if (takesOver && this.uses[value.id] > occurrences(operands, value)) return true;
    }
    return false;
  }

  schedule(node: Node): void {
    const { inst } = node;
    if (node.previous) {
      if (node.hasReservation) this.changeReservation(node, false);
      if (isLinear(inst)) {
        this.borrowed++;
        this.fates[inst.result.id] = Fate.Returns;
      }
      this.measure(inst);
      const { sgprs, vgprs } = this;
      for (
        let passed: Node | undefined = node.previous;
        passed && (sgprs || vgprs);
        passed = passed.previous
      ) {
        passed.inst.sgprDemand += sgprs;
        passed.inst.vgprDemand += vgprs;
      }
    }
    const { operands } = inst;
    for (let i = 0; i < operands.length; i++) {
      const { id } = operands[i];
      if (id < 0 || --this.uses[id] > 0 || this.fates[id] !== Fate.Returns) continue;
      this.fates[id] = Fate.LivesOn;
      this.borrowed--;
    }
  }

  private obstacle(node: Node, countsReserved: boolean, spareVgprs: number): Node | undefined {
    const { sgprs, vgprs } = this;
    if (sgprs <= 0 && vgprs <= 0) return undefined;
    // A long tuple needs its registers in one run, so it also leaves room for gaps.
    const mostSgprs = sgprs > 0 ? this.sgprLimit - sgprs - (sgprs >> 1) : UNLIMITED;
    const mostVgprs = vgprs > 0 ? this.vgprLimit - vgprs - spareVgprs : UNLIMITED;
    for (let passed = node.previous; passed; passed = passed.previous) {
      if (passed.inst.vgprDemand + (countsReserved ? passed.reservedVgprs : 0) > mostVgprs) return passed;
      if (passed.inst.sgprDemand + (countsReserved ? passed.reservedSgprs : 0) > mostSgprs) return passed;
    }
    return undefined;
  }

  private changeReservation(load: Node, isHeld: boolean): void {
    this.measureResult(load.inst);
    // Negating zero would give -0, which V8 cannot keep in an integer field.
    const sgprs = isHeld ? this.sgprs : 0 - this.sgprs;
    const vgprs = isHeld ? this.vgprs : 0 - this.vgprs;
    load.hasReservation = isHeld;
    for (let passed = load.previous; passed; passed = passed.previous) {
      passed.reservedSgprs += sgprs;
      passed.reservedVgprs += vgprs;
    }
  }

  private measureResult({ definitions }: Inst): void {
    this.sgprs = this.vgprs = 0;
    for (let i = 0; i < definitions.length; i++) this.count(definitions[i].kind, definitions[i].size);
  }

  private measure(inst: Inst): void {
    const { operands, tied } = inst;
    this.measureResult(inst);
    // A tied operand that lives on is copied while all the others still hold their registers.
    if (tied >= 0 && !this.wouldDie(operands[tied])) return;
    for (let i = 0; i < operands.length; i++) {
      if (this.wouldDie(operands[i])) this.count(operands[i].kind, -operands[i].size);
    }
  }

  private wouldDie({ id }: Value): boolean {
    return id >= 0 && this.uses[id] === 1 && this.fates[id] === Fate.Dies;
  }

  private count(kind: Kind, registers: number): void {
    if (kind === Kind.Scalar) this.sgprs += registers;
    else if (kind === Kind.Vector) this.vgprs += registers;
  }
}

function isLinear({ definitions }: Inst): boolean {
  return definitions.length > 0 && definitions[0].kind === Kind.Linear;
}

function loadsLinearParameters({ demand, blocks }: Program): boolean {
  const isOne = (inst: Inst): boolean => inst.info?.behaviour === Behaviour.LoadParameter && isLinear(inst);
  return demand[Kind.Linear] > 0 && blocks.some(({ body }) => body.some(isOne));
}

function occurrences(operands: readonly Value[], value: Value): number {
  let count = 0;
  for (const operand of operands) if (operand === value) count++;
  return count;
}
