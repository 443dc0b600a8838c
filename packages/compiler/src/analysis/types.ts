/** What `analyse` finds out about a compiled shader. All of it is plain data, which survives JSON. */
import type { OccupancyExplanation, RegisterCounts } from "@wavesmith/aco";
import type { CompiledShader } from "../compile.ts";

export interface ShaderAnalysis<Stats = CompiledShader["stats"]> {
  readonly target: string;
  readonly stage: string;
  readonly stats: Stats;
  /** In the order of their addresses, but an R600 clause follows the instruction that runs it. */
  readonly instructions: readonly AnalysedInstruction[];
  /** In the order of their addresses; the first is the entry. Together they hold every instruction once. */
  readonly blocks: readonly BasicBlock[];
  /** The files that instructions came from and whose text is known, the main file first. */
  readonly sources: readonly SourceText[];
  /** Absent where the target has no model of occupancy. */
  readonly occupancy?: OccupancyExplanation;
}

export interface AnalysedInstruction {
  /** In bytes from the start of the code. */
  readonly offset: number;
  /** As the disassembler prints it, with a branch's target as a block's label. */
  readonly text: string;
  /** The mnemonic without its encoding's suffix, as `describeInstruction` takes it. */
  readonly opcode: string;
  /** Where it came from; both are absent if that is unknown. Lines count from 1. */
  readonly file?: string;
  readonly line?: number;
  /** The registers that hold a value while it runs. Absent where the back end does not say. */
  readonly live?: RegisterCounts;
}

export interface BasicBlock {
  /** What branches to it call it, such as `.L4c`. */
  readonly label: string;
  /** It holds `instructions.slice(start, end)`. */
  readonly start: number;
  readonly end: number;
  /** Where the wave goes next. A wave runs both arms of a divergent `if`, so those follow one another. */
  readonly successors: readonly BlockEdge[];
}

export interface BlockEdge {
  /** An index into `blocks`. */
  readonly block: number;
  /** `taken` is a conditional branch, `jump` an unconditional one, and `next` falls through. */
  readonly kind: "next" | "taken" | "jump";
}

export interface SourceText {
  readonly file: string;
  /** With `\n` for line endings. */
  readonly text: string;
}
