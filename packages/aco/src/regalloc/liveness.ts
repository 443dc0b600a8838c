/** Which temporaries are live where. Each bank follows its own control-flow graph. */
import { list } from "@wavesmith/ir";
import { Pseudo, type Inst } from "../machine/inst.ts";
import { CROSS_BLOCK_BANKS, withItem, type MachineBlock, type Program } from "../machine/program.ts";
import { BANKS, Kind, type Value } from "../machine/value.ts";

export function computeLiveness(program: Program): void {
  computeLiveSets(program);
  computeDemand(program);
}

/** Fills each block's `liveIn`, by walking up from every use to the definition. A lone block has none. */
export function computeLiveSets(program: Program, isChecking = false): void {
  const { blocks, temporaries } = program;
  if (blocks.length === 1 && !isChecking) return;
  const homes = new Array<MachineBlock | undefined>(temporaries.length);
  // The blocks that need each temporary on entry, as linked lists.
  const firstUse = new Array<number | undefined>(temporaries.length);
  const useBlocks = list<MachineBlock>();
  const nextUse: number[] = [];
  const noteUse = ({ id, kind }: Value, block: MachineBlock): void => {
    if (kind > Kind.Vector || homes[id] === block) return;
    nextUse.push(firstUse[id] ?? -1);
    firstUse[id] = useBlocks.push(block) - 1;
  };

  for (const block of blocks) {
    block.liveIn[Kind.Scalar] = list();
    block.liveIn[Kind.Vector] = list();
    for (const phi of block.phis) homes[phi.result.id] = block;
    for (const { definitions, operands } of block.body) {
      for (let i = 0; i < operands.length; i++) noteUse(operands[i], block);
      for (let i = 0; i < definitions.length; i++)
        if (definitions[i].id >= 0) homes[definitions[i].id] = block;
    }
  }
  for (const block of blocks) {
    for (const { result, operands } of block.phis) {
      const predecessors = block.predecessors(result.kind);
      for (let i = 0; i < operands.length; i++) noteUse(operands[i], predecessors[i]);
    }
  }

  const pending = list<MachineBlock>();
  for (let id = 0; id < temporaries.length; id++) {
    const first = firstUse[id];
    if (first === undefined) continue;
    const value = temporaries[id];
    for (let use = first; use >= 0; use = nextUse[use]) pending.push(useBlocks[use]);
    for (let block = pending.pop(); block; block = pending.pop()) {
      const live = block.liveIn[value.kind];
      if (block === homes[id] || live.at(-1) === value) continue;
      block.liveIn[value.kind] = withItem(live, value);
      for (const predecessor of block.predecessors(value.kind)) pending.push(predecessor);
    }
  }
}

/** Visits what is live at the end of a block, perhaps more than once. */
function forEachLiveOut(block: MachineBlock, visit: (value: Value) => void): void {
  for (const bank of CROSS_BLOCK_BANKS) {
    for (const successor of block.successors(bank)) {
      const live = successor.liveIn[bank];
      for (let i = 0; i < live.length; i++) visit(live[i]);
      if (successor.phis.length === 0) continue;
      const edge = edgeIndex(successor.predecessors(bank), block);
      for (const { result, operands } of successor.phis) {
        if (result.kind === bank && operands[edge].isAllocated) visit(operands[edge]);
      }
    }
  }
}

/** A block's place among some predecessors. They are in layout order, and a loop's exit may have thousands. */
export function edgeIndex(predecessors: readonly MachineBlock[], block: MachineBlock): number {
  let low = 0;
  let high = predecessors.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (predecessors[middle].index < block.index) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Sets each instruction's kills and register demand, and the program's. Needs the live sets. */
export function computeDemand(program: Program): void {
  const walker = new DemandWalker(program);
  for (let i = program.blocks.length - 1; i >= 0; i--) walker.walk(program.blocks[i]);
}

class DemandWalker {
  private readonly program: Program;
  /** The mark of each temporary that is live. */
  private live = 0;
  /** The registers that are live now, by bank. */
  private readonly current = [0, 0, 0];

  constructor(program: Program) {
    this.program = program;
    program.joins = list();
    for (const bank of BANKS) program.demand[bank] = 0;
  }

  walk(block: MachineBlock): void {
    const { current, program } = this;
    this.live = program.newMark();
    current[Kind.Scalar] = current[Kind.Vector] = current[Kind.Linear] = 0;
    if (block.linearSuccessors.length > 0) forEachLiveOut(block, (value) => this.makeLive(value));
    for (let i = block.body.length - 1; i >= 0; i--) this.step(block.body[i]);
    for (const phi of block.phis) {
      phi.unused = phi.result.mark === this.live ? 0 : 1;
      this.makeLive(phi.result);
    }
    this.notePeak(current[Kind.Scalar], current[Kind.Vector], 0);
  }

  private makeLive(value: Value): void {
    if (value.mark === this.live) return;
    value.mark = this.live;
    this.current[value.kind] += value.size;
  }

  /** Definitions may reuse the registers of operands that die, so the demand is the larger of before and after. */
  private step(inst: Inst): void {
    const { current, live } = this;
    const { definitions, operands } = inst;
    let unused = 0;
    for (let i = 0; i < definitions.length; i++) {
      if (!definitions[i].isAllocated || definitions[i].mark === live) continue;
      unused |= 1 << i;
      this.makeLive(definitions[i]);
    }
    const sgprs = current[Kind.Scalar];
    const vgprs = current[Kind.Vector];
    const linear = current[Kind.Linear];
    for (let i = 0; i < definitions.length; i++) {
      const value = definitions[i];
      if (!value.isAllocated) continue;
      current[value.kind] -= value.size;
      value.mark = 0;
    }

    let kills = 0;
    for (let i = 0; i < operands.length; i++)
      if (operands[i].isAllocated && operands[i].mark !== live) kills |= 1 << i;
    for (let i = 0; i < operands.length; i++) if (kills & (1 << i)) this.makeLive(operands[i]);
    inst.unused = unused;
    inst.kills = kills;
    if (inst.pseudo === Pseudo.Join) this.program.joins.push(inst);

    // A tied operand that lives on is copied first, while all the others still hold their registers.
    const copied = inst.tied >= 0 && !inst.killsOperand(inst.tied) ? operands[inst.tied] : undefined;
    if (copied) current[copied.kind] += copied.size;
    inst.sgprDemand = Math.max(sgprs, current[Kind.Scalar]);
    inst.vgprDemand = Math.max(vgprs, current[Kind.Vector]);
    this.notePeak(inst.sgprDemand, inst.vgprDemand, Math.max(linear, current[Kind.Linear]));
    if (copied) current[copied.kind] -= copied.size;
  }

  private notePeak(sgprs: number, vgprs: number, linear: number): void {
    const { demand } = this.program;
    if (sgprs > demand[Kind.Scalar]) demand[Kind.Scalar] = sgprs;
    if (vgprs > demand[Kind.Vector]) demand[Kind.Vector] = vgprs;
    if (linear > demand[Kind.Linear]) demand[Kind.Linear] = linear;
  }
}
