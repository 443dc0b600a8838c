/** What the tables say about the instructions that one shader uses. */
import type { ShaderAnalysis } from "@wavesmith/compiler";
import { describeInstruction, findChip, Generation, type Chip, type Unit } from "@wavesmith/isa";

/** The groups that pictures tell apart by colour. */
export type InstructionClass = "vector" | "scalar" | "memory" | "shared" | "export" | "flow";

export interface InstructionHelp {
  readonly class: InstructionClass;
  readonly summary: string;
  readonly facts: readonly (readonly [label: string, value: string])[];
}

const CLASS_OF_UNIT: Readonly<Record<Lowercase<keyof typeof Unit>, InstructionClass>> = {
  valu: "vector",
  transcendental: "vector",
  interpolation: "vector",
  salu: "scalar",
  smem: "memory",
  vmem: "memory",
  flat: "memory",
  lds: "shared",
  export: "export",
  branch: "flow",
  control: "flow",
};

/** By opcode. */
export function helpFor({ target, instructions }: ShaderAnalysis): Record<string, InstructionHelp> {
  const chip = findChip(target);
  const opcodes = [...new Set(instructions.map(({ opcode }) => opcode))];
  const entries = opcodes.map((opcode) => [opcode, chip && gcnHelp(opcode, chip)]);
  return Object.fromEntries(entries.filter(([, help]) => help));
}

/** Generations have given one mnemonic to different instructions, so the chip decides which is meant. */
function gcnHelp(mnemonic: string, chip: Chip): InstructionHelp | undefined {
  const generation = Generation[chip.generation].replace("_", ".");
  for (const description of describeInstruction(mnemonic)) {
    const { doc, meaning, carry, scc, unit, definitions, operands, reads, writes, versions } = description;
    const version = versions.find((each) => each.generation === generation && each.mnemonic === mnemonic);
    if (!version) continue;
    const facts = Object.entries({
      Meaning: meaning,
      Carry: carry,
      SCC: scc,
      Results: definitions.join("\n"),
      Operands: (meaning ? operands.map(withLetter) : operands).join("\n"),
      "Also reads": reads.join(", "),
      "Also writes": writes.join(", "),
      Unit: unit,
      Encoding: `${version.format} 0x${version.number.toString(16)}`,
      Since: versions[0].generation,
    });
    return {
      class: CLASS_OF_UNIT[unit as keyof typeof CLASS_OF_UNIT],
      summary: doc,
      facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
    };
  }
  return undefined;
}

/** A meaning calls the operands `a`, `b` and so on, whatever their names. */
function withLetter(operand: string, index: number): string {
  const letter = "abcdefgh"[index];
  return operand.startsWith(`${letter}:`) ? operand : `${letter} = ${operand}`;
}
