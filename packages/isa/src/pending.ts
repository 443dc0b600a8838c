/** Signatures of what lands next. */
import type { ShaderBinary } from "./binary.ts";

function pending(): never {
  throw new Error("the instruction tables have not landed yet");
}

export interface AssemblyOptions {
  readonly target: string;
  readonly waveSize?: 32 | 64;
}

export const assemble: (text: string, options: AssemblyOptions) => Uint8Array = pending;
export const disassemble: (bytes: Uint8Array, options: AssemblyOptions) => string = pending;
export const writeElf: (binary: ShaderBinary) => Uint8Array = pending;
