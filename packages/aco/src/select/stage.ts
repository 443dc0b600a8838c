import type { Instr } from "@wavesmith/ir";
import type { Value } from "../machine/value.ts";

/** The part of instruction selection that differs between compute, vertex and fragment shaders. */
export interface StageSelector {
  /** Emits what comes before the shader's own code, starting with `context.defineArguments`. */
  enter(): void;
  /** The components of an input or a system value, or of an op that only this stage has. Undefined for any other. */
  select(instr: Instr): readonly Value[] | undefined;
  /** Emits what comes after the shader's own code. */
  leave(): void;
}
