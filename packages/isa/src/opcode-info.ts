/** What the tables say about one opcode on one generation. */
import type { Format } from "./generated/formats.ts";
import type { Opcode } from "./generated/opcode.ts";
import type {
  AtomicOperation,
  Behaviour,
  BranchKind,
  Half,
  MemoryEffect,
  MemorySpace,
  OperandKind,
  OperandType,
  SizeRule,
  Unit,
  WaitCounter,
} from "./generated/vocabulary.ts";

/**
 * A definition or an operand. Their order is the same on every generation and in every encoding:
 *
 * | Kind | Definitions | Operands |
 * |-|-|-|
 * | ALU | result, carry | a, b, c, and the old result where it is read |
 * | scalar memory | result | base, soffset, data |
 * | buffer | result | resource, address, soffset, data |
 * | image | result | resource, sampler, address, data |
 * | flat, global, scratch | result | address, base, data |
 * | LDS | result | address, data, data2 |
 *
 * Only what the opcode has is listed, except that an image instruction without a sampler, and a flat one,
 * have `OFF` in that place. An LDS compare-swap takes the comparand, then the replacement.
 */
export interface OperandInfo {
  readonly name: string;
  readonly kind: OperandKind;
  readonly type: OperandType;
  /** Its size where `size` is `Fixed`; otherwise ask `operandDwords`. */
  readonly dwords: number;
  readonly size: SizeRule;
  /** The operand is the register of definition 0, read before it is written. A buffer or image atomic's data is. */
  readonly tied: boolean;
  /** It may be `OFF`. An atomic's result is `OFF` unless `glc` is set. */
  readonly optional: boolean;
}

export interface MemoryInfo {
  readonly effect: MemoryEffect;
  readonly space: MemorySpace;
  /** Bytes of memory in one access; 0 where a format decides. */
  readonly bytes: number;
  /** A narrow load sign-extends. */
  readonly signed: boolean;
  /** Which half of the register a 16-bit access uses. */
  readonly half: Half;
  /** The channels that a formatted buffer access moves, and otherwise 0. */
  readonly components: number;
  /** The formatted channels have 16 bits. */
  readonly d16: boolean;
  readonly atomic: AtomicOperation | undefined;
  /** For two LDS accesses in one instruction, the bytes in a unit of `offset` and `offset1`; otherwise 0. */
  readonly pairStride: number;
  /** There is no address operand: four times the lane number is added instead. */
  readonly addsLane: boolean;
  /** `ImageFeature` bits. */
  readonly image: number;
  /** The dwords in each part of a ray's address. */
  readonly rayAddress: readonly number[] | undefined;
}

export interface OpcodeInfo {
  readonly opcode: Opcode;
  /** The mnemonic on this generation. */
  readonly name: string;
  readonly format: Format;
  /** True too for opcodes whose own format is VOP3 or VOP3P. */
  readonly hasVop3: boolean;
  readonly hasDpp: boolean;
  readonly hasSdwa: boolean;
  readonly hasVop3Dpp: boolean;
  /** In a short encoding, a lane mask must be `VCC`. From GFX10, the definition of `v_cmpx` must be `EXEC`. */
  readonly definitions: readonly OperandInfo[];
  readonly operands: readonly OperandInfo[];
  /** `State` bits that are read without being operands. */
  readonly reads: number;
  readonly writes: number;
  /** Gives the same result with operands 0 and 1 exchanged; the opcode itself if it is commutative. */
  readonly swapped: Opcode | undefined;
  /** The compare with the opposite result. */
  readonly inverse: Opcode | undefined;
  /** The compare that also writes exec. */
  readonly cmpx: Opcode | undefined;
  /** The multiply-add whose addend is tied to its result, such as `v_fmac_f32`. */
  readonly tied: Opcode | undefined;
  /** The multiply-add whose operand 2 is the literal, such as `v_fmaak_f32`. */
  readonly literalAddend: Opcode | undefined;
  /** The multiply-add whose operand 1 is the literal, such as `v_fmamk_f32`. */
  readonly literalFactor: Opcode | undefined;
  /** The scalar instruction that does to 32 bits what this one does to 64. */
  readonly narrow: Opcode | undefined;
  /** Bit n says that `neg` and `abs` apply to operand n. */
  readonly inputModifiers: number;
  /** `omod` and a float `clamp` apply. */
  readonly outputModifiers: boolean;
  /** `clamp` saturates an integer result. */
  readonly saturates: boolean;
  /** A 16-bit result leaves the rest of its register alone, rather than clearing it. */
  readonly keepsOtherHalf: boolean;
  /** The operation is done on each 16-bit half. */
  readonly packed: boolean;
  readonly unit: Unit;
  readonly branch: BranchKind;
  readonly memory: MemoryInfo | undefined;
  readonly behaviour: Behaviour | undefined;
  /** What a `WaitCounter` behaviour waits on. */
  readonly counter: WaitCounter | undefined;
}

/** Indexed by `Opcode`; undefined where the target lacks the instruction. */
export type InstructionSet = readonly (OpcodeInfo | undefined)[];
