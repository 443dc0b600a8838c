/** The rows of `ALU_OPS`, `CONTROL_OPS`, `FETCH_OPS` and `RAT_OPS`, which their enums index. */
import type { ChipFeatures } from "../generated/r600-chips.ts";
import type { Format } from "../generated/r600-opcodes.ts";
import type {
  AluEffect,
  BankSwizzle,
  ClauseKind,
  Reduction,
  Slots,
  ValueType,
} from "../generated/r600-vocabulary.ts";
import type { Chip } from "./chip.ts";

export interface OpcodeInfo {
  readonly name: string;
  readonly format: Format;
  /** By class; undefined where the class lacks the opcode. */
  readonly numbers: readonly (number | undefined)[];
  /** What a chip must have, besides being of such a class. */
  readonly needs?: keyof ChipFeatures | undefined;
}

export interface ControlOpInfo extends OpcodeInfo {
  /** Its `target` is an instruction. */
  readonly jumps: boolean;
  readonly clause: ClauseKind;
}

export interface MemoryOpInfo extends OpcodeInfo {
  /** How many words an LDS, GDS or RAT operation gives back. */
  readonly returns: number;
}

/** What a sample, a gather or a query of the level of detail takes. defs/schemas describes the fields. */
export interface SamplingForm {
  readonly gradients?: "quad" | "set";
  readonly hasLod?: true;
  readonly compares?: true;
  readonly gathers?: true;
  readonly hasSetOffsets?: true;
}

export interface FetchOpInfo extends MemoryOpInfo {
  readonly sampling?: SamplingForm | undefined;
}

export type RatOpInfo = MemoryOpInfo;

export interface AluOpInfo extends MemoryOpInfo {
  /** By class. */
  readonly slots: readonly Slots[];
  readonly sources: readonly ValueType[];
  readonly result: ValueType | undefined;
  /** The first two sources can be swapped. */
  readonly commutative: boolean;
  /** Its last source is a parameter. No other source can be one. */
  readonly readsParameter?: boolean;
  readonly effect: AluEffect;
  readonly reduction: Reduction;
  /** The only bank swizzle that it may have, if there is just one. */
  readonly bankSwizzle: BankSwizzle | undefined;
}

export interface OpcodeDoc {
  readonly doc: string;
  /** More than one where classes differ. */
  readonly meanings: readonly string[];
}

export function hasOpcode(chip: Chip, info: OpcodeInfo): boolean {
  return info.numbers[chip.class] !== undefined && (info.needs === undefined || chip.features[info.needs]);
}
