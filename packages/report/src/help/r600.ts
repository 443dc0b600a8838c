import { ChipClass, describeInstruction, type Chip } from "@wavesmith/isa/r600";
import { listFacts, type InstructionClass, type InstructionHelp } from "./help.ts";

/** Every other format reaches memory. */
const CLASS_OF_FORMAT: Readonly<Record<string, InstructionClass | undefined>> = {
  op2: "vector",
  op3: "vector",
  lds: "shared",
  gds_access: "shared",
  flow: "flow",
  fetch_clause: "flow",
  alu_clause: "flow",
  alu_extension: "flow",
  export: "export",
};

export function r600Help(mnemonic: string, chip: Chip): InstructionHelp | undefined {
  for (const { doc, meanings, format, sources, result, versions } of describeInstruction(mnemonic)) {
    const version = versions.find((each) => each.class === ChipClass[chip.class]);
    if (!version) continue;
    const facts = listFacts({
      Meaning: meanings.join("\n"),
      Result: result,
      Operands: sources.join(", "),
      Slots: version.slots,
      Encoding: `${format} 0x${version.number.toString(16)}`,
      Since: versions[0].class,
    });
    return { class: CLASS_OF_FORMAT[format] ?? "memory", summary: doc, facts };
  }
  return undefined;
}
