import type { Move } from "../machine/inst.ts";
import { CROSS_BLOCK_BANKS, type MachineBlock, type Program } from "../machine/program.ts";
import { Kind } from "../machine/value.ts";
import { edgeIndex } from "./liveness.ts";

/** The registers of a block's live-in values, in their order: on each edge in, and once inside. */
interface Boundary {
  readonly arrivals: number[][];
  inside: number[];
}

/** Records where values are at the ends of each edge, and makes the parallel copies between the two. */
export class EdgeCopies {
  private readonly program: Program;
  /** By block index, then bank. */
  private readonly boundaries: Boundary[][];

  constructor(program: Program) {
    this.program = program;
    this.boundaries = program.blocks.map(() => CROSS_BLOCK_BANKS.map(() => ({ arrivals: [], inside: [] })));
    for (const { phis } of program.blocks) for (const phi of phis) phi.operandRegisters = [];
  }

  /** A block starts from its first edge. That is the one which skips code, if any does, and has no room for copies. */
  firstArrival(block: MachineBlock, bank: Kind): readonly number[] {
    return this.boundaries[block.index][bank].arrivals[0];
  }

  enter(block: MachineBlock): void {
    for (const bank of CROSS_BLOCK_BANKS)
      this.boundaries[block.index][bank].inside = this.snapshot(block, bank);
  }

  leave(block: MachineBlock): void {
    for (const bank of CROSS_BLOCK_BANKS) {
      for (const successor of block.successors(bank)) {
        const edge = edgeIndex(successor.predecessors(bank), block);
        this.boundaries[successor.index][bank].arrivals[edge] = this.snapshot(successor, bank);
        for (const { result, operands, operandRegisters } of successor.phis) {
          if (result.kind !== bank) continue;
          operandRegisters[edge] = operands[edge].isAllocated ? operands[edge].register : -1;
        }
      }
    }
  }

  resolve(): void {
    for (const block of this.program.blocks) {
      block.logicalPredecessors.forEach((predecessor, edge) => {
        const moves = this.movesInto(block, Kind.Vector, edge);
        if (moves.length > 0) predecessor.logicalMoves = moves;
      });
      block.linearPredecessors.forEach((predecessor, edge) => {
        predecessor.linearMoves[predecessor.linearSuccessors.indexOf(block)] = this.movesInto(
          block,
          Kind.Scalar,
          edge,
        );
      });
    }
  }

  private snapshot(block: MachineBlock, bank: Kind.Scalar | Kind.Vector): number[] {
    return block.liveIn[bank].map(({ register }) => register);
  }

  private movesInto(block: MachineBlock, bank: Kind.Scalar | Kind.Vector, edge: number): Move[] {
    const { arrivals, inside } = this.boundaries[block.index][bank];
    const moves: Move[] = [];
    block.liveIn[bank].forEach((value, i) => {
      if (arrivals[edge][i] !== inside[i]) moves.push({ value, from: arrivals[edge][i], to: inside[i] });
    });
    for (const phi of block.phis) {
      if (phi.result.kind !== bank || phi.leavesUnused(0)) continue;
      const move = {
        value: phi.operands[edge],
        from: phi.operandRegisters[edge],
        to: phi.definitionRegisters[0],
      };
      if (move.value.kind !== Kind.Undefined && move.from !== move.to) moves.push(move);
    }
    return moves;
  }
}
