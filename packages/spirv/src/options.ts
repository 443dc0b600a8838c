import type { Stage } from "@wavesmith/ir";

/** A number is converted to the constant's declared type; `{ bits }` is its bit pattern. */
export type SpecializationValue = number | bigint | boolean | { readonly bits: number | bigint };

export interface ReadOptions {
  /** With `stage`, picks one of several entry points. */
  readonly entryPoint?: string;
  readonly stage?: Stage;
  /** Values for specialization constants, by their SpecId. */
  readonly specialization?: ReadonlyMap<number, SpecializationValue>;
  /** Builds exactly what is written, with no folding. Calls are still inlined, and variables put in SSA form. */
  readonly raw?: boolean;
  /** The source file of lines for which the module names none. */
  readonly file?: string;
}

export interface EntryPoint {
  readonly name: string;
  /** Undefined for a stage that cannot be compiled. */
  readonly stage: Stage | undefined;
  /** SPIR-V's name for the stage, such as `GLCompute`. */
  readonly model: string;
}
