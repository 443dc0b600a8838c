import { layOut, type Program } from "@wavesmith/isa/r600";

export interface R600Stats {
  /** Of every kind: control flow, ALU and fetch. */
  readonly instructions: number;
  readonly codeBytes: number;
  readonly gprs: number;
  readonly aluGroups: number;
  /** The slots that those groups fill. */
  readonly aluInstructions: number;
  readonly fetches: number;
  readonly cfInstructions: number;
  readonly stackSize: number;
  readonly ldsBytes: number;
}

export function countInstructions(
  program: Program,
): Pick<R600Stats, "instructions" | "aluGroups" | "aluInstructions" | "fetches" | "cfInstructions"> {
  let aluGroups = 0;
  let aluInstructions = 0;
  let fetches = 0;
  for (const instruction of program) {
    if (instruction.kind === "fetch") fetches += instruction.fetches.length;
    if (instruction.kind !== "alu") continue;
    aluGroups += instruction.groups.length;
    for (const { slots } of instruction.groups) for (const slot of slots) if (slot) aluInstructions++;
  }
  const cfInstructions = layOut(program).addresses[program.length];
  return {
    instructions: cfInstructions + aluInstructions + fetches,
    aluGroups,
    aluInstructions,
    fetches,
    cfInstructions,
  };
}
