/** The read-port rules, for groups of real instructions. */
import { ALU_OPS } from "../../generated/r600-opcodes.ts";
import { Select } from "../../generated/r600-vocabulary.ts";
import type { Chip } from "../chip.ts";
import type { AluGroup, AluInstruction } from "../program.ts";
import { INLINE_CONSTANTS, isConstantFile, isGpr, lockOf } from "../selects.ts";
import {
  ANY_SWIZZLE,
  BankSwizzleSolver,
  constantRead,
  gprRead,
  IMMEDIATE_READ,
  NO_READ,
  PREVIOUS_READ,
} from "./read-ports.ts";

const solvers = new WeakMap<Chip, BankSwizzleSolver>();

/** Gives the group's instructions swizzles that work. If none do, it changes nothing and returns false. */
export function assignBankSwizzles(chip: Chip, group: AluGroup): boolean {
  const solver = load(chip, group, false);
  if (!solver.solve()) return false;
  group.slots.forEach((instruction, slot) => {
    if (instruction) instruction.bankSwizzle = solver.swizzles[slot];
  });
  return true;
}

/** Why the group cannot read its sources with the swizzles that it has, if it cannot. */
export function findReadMistake(chip: Chip, group: AluGroup): string | undefined {
  const solver = load(chip, group, true);
  if (solver.solve()) return undefined;
  if (!solver.constantsFit()) {
    const unit = chip.constantReadWidth === 1 ? "constants" : "pairs of constants (xy or zw)";
    return `a group reads at most ${chip.constantReads} ${unit}`;
  }
  if (!solver.transConstantsFit())
    return "slot t reads at most two constants, literal and inline ones included";
  return load(chip, group, false).solve()
    ? "the bank swizzles clash over a read port; others would work"
    : "no bank swizzles give every source a read port";
}

function load(chip: Chip, { slots }: AluGroup, keepSwizzles: boolean): BankSwizzleSolver {
  if (!solvers.has(chip)) solvers.set(chip, new BankSwizzleSolver(chip));
  const solver = solvers.get(chip)!;
  solver.clear();
  slots.forEach((instruction, slot) => {
    if (!instruction) return;
    const swizzle = keepSwizzles
      ? instruction.bankSwizzle
      : (ALU_OPS[instruction.op].bankSwizzle ?? ANY_SWIZZLE);
    solver.set(
      slot,
      readOf(chip, instruction, 0),
      readOf(chip, instruction, 1),
      readOf(chip, instruction, 2),
      swizzle,
    );
  });
  return solver;
}

function readOf(chip: Chip, { op, sources }: AluInstruction, index: number): number {
  if (index >= Math.min(ALU_OPS[op].sources.length, sources.length)) return NO_READ;
  const { select, channel, relative } = sources[index];
  // A relative read is of some other register than the plain one.
  const identity = 2 * select + Number(relative);
  if (isGpr(select)) return gprRead(identity, channel);
  if (select === Select.PreviousVector || select === Select.PreviousScalar) return PREVIOUS_READ;
  if (select === Select.Literal || INLINE_CONSTANTS.has(select)) return IMMEDIATE_READ;
  return lockOf(chip, select) >= 0 || isConstantFile(chip, select)
    ? constantRead(identity, channel)
    : NO_READ;
}
