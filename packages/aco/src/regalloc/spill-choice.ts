/** Chooses the temporaries to keep in memory. A spilled one needs a register only at its definition and uses. */
import { Pseudo, type Inst } from "../machine/inst.ts";
import type { MachineBlock, Program } from "../machine/program.ts";
import type { Kind, Value } from "../machine/value.ts";

/** How much more often code in a loop is taken to run. */
const LOOP_WEIGHT = 8;

/** Enough temporaries of one bank that the rest fit in `limit` registers. Needs liveness. */
export function chooseSpills(program: Program, bank: Kind.Scalar | Kind.Vector, limit: number): Set<Value> {
  const chooser = new Chooser(program, bank, limit);
  for (const block of program.blocks) chooser.visit(block);
  return chooser.spilled;
}

/** With no liveness: the temporaries that would make more than `limit` reach from an earlier block to a later one. */
export function chooseFromCrowds({ blocks, temporaries }: Program, bank: Kind, limit: number): Set<Value> {
  const lastBlocks = new Int32Array(temporaries.length);
  const noteUse = ({ id, kind }: Value, { index }: MachineBlock): void => {
    if (kind === bank && lastBlocks[id] < index) lastBlocks[id] = index;
  };
  for (const block of blocks) {
    for (const { operands } of block.body) for (const value of operands) noteUse(value, block);
    for (const { result, operands } of block.phis) {
      block.predecessors(result.kind).forEach((from, edge) => noteUse(operands[edge], from));
    }
  }

  const chosen = new Set<Value>();
  const endingAt = new Int32Array(blocks.length);
  let open = 0;
  for (const { index, phis, body } of blocks) {
    open -= endingAt[index];
    for (const { definitions } of phis.concat(body)) {
      for (const value of definitions) {
        if (value.kind !== bank || lastBlocks[value.id] <= index) continue;
        if (open >= limit) chosen.add(value);
        else {
          open++;
          endingAt[lastBlocks[value.id]]++;
        }
      }
    }
  }
  return chosen;
}

class Chooser {
  readonly spilled = new Set<Value>();
  private readonly bank: Kind.Scalar | Kind.Vector;
  private readonly limit: number;
  /** By id: what spilling costs, and where the last use is. */
  private readonly costs: Float64Array;
  private readonly lastUses: Int32Array;
  private readonly resident = new Set<Value>();
  private residentSize = 0;
  private place = 0;

  constructor(program: Program, bank: Kind.Scalar | Kind.Vector, limit: number) {
    this.bank = bank;
    this.limit = limit;
    this.costs = new Float64Array(program.temporaries.length);
    this.lastUses = new Int32Array(program.temporaries.length);
    this.weigh(program);
  }

  visit(block: MachineBlock): void {
    this.resident.clear();
    this.residentSize = 0;
    for (const value of block.liveIn[this.bank]) this.admit(value);
    for (const phi of block.phis) this.admit(phi.result);
    this.makeRoom(0, []);
    for (const phi of block.phis) if (phi.leavesUnused(0)) this.release(phi.result);
    for (const inst of block.body) this.step(inst);
  }

  private weigh({ blocks }: Program): void {
    let place = 0;
    for (const block of blocks) {
      const weight = LOOP_WEIGHT ** Math.min(block.loopDepth, 4);
      for (const phi of block.phis) this.weighValues(phi, place, weight);
      for (const inst of block.body) {
        const isTransfer = inst.pseudo === Pseudo.Reload || inst.pseudo === Pseudo.Spill;
        this.weighValues(inst, ++place, isTransfer ? Infinity : weight);
      }
    }
  }

  private weighValues({ definitions, operands }: Inst, place: number, weight: number): void {
    for (const { id } of definitions.concat(operands)) {
      if (id < 0) continue;
      this.costs[id] += weight;
      this.lastUses[id] = place;
    }
  }

  private step(inst: Inst): void {
    const { operands, definitions, tied } = inst;
    this.place++;
    const copied =
      tied >= 0 && !inst.killsOperand(tied) && this.resident.has(operands[tied]) ? operands[tied].size : 0;
    this.makeRoom(this.spilledSize(operands) + copied, operands);
    operands.forEach((value, position) => inst.killsOperand(position) && this.release(value));
    for (const value of definitions) this.admit(value);
    this.makeRoom(this.spilledSize(definitions), definitions);
    definitions.forEach((value, position) => inst.leavesUnused(position) && this.release(value));
  }

  private spilledSize(values: readonly Value[]): number {
    let size = 0;
    for (let i = 0; i < values.length; i++) {
      if (this.spilled.has(values[i]) && values.indexOf(values[i]) === i) size += values[i].size;
    }
    return size;
  }

  /** Spills whatever frees a register for longest at the least cost, until `extra` more registers fit. */
  private makeRoom(extra: number, inUse: readonly Value[]): void {
    while (this.residentSize + extra > this.limit) {
      let victim: Value | undefined;
      let bestGain = 0;
      for (const value of this.resident) {
        const gain = Math.max(this.lastUses[value.id] - this.place, 1) / this.costs[value.id];
        if (gain <= bestGain || inUse.includes(value)) continue;
        victim = value;
        bestGain = gain;
      }
      if (!victim) return;
      this.release(victim);
      this.spilled.add(victim);
    }
  }

  private admit(value: Value): void {
    if (value.kind !== this.bank || this.spilled.has(value)) return;
    this.resident.add(value);
    this.residentSize += value.size;
  }

  private release(value: Value): void {
    if (this.resident.delete(value)) this.residentSize -= value.size;
  }
}
