/** The machine program as text, for dumps. */
import { ALU_OPS, CONTROL_OPS, FETCH_OPS, RAT_OPS, Select } from "@wavesmith/isa/r600";
import { NodeKind, type Node } from "./node.ts";
import { OperandKind, UNASSIGNED, VECTORS_PER_BANK, type Operand, type Value } from "./operand.ts";
import { Exit, forEachIssue, type Program } from "./program.ts";

const CHANNEL_NAMES = "xyzw";

export function printProgram({ blocks }: Program): string {
  const lines: string[] = [];
  for (const block of blocks) {
    const print = (nodes: readonly Node[]): void => {
      nodes.forEach((node, i) => lines.push(`${i > 0 ? "  + " : "    "}${printNode(node)}`));
    };
    if (block.steps.length > 0) forEachIssue(block, print);
    else for (const node of block.nodesAndPredicate) print([node]);
    lines.push(Exit[block.exit].toLowerCase());
  }
  return `${lines.join("\n")}\n`;
}

export function printNode(node: Node): string {
  const results = node.results.map((value) => (value ? printValue(value) : "_")).join(", ");
  const sources = node.sources.map(printOperand).join(", ");
  return `${results && `${results} = `}${nameOf(node)} ${sources}${node.clamp ? " clamp" : ""}`.trimEnd();
}

export function printValue({ id, gpr, channel, isInArray }: Value): string {
  const place = channel === UNASSIGNED ? "" : `.${CHANNEL_NAMES[channel]}`;
  if (isInArray) return `array[${gpr}]${place}`;
  return `%${id}${gpr === UNASSIGNED ? "" : `:R${gpr}`}${place}`;
}

function nameOf({ kind, op, instruction }: Node): string {
  if (!instruction) return kind === NodeKind.Wait ? "WAIT_ACK" : ALU_OPS[op].name;
  if (instruction.kind === "rat") return `MEM_RAT ${RAT_OPS[instruction.operation].name}`;
  return instruction.kind === "export" ? CONTROL_OPS[instruction.op].name : FETCH_OPS[instruction.op].name;
}

function printOperand(operand: Operand): string {
  const bare = printBareOperand(operand);
  return (operand.negate ? "-" : "") + (operand.absolute ? `|${bare}|` : bare);
}

function printBareOperand({ kind, value, word, select, channel }: Operand): string {
  switch (kind) {
    case OperandKind.Unused:
      return "_";
    case OperandKind.Register:
      return printValue(value!);
    case OperandKind.Previous:
      return `previous(%${value!.id})`;
    case OperandKind.Literal:
      return `0x${(word >>> 0).toString(16)}`;
    case OperandKind.Constant:
      return `CB${Math.floor(word / VECTORS_PER_BANK)}[${word % VECTORS_PER_BANK}].${CHANNEL_NAMES[channel]}`;
    case OperandKind.Array:
      return `array[${word}].${CHANNEL_NAMES[channel]}`;
    case OperandKind.Special:
      return Select[select] ?? `Parameter${select - Select.Parameter}`;
  }
}
