import { list } from "@wavesmith/ir";
import { Move } from "../machine/inst.ts";
import { CROSS_BLOCK_BANKS, type MachineBlock, type Program } from "../machine/program.ts";
import { Kind, registersOf } from "../machine/value.ts";
import { edgeIndex } from "./liveness.ts";

const NO_REGISTERS: readonly number[] = [];

/** The registers of a block's live-in values, in their order: on each edge in, and once inside. */
class Boundary {
  readonly arrivals = list<number[]>();
  inside = NO_REGISTERS;
}

/** Records where values are at the ends of each edge, and makes the parallel copies between the two. */
export class EdgeCopies {
  private readonly program: Program;
  /** One for each bank of each block. */
  private readonly boundaries = list<Boundary>();

  constructor(program: Program) {
    this.program = program;
    for (const { phis } of program.blocks) {
      this.boundaries.push(new Boundary(), new Boundary());
      for (let i = 0; i < phis.length; i++) phis[i].operandRegisters = [];
    }
  }

  /** A block starts from its first edge. That is the one which skips code, if any does, and has no room for copies. */
  firstArrival(block: MachineBlock, bank: Kind): readonly number[] {
    return this.boundary(block, bank).arrivals[0];
  }

  enter(block: MachineBlock): void {
    for (const bank of CROSS_BLOCK_BANKS) this.boundary(block, bank).inside = registersOf(block.liveIn[bank]);
  }

  leave(block: MachineBlock): void {
    for (const bank of CROSS_BLOCK_BANKS) {
      const successors = block.successors(bank);
      for (let i = 0; i < successors.length; i++) this.noteArrival(block, successors[i], bank);
    }
  }

  resolve(): void {
    for (const block of this.program.blocks) {
      const { logicalPredecessors, linearPredecessors } = block;
      for (let edge = 0; edge < logicalPredecessors.length; edge++) {
        const moves = this.movesInto(block, Kind.Vector, edge);
        if (moves.length > 0) logicalPredecessors[edge].logicalMoves = moves;
      }
      for (let edge = 0; edge < linearPredecessors.length; edge++) {
        const { linearMoves, linearSuccessors } = linearPredecessors[edge];
        linearMoves[linearSuccessors.indexOf(block)] = this.movesInto(block, Kind.Scalar, edge);
      }
    }
  }

  private boundary({ index }: MachineBlock, bank: Kind): Boundary {
    return this.boundaries[CROSS_BLOCK_BANKS.length * index + bank];
  }

  private noteArrival(from: MachineBlock, block: MachineBlock, bank: Kind): void {
    const edge = edgeIndex(block.predecessors(bank), from);
    this.boundary(block, bank).arrivals[edge] = registersOf(block.liveIn[bank]);
    for (const { result, operands, operandRegisters } of block.phis) {
      if (result.kind === bank)
        operandRegisters[edge] = operands[edge].isAllocated ? operands[edge].register : -1;
    }
  }

  private movesInto(block: MachineBlock, bank: Kind, edge: number): Move[] {
    const { arrivals, inside } = this.boundary(block, bank);
    const arriving = arrivals[edge];
    const live = block.liveIn[bank];
    const moves = list<Move>();
    for (let i = 0; i < live.length; i++) {
      if (arriving[i] !== inside[i]) moves.push(new Move(live[i], arriving[i], inside[i]));
    }
    for (const phi of block.phis) {
      if (phi.result.kind !== bank || phi.leavesUnused(0)) continue;
      const move = new Move(phi.operands[edge], phi.operandRegisters[edge], phi.definitionRegisters[0]);
      if (move.value.kind !== Kind.Undefined && move.from !== move.to) moves.push(move);
    }
    return moves;
  }
}
