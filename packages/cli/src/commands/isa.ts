import { describeInstruction, similarInstructions, type InstructionDescription } from "@wavesmith/isa";
import * as r600 from "@wavesmith/isa/r600";
import { formatTable } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export function isaCommand(name: string, terminal: Terminal): ExitStatus {
  const descriptions = [
    ...describeInstruction(name).map(formatDescription),
    ...r600.describeInstruction(name).map(formatR600Description),
  ];
  if (descriptions.length > 0) {
    terminal.write(descriptions.join("\n"));
    return ExitStatus.success;
  }
  // Every GCN mnemonic has an underscore, and the R600 family's are written in capitals.
  const isR600Style = !name.includes("_") || name === name.toUpperCase();
  const suggestions = [similarInstructions(name), r600.similarInstructions(name)];
  const near = (isR600Style ? suggestions.reverse() : suggestions).find((names) => names.length > 0) ?? [];
  const hint = near.length > 0 ? `; did you mean ${near.join(", ")}?` : "";
  terminal.report(`there is no instruction ${JSON.stringify(name)}${hint}`);
  return ExitStatus.failure;
}

function formatDescription(instruction: InstructionDescription): string {
  const { name, doc, meaning, carry, scc, unit, definitions, operands, reads, writes, versions } =
    instruction;
  const facts = formatFacts({
    meaning,
    carry,
    scc,
    results: definitions.join(", "),
    operands: operands.map((operand, index) => (meaning ? withLetter(operand, index) : operand)).join(", "),
    "also reads": reads.join(", "),
    "also writes": writes.join(", "),
    unit,
  });
  const rows = versions.map(({ generation, chips, mnemonic, format, number, encodings }) => [
    chips?.join(" ") ?? generation,
    mnemonic,
    format,
    `0x${number.toString(16)}`,
    encodings.join(", "),
  ]);
  const table = formatTable(["generation", "mnemonic", "format", "opcode", "other forms"], rows);
  return `${name}${doc ? `: ${doc}` : ""}\n${facts}\n${table}`;
}

function formatR600Description(instruction: r600.InstructionDescription): string {
  const { name, doc, meanings, format, sources, result, modifiers, versions } = instruction;
  const facts = formatFacts({
    meaning: meanings.join("; on later classes "),
    result,
    operands: sources.map((type, index) => (format === "lds" ? type : withLetter(type, index))).join(", "),
    format,
    modifiers: modifiers.join(", "),
  });
  const heading = ["class", "opcode", ...(versions[0].slots ? ["slots"] : [])];
  const rows = versions.map(({ class: chipClass, chips, number, slots }) => [
    chips?.join(" ") ?? chipClass.toUpperCase(),
    `0x${number.toString(16)}`,
    ...(slots ? [slots] : []),
  ]);
  return `${name}: ${doc}\n${facts}\n${formatTable(heading, rows)}`;
}

function formatFacts(facts: Record<string, string | undefined>): string {
  return Object.entries(facts)
    .filter(([, value]) => value)
    .map(([label, value]) => `  ${label.padEnd(12)} ${value}\n`)
    .join("");
}

/** A meaning calls the operands `a`, `b` and so on, whatever their names. */
function withLetter(operand: string, index: number): string {
  const letter = String.fromCharCode("a".charCodeAt(0) + index);
  return operand.startsWith(`${letter}:`) ? operand : `${letter} = ${operand}`;
}
