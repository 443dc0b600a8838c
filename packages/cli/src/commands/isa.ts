import { describeInstruction, similarInstructions, type InstructionDescription } from "@wavesmith/isa";
import { formatTable } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export function isaCommand(name: string, terminal: Terminal): ExitStatus {
  const descriptions = describeInstruction(name);
  if (descriptions.length > 0) {
    terminal.write(descriptions.map(formatDescription).join("\n"));
    return ExitStatus.success;
  }
  const near = similarInstructions(name);
  const hint = near.length > 0 ? `; did you mean ${near.join(", ")}?` : "";
  terminal.report(`there is no instruction ${JSON.stringify(name)}${hint}`);
  return ExitStatus.failure;
}

function formatDescription(instruction: InstructionDescription): string {
  const { name, doc, meaning, carry, scc, unit, definitions, operands, reads, writes, versions } =
    instruction;
  const facts = Object.entries({
    meaning,
    carry,
    scc,
    results: definitions.join(", "),
    operands: operands.map((operand, index) => (meaning ? withLetter(operand, index) : operand)).join(", "),
    "also reads": reads.join(", "),
    "also writes": writes.join(", "),
    unit,
  });
  const lines = facts
    .filter(([, value]) => value)
    .map(([label, value]) => `  ${label.padEnd(12)} ${value}\n`);
  const rows = versions.map(({ generation, chips, mnemonic, format, number, encodings }) => [
    chips?.join(" ") ?? generation,
    mnemonic,
    format,
    `0x${number.toString(16)}`,
    encodings.join(", "),
  ]);
  const table = formatTable(["generation", "mnemonic", "format", "opcode", "other forms"], rows);
  return `${name}${doc ? `: ${doc}` : ""}\n${lines.join("")}\n${table}`;
}

/** A meaning calls the operands `a`, `b` and so on, whatever their names. */
function withLetter(operand: string, index: number): string {
  const letter = String.fromCharCode("a".charCodeAt(0) + index);
  return operand.startsWith(`${letter}:`) ? operand : `${letter} = ${operand}`;
}
