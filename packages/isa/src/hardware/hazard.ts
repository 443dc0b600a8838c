/** A record of defs/amd/hazards.yaml; its schema describes the fields. */
import type { Generation } from "../generated/chips.ts";
import type { OpcodeInfo } from "../opcode-info.ts";
import type { InstructionFacts, RegisterKind, Registers } from "./facts.ts";
import type { DependencyCounter } from "./immediates.ts";

type InstructionClass = (facts: InstructionFacts) => boolean;

export interface HazardStep {
  readonly is: InstructionClass;
  /** False if no instruction with this opcode is in the class. */
  readonly mayBe: (facts: { readonly info: OpcodeInfo }) => boolean;
  /** The instruction must have a register of the kind `only` among these, which is remembered if `holds`. */
  readonly needs: Registers | undefined;
  readonly only: RegisterKind;
  readonly holds: boolean;
  readonly uses: Registers | undefined;
  /** The wait states, or VALUs, that make the step harmless; 0 if no number does. */
  readonly limit: number;
  readonly countsValu: boolean;
  readonly transcendentalLimit: number;
  readonly keepsCounting: boolean;
  readonly unless: readonly InstructionClass[];
}

export interface Hazard {
  readonly name: string;
  readonly doc: string;
  readonly since: Generation;
  readonly until: Generation;
  readonly waveSize: 32 | 64 | undefined;
  readonly endsOnOverwrite: boolean;
  /** Last steps that the compiler guards but the emulator lets pass, as other compilers leave them unguarded. */
  readonly disputed: InstructionClass | undefined;
  readonly steps: readonly HazardStep[];
  readonly fix:
    "wait_states" | "vector_nop" | "scalar_move" | "move_source" | "store_wait" | DependencyCounter;
}
