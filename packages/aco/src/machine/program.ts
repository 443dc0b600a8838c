import { list } from "@wavesmith/ir";
import { instructionSet, type Chip, type Generation, type InstructionSet, type Opcode } from "@wavesmith/isa";
import type { Inst, Move } from "./inst.ts";
import { Kind, Value } from "./value.ts";

const NO_BLOCKS = list<MachineBlock>();
const NO_MOVES: readonly Move[] = list();

/**
 * A basic block, in two graphs at once. The logical graph is what one lane sees; the linear graph is what the
 * wave does, which runs both arms of a divergent if. Predecessors are in layout order, so a back edge is last.
 */
export class MachineBlock {
  /** Its place in the layout, once it is placed. */
  index = -1;
  loopDepth = 0;
  /** In a loop's header: the index of the loop's last block. */
  loopEnd = -1;
  phis: Inst[] = list();
  /** A block with two linear successors ends in a branch to the second. One with none ends the program. */
  body: Inst[] = list();
  /** Whether every lane is switched off on leaving, after any copies for the logical edge. */
  clearsExec = false;

  logicalPredecessors = NO_BLOCKS;
  logicalSuccessors = NO_BLOCKS;
  linearPredecessors = NO_BLOCKS;
  linearSuccessors = NO_BLOCKS;

  /** What is live on entry, apart from the phis: first in SGPRs, then in VGPRs. */
  readonly liveIn = list(list<Value>(), list<Value>());
  /** The allocator's parallel copy for the logical edge out, and for each linear one. */
  logicalMoves = NO_MOVES;
  linearMoves = list<readonly Move[]>();

  predecessors(bank: Kind): MachineBlock[] {
    return bank === Kind.Vector ? this.logicalPredecessors : this.linearPredecessors;
  }

  successors(bank: Kind): MachineBlock[] {
    return bank === Kind.Vector ? this.logicalSuccessors : this.linearSuccessors;
  }
}

/** The banks whose values may be live from one block to another. */
export const CROSS_BLOCK_BANKS = [Kind.Scalar, Kind.Vector] as const;

/** Pushing onto an array makes room for sixteen more, and most of a block's lists hold one or two. */
export function withItem<Item>(items: Item[], added: Item): Item[] {
  if (items.length === 0) return list(added);
  if (items.length === 1) return list(items[0], added);
  items.push(added);
  return items;
}

export function addLinearEdge(from: MachineBlock, to: MachineBlock): void {
  from.linearSuccessors = withItem(from.linearSuccessors, to);
  from.linearMoves = withItem(from.linearMoves, NO_MOVES);
  to.linearPredecessors = withItem(to.linearPredecessors, from);
}

export function addLogicalEdge(from: MachineBlock, to: MachineBlock): void {
  from.logicalSuccessors = withItem(from.logicalSuccessors, to);
  to.logicalPredecessors = withItem(to.logicalPredecessors, from);
}

export function addEdge(from: MachineBlock, to: MachineBlock): void {
  addLinearEdge(from, to);
  addLogicalEdge(from, to);
}

/** A shader in machine IR, and what the passes so far have found out about it. */
export class Program {
  readonly chip: Chip;
  readonly generation: Generation;
  readonly instructions: InstructionSet;
  readonly waveSize: 32 | 64;
  /** The SGPRs in a lane mask. */
  readonly maskSize: number;
  readonly blocks: MachineBlock[] = list();
  /** By id. */
  readonly temporaries: Value[] = list();

  /** The most registers in use at once, by bank. Liveness sets it. */
  readonly demand = [0, 0, 0];
  /** The joins, last first. Liveness lists them too. */
  joins = list<Inst>();
  /** No more temporaries than this reach from an earlier block to a later one. Removing dead code sets it. */
  mostCrossing = 0;
  /** One past the highest register given out, by bank. The allocator sets it. */
  readonly allocated = [0, 0, 0];

  constantData: Uint32Array | undefined = undefined;
  ldsBytes = 0;
  /** For each lane: private variables first, then spilled VGPRs. */
  scratchBytes = 0;
  sharedVgprs = 0;
  /** How many of `Above.KeptMasks` are used. */
  keptMasks = 0;
  /** The lanes of VGPRs that spilled SGPRs take. */
  spillLanes = 0;
  /** The registers that were spilled, by bank. */
  readonly spilled = [0, 0];
  private marks = 0;

  constructor(chip: Chip, waveSize: 32 | 64) {
    this.chip = chip;
    this.generation = chip.generation;
    this.instructions = instructionSet(chip);
    this.waveSize = waveSize;
    this.maskSize = waveSize / 32;
  }

  temporary(kind: Kind, size: number): Value {
    const value = new Value(this.temporaries.length, kind, size, 0, 0);
    this.temporaries.push(value);
    return value;
  }

  /** A 64-bit scalar opcode, or its twin if lane masks have 32 bits. */
  maskOpcode(opcode: Opcode): Opcode {
    return this.waveSize === 64 ? opcode : this.instructions[opcode]!.narrow!;
  }

  /** A number that no temporary's `mark` holds yet. */
  newMark(): number {
    return ++this.marks;
  }

  /** The VGPRs that sit above the allocated ones. */
  get spillVgprs(): number {
    return Math.ceil(this.spillLanes / this.waveSize);
  }
}
