/** Machine code to text that assembles to the same bytes. */
import { decodeFor, decoderFor } from "../decode.ts";
import { encode, pack, packed } from "../encode.ts";
import { Encoding } from "../encoding.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { dialectFor, type AssemblyOptions, type Dialect } from "./dialect.ts";
import { print, printTo } from "./print.ts";
import { TextBuffer } from "./text-buffer.ts";

/** About what compiled code takes. */
const CHARACTERS_PER_WORD = 28;
/** Waits and moves recur constantly, so the lines of the latest one-word instructions are kept. */
const RECENT_BITS = 7;

/** Replaces the characters from `start` to `end`. */
interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

interface Branch {
  /** Where its offset stands in the text. */
  readonly start: number;
  readonly end: number;
  /** The word that it jumps to. */
  readonly target: number;
}

/** One line for each instruction, with a label before each branch target. Other words are printed as data. */
export function disassemble(bytes: Uint8Array, options: AssemblyOptions): string {
  const dialect = dialectFor(options);
  const decoder = decoderFor(dialect.chip);
  const words = new Uint32Array(bytes.length >> 2);
  new Uint8Array(words.buffer).set(bytes.subarray(0, words.byteLength));

  const text = new TextBuffer(CHARACTERS_PER_WORD * words.length);
  const branches: Branch[] = [];
  /** For each word that starts a line, and for the end, the line's place in the text; otherwise -1. */
  const lineStarts = new Int32Array(words.length + 1).fill(-1);
  const recentIndexes = new Int32Array(2 ** RECENT_BITS).fill(-1);
  for (let index = 0; index < words.length;) {
    const start = (lineStarts[index] = text.length);
    const slot = Math.imul(words[index], 0x9e3779b1) >>> (32 - RECENT_BITS);
    const recent = recentIndexes[slot];
    if (recent >= 0 && words[recent] === words[index]) {
      text.repeat(lineStarts[recent], lineStarts[recent + 1] - lineStarts[recent]);
      recentIndexes[slot] = index++;
      continue;
    }

    const decoded = decodeFor(decoder, words, index);
    const instruction = decoded?.instruction;
    const length = decoded?.length ?? 1;
    text.add("\t");
    if (
      !instruction ||
      !isExact(instruction, words, index, length, dialect) ||
      !printTo(text, instruction, dialect)
    ) {
      text.length = start;
      text.add(`\t${data(words.subarray(index, index + length), instruction, dialect)}`);
    } else if (dialect.tables.opcodes[instruction.opcode]!.variant === "branch") {
      const offset = instruction.immediate;
      branches.push({
        start: text.length - String(offset).length,
        end: text.length,
        target: index + length + offset,
      });
    } else if (length === 1) recentIndexes[slot] = index;
    text.add("\n");
    index += length;
  }
  lineStarts[words.length] = text.length;

  if (bytes.length > words.byteLength) text.add(`\t.byte ${bytes.subarray(words.byteLength).join(", ")}\n`);
  return withLabels(text.toString(), branches, lineStarts);
}

/** Names the target of each branch that lands on the start of a line. */
function withLabels(text: string, branches: readonly Branch[], lineStarts: Int32Array): string {
  const edits: Edit[] = [];
  const labelled = new Set<number>();
  for (const { start, end, target } of branches) {
    if (!(lineStarts[target] >= 0)) continue;
    const label = `.L${(target * 4).toString(16)}`;
    edits.push({ start, end, text: label });
    if (!labelled.has(target))
      edits.push({ start: lineStarts[target], end: lineStarts[target], text: `${label}:\n` });
    labelled.add(target);
  }

  let result = "";
  let position = 0;
  for (const edit of edits.sort((left, right) => left.start - right.start)) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** False if the words hold something that the instruction's text would lose. */
function isExact(
  instruction: MachineInstruction,
  words: Uint32Array,
  index: number,
  length: number,
  dialect: Dialect,
): boolean {
  if (pack(instruction, dialect.tables) !== length) return false;
  for (let word = 0; word < length; word++) {
    if (packed[word] >>> 0 !== words[index + word]) return false;
  }
  const isDpp = instruction.encoding === Encoding.Dpp || instruction.encoding === Encoding.Dpp8;
  return !isDpp || dialect.tables.opcodes[instruction.opcode]!.hasDpp;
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
