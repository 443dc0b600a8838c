import { CHIPS, type ChipClass, type ChipFeatures } from "../generated/r600-chips.ts";

export interface ChipLimits {
  readonly waveSize: number;
  /** GPRs that keep their values from one clause to the next. */
  readonly gprs: number;
  /** The GPRs after those, which last only for an ALU clause. */
  readonly clauseTemporaries: number;
  readonly literalsPerGroup: number;
  /** How many reads of constants a group may make. */
  readonly constantReads: number;
  /** The channels that one such read covers: one, or the pair xy or zw. */
  readonly constantReadWidth: number;
  readonly constantBuffers: number;
  /** A lock with an index mode reaches only the buffers below this. */
  readonly indexableConstantBuffers: number;
  /** How many locks an ALU clause may have. */
  readonly constantLocks: number;
  /** The 64-bit words of an ALU clause: its instructions and its pairs of literals. */
  readonly aluClauseSlots: number;
  readonly fetchClauseLength: number;
  /** The stack elements that a loop or a whole-quad push takes. A plain push takes one. */
  readonly stackEntrySize: number;
  /** Further elements that are needed while any plain push is on the stack. */
  readonly stackPushReserve: number;
  /** Further elements that are needed whenever the stack is used. */
  readonly stackReserve: number;
  readonly ldsBytes: number;
}

export interface Chip extends ChipLimits {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly class: ChipClass;
  readonly features: ChipFeatures;
}

/** The chip with this name or alias, in either case. */
export function findChip(name: string): Chip | undefined {
  const wanted = name.toLowerCase();
  return CHIPS.find((chip) => chip.name === wanted || chip.aliases.includes(wanted));
}
