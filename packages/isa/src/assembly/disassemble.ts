/** Machine code to text that assembles to the same bytes. */
import { decode } from "../decode.ts";
import { encode, pack, packed } from "../encode.ts";
import { Encoding } from "../encoding.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { dialectFor, type AssemblyOptions, type Dialect } from "./dialect.ts";
import { print } from "./print.ts";

const INDENT = "\t";

/** One line for each instruction, with a label before each branch target. Other words are printed as data. */
export function disassemble(bytes: Uint8Array, options: AssemblyOptions): string {
  const dialect = dialectFor(options);
  const words = new Uint32Array(bytes.length >> 2);
  new Uint8Array(words.buffer).set(bytes.subarray(0, words.byteLength));

  const lines: string[] = [];
  /** For each word that starts a line, and for the end, the number of the line plus one. */
  const lineAt = new Int32Array(words.length + 1);
  const branches: { line: number; target: number }[] = [];
  for (let index = 0; index < words.length;) {
    lineAt[index] = lines.length + 1;
    const decoded = decode(words, index, dialect.chip);
    const length = decoded?.length ?? 1;
    const text = decoded && exactText(decoded.instruction, words, index, length, dialect);
    if (text !== undefined && dialect.tables.opcodes[decoded!.instruction.opcode]!.variant === "branch")
      branches.push({ line: lines.length, target: index + length + decoded!.instruction.immediate });
    lines.push(text ?? data(words.subarray(index, index + length), decoded?.instruction, dialect));
    index += length;
  }
  lineAt[words.length] = lines.length + 1;

  const labels = new Map<number, string>();
  for (const { line, target } of branches) {
    if (!lineAt[target]) continue;
    const label = `.L${(target * 4).toString(16)}`;
    labels.set(lineAt[target] - 1, label);
    lines[line] = lines[line].slice(0, lines[line].lastIndexOf(" ") + 1) + label;
  }
  if (bytes.length > words.byteLength)
    lines.push(`.byte ${[...bytes.subarray(words.byteLength)].join(", ")}`);
  return joinLines(lines, labels);
}

function joinLines(lines: readonly string[], labels: ReadonlyMap<number, string>): string {
  let text = "";
  let start = 0;
  for (const end of [...[...labels.keys()].sort((left, right) => left - right), lines.length]) {
    if (end > start) text += `${INDENT}${lines.slice(start, end).join(`\n${INDENT}`)}\n`;
    if (labels.has(end) && (end > start || text === "")) text += `${labels.get(end)}:\n`;
    start = end;
  }
  return text;
}

/** The instruction's text, unless the words hold something that it would lose. */
function exactText(
  instruction: MachineInstruction,
  words: Uint32Array,
  index: number,
  length: number,
  dialect: Dialect,
): string | undefined {
  if (pack(instruction, dialect.tables) !== length) return undefined;
  for (let word = 0; word < length; word++) {
    if (packed[word] >>> 0 !== words[index + word]) return undefined;
  }
  const isDpp = instruction.encoding === Encoding.Dpp || instruction.encoding === Encoding.Dpp8;
  return isDpp && !dialect.tables.opcodes[instruction.opcode]!.hasDpp
    ? undefined
    : print(instruction, dialect);
}

/** Words as data, with a comment if they are an instruction that no text gives exactly. */
function data(words: Uint32Array, instruction: MachineInstruction | undefined, dialect: Dialect): string {
  const text = `.long ${[...words].map((word) => `0x${word.toString(16).padStart(8, "0")}`).join(", ")}`;
  const meaning =
    instruction && typeof pack(instruction, dialect.tables) === "number" && print(instruction, dialect);
  return meaning ? `${text} ; ${meaning}` : text;
}

/** One instruction's text, with any branch offset as a number. Throws an `EncodingError` if it has no encoding. */
export function printInstruction(instruction: MachineInstruction, options: AssemblyOptions): string {
  const dialect = dialectFor(options);
  const words: number[] = [];
  encode(instruction, dialect.chip, words);
  return print(instruction, dialect) ?? data(Uint32Array.from(words), undefined, dialect);
}
