/** Which opcodes can be half of a VOPD pair: those that one of the halves is `like`. */
import { opcodeModel, type OpcodeModel } from "../amd/opcodes.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

/** The first half's opcode field has four bits. */
const LEADING_NUMBERS = 16;

export function isDual({ generations }: OpcodeModel): boolean {
  return [...generations.values()].some(({ format }) => format === "vopd");
}

export function dualForms(definitions: Definitions): OpcodeModel[] {
  return definitions
    .model(opcodeModel)
    .opcodes.filter((opcode) => opcode.like !== undefined && isDual(opcode));
}

export function generateDualForms(definitions: Definitions): OutputFile[] {
  const entries = dualForms(definitions).map(({ like, name, generations }) => {
    const canLead = [...generations.values()].every(({ number }) => number < LEADING_NUMBERS);
    return `[Opcode.${like}, { opcode: Opcode.${name}, canLead: ${canLead} }],`;
  });
  return [
    generatedModule("isa", "dual-forms", [
      'import type { DualForm } from "../hardware/dual-forms.ts";\nimport { Opcode } from "./opcode.ts";',
      block("export const DUAL_FORMS: ReadonlyMap<Opcode, DualForm> = new Map([", entries, "]);"),
    ]),
  ];
}
