/** Signatures of what lands next. */
import type { Target } from "./chip.ts";
import type { Generation } from "./generated/chips.ts";
import type { MachineInstruction } from "./generated/machine-instruction.ts";
import type { InstructionSet, OperandInfo } from "./opcode-info.ts";
import type { ShaderBinary } from "./binary.ts";

function pending(): never {
  throw new Error("the instruction tables have not landed yet");
}

export interface Decoded {
  readonly instruction: MachineInstruction;
  /** In dwords. */
  readonly length: number;
}

/** How many operations may stay outstanding. A counter at its limit, or above, is not waited for. */
export interface WaitCounts {
  vm: number;
  exp: number;
  lgkm: number;
}

export interface AssemblyOptions {
  readonly target: string;
  readonly waveSize?: 32 | 64;
}

export const instructionSet: (target: Target) => InstructionSet = pending;
/** Appends unsigned words. */
export const encode: (instruction: MachineInstruction, target: Target, words: number[]) => void = pending;
export const decode: (words: Uint32Array, index: number, target: Target) => Decoded | undefined = pending;
export const operandDwords: (
  instruction: MachineInstruction,
  operand: OperandInfo,
  target: Target,
  waveSize: number,
) => number = pending;
export const packWaitCounts: (generation: Generation, counts: WaitCounts) => number = pending;
export const unpackWaitCounts: (generation: Generation, immediate: number) => WaitCounts = pending;
export const waitCountLimits: (generation: Generation) => Readonly<WaitCounts & { vs: number }> = pending;
export const assemble: (text: string, options: AssemblyOptions) => Uint8Array = pending;
export const disassemble: (bytes: Uint8Array, options: AssemblyOptions) => string = pending;
export const writeElf: (binary: ShaderBinary) => Uint8Array = pending;
