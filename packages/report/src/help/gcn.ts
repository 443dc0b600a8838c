import { describeInstruction, Generation, type Chip, type Unit } from "@wavesmith/isa";
import { listFacts, type InstructionClass, type InstructionHelp } from "./help.ts";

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

/** Generations have given one mnemonic to different instructions, so the chip decides which is meant. */
export function gcnHelp(mnemonic: string, chip: Chip): InstructionHelp | undefined {
  const generation = Generation[chip.generation].replace("_", ".");
  for (const description of describeInstruction(mnemonic)) {
    const { doc, meaning, carry, scc, unit, definitions, operands, reads, writes, versions } = description;
    const version = versions.find((each) => each.generation === generation && each.mnemonic === mnemonic);
    if (!version) continue;
    const facts = listFacts({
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
    return { class: CLASS_OF_UNIT[unit as keyof typeof CLASS_OF_UNIT], summary: doc, facts };
  }
  return undefined;
}

/** A meaning calls the operands `a`, `b` and so on, whatever their names. */
function withLetter(operand: string, index: number): string {
  const letter = "abcdefgh"[index];
  return operand.startsWith(`${letter}:`) ? operand : `${letter} = ${operand}`;
}
