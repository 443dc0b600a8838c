/** Where a program's parts lie. Addresses count 64-bit words, as the hardware's do. */
import { IndexMode } from "../generated/r600-vocabulary.ts";
import { groupSize } from "./groups.ts";
import type { AluClause, FetchClause, Program } from "./program.ts";

/** The 64-bit words of a fetch, and the alignment of its clause. */
export const FETCH_SIZE = 2;

export interface ProgramLayout {
  /** Of each control-flow instruction, or of its ALU_EXTENDED; then of the end of the last one. */
  readonly addresses: readonly number[];
  /** Of each instruction's clause; 0 where it has none. */
  readonly clauseAddresses: readonly number[];
  readonly size: number;
}

export function layOut(program: Program): ProgramLayout {
  const addresses = [0];
  let next = 0;
  for (const instruction of program) {
    next += instruction.kind === "alu" && needsExtension(instruction) ? 2 : 1;
    addresses.push(next);
  }

  let size = next;
  const clauseAddresses = program.map((instruction) => {
    if (instruction.kind !== "alu" && instruction.kind !== "fetch") return 0;
    const address = instruction.address ?? naturalAddress(instruction, next);
    next = address + clauseSize(instruction);
    size = Math.max(size, next);
    return address;
  });
  return { addresses, clauseAddresses, size };
}

/** Where a clause goes if what precedes it ends at `end`. */
export function naturalAddress(clause: AluClause | FetchClause, end: number): number {
  return clause.kind === "fetch" ? end + (end % FETCH_SIZE) : end;
}

export function clauseSize(clause: AluClause | FetchClause): number {
  if (clause.kind === "fetch") return FETCH_SIZE * clause.fetches.length;
  return clause.groups.reduce((size, group) => size + groupSize(group), 0);
}

export function needsExtension({ locks }: AluClause): boolean {
  return locks.length > 2 || locks.some((lock) => lock.indexMode !== IndexMode.None);
}
