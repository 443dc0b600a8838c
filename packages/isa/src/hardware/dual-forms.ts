import { DUAL_FORMS } from "../generated/dual-forms.ts";
import type { Opcode } from "../generated/opcode.ts";

/** An instruction as half of a VOPD pair. */
export interface DualForm {
  readonly opcode: Opcode;
  /** Whether it fits the first half, as well as the second. */
  readonly canLead: boolean;
}

export function dualForm(opcode: Opcode): DualForm | undefined {
  return DUAL_FORMS.get(opcode);
}
