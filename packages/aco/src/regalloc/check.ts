/**
 * Checks a register allocation without trusting anything that the allocator or liveness worked out.
 *
 * It runs the program symbolically: each register holds one dword of one value, or nothing known. Definitions and
 * copies write registers, and every operand must find its own value in the register that it names. Where edges meet,
 * a register keeps only what all of them agree on, so a pass over the fixed point proves it for every path.
 */
import { Pseudo, type Inst, type Move } from "../machine/inst.ts";
import { printInst, printRegister } from "../machine/print.ts";
import { CROSS_BLOCK_BANKS, type MachineBlock, type Program } from "../machine/program.ts";
import { Kind, type Value } from "../machine/value.ts";

/** What each register holds, by code. */
type State = Map<number, string>;

export function checkAllocation(program: Program): void {
  for (const bank of CROSS_BLOCK_BANKS) new Checker(bank).run(program);
}

function dwordOf(value: Value, offset: number): string {
  return value.isConstant ? String(offset === 0 ? value.low : value.high) : `%${value.id}.${offset}`;
}

class Checker {
  private readonly bank: Kind.Scalar | Kind.Vector;
  private readonly entries = new Map<MachineBlock, State>();
  private readonly stale = new Set<MachineBlock>();

  constructor(bank: Kind.Scalar | Kind.Vector) {
    this.bank = bank;
  }

  run({ blocks }: Program): void {
    this.merge(blocks[0], new Map());
    while (this.stale.size > 0) {
      for (const block of blocks) if (this.stale.delete(block)) this.execute(block);
    }
  }

  /** Linear VGPRs never cross an edge, so they can be checked along with the SGPRs. */
  private tracks({ kind }: Value): boolean {
    return kind === this.bank || (kind === Kind.Linear && this.bank === Kind.Scalar);
  }

  private execute(block: MachineBlock): void {
    const state = new Map(this.entries.get(block));
    for (const inst of block.body) {
      this.copy(state, inst.moves?.filter(({ value }) => this.tracks(value)) ?? []);
      inst.operands.forEach(
        (value, i) => this.tracks(value) && this.expect(state, inst, value, inst.operandRegisters[i]),
      );
      this.checkConstraints(inst);
      inst.definitions.forEach(
        (value, i) => this.tracks(value) && write(state, value, inst.definitionRegisters[i]),
      );
    }
    const successors = block.successors(this.bank);
    if (this.bank === Kind.Vector && successors.length > 1 && block.logicalMoves.length > 0) {
      throw new Error(`b${block.index} has copies for one of several logical edges`);
    }
    successors.forEach((successor, edge) => {
      const onEdge = new Map(state);
      this.copy(onEdge, this.bank === Kind.Vector ? block.logicalMoves : block.linearMoves[edge]);
      this.enterPhis(onEdge, block, successor);
      this.merge(successor, onEdge);
    });
  }

  private enterPhis(state: State, from: MachineBlock, block: MachineBlock): void {
    const edge = block.predecessors(this.bank).indexOf(from);
    const phis = block.phis.filter((phi) => phi.result.kind === this.bank && !phi.leavesUnused(0));
    for (const phi of phis) {
      const value = phi.operands[edge];
      if (value.kind !== Kind.Undefined) this.expect(state, phi, value, phi.definitionRegisters[0]);
    }
    for (const phi of phis) write(state, phi.result, phi.definitionRegisters[0]);
  }

  private checkConstraints(inst: Inst): void {
    const { definitions, definitionRegisters, operands, operandRegisters, tied } = inst;
    if (tied >= 0 && operandRegisters[tied] !== definitionRegisters[0])
      fail(inst, "its tied operand is elsewhere");
    const isMisaligned = ({ kind, size }: Value, register: number): boolean =>
      kind === Kind.Scalar && register % Math.min(size, 4) !== 0;
    if (inst.pseudo === Pseudo.Start) return;
    if (definitions.some((value, i) => isMisaligned(value, definitionRegisters[i])))
      fail(inst, "a result is misaligned");
    if (operands.some((value, i) => isMisaligned(value, operandRegisters[i])))
      fail(inst, "an operand is misaligned");
  }

  private expect(state: State, inst: Inst, value: Value, register: number): void {
    for (let offset = 0; offset < value.size; offset++) {
      const held = state.get(register + offset);
      if (held === dwordOf(value, offset)) continue;
      fail(
        inst,
        `${printRegister(register + offset)} holds ${held ?? "nothing known"}, not ${dwordOf(value, offset)}`,
      );
    }
  }

  private copy(state: State, moves: readonly Move[]): void {
    const writes = moves.flatMap(({ value, from, to }) =>
      Array.from({ length: value.size }, (_, offset) => ({
        register: to + offset,
        dword: value.isConstant ? dwordOf(value, offset) : state.get(from + offset),
      })),
    );
    if (new Set(writes.map(({ register }) => register)).size < writes.length) {
      throw new Error("register allocation: a parallel copy writes a register twice");
    }
    for (const { register, dword } of writes) {
      if (dword === undefined) state.delete(register);
      else state.set(register, dword);
    }
  }

  private merge(block: MachineBlock, arriving: State): void {
    const known = this.entries.get(block);
    if (!known) {
      this.entries.set(block, arriving);
      this.stale.add(block);
      return;
    }
    for (const [register, dword] of known) {
      if (arriving.get(register) === dword) continue;
      known.delete(register);
      this.stale.add(block);
    }
  }
}

function write(state: State, value: Value, register: number): void {
  for (let offset = 0; offset < value.size; offset++) state.set(register + offset, dwordOf(value, offset));
}

function fail(inst: Inst, fault: string): never {
  throw new Error(`register allocation: ${fault}: ${printInst(inst)}`);
}
