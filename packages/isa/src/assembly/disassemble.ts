/** Machine code to text that assembles to the same bytes. */
import { decodeFor, decoderFor } from "../decode.ts";
import { encode, pack, packed } from "../encode.ts";
import { Encoding } from "../encoding.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { dialectFor, type AssemblyOptions, type Dialect } from "./dialect.ts";
import { print } from "./print.ts";

/** Slicing a batch of lines flattens it, so that its pieces die young instead of burdening the collector. */
const BATCH_CHARACTERS = 4096;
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

  const batches: string[] = [];
  const branches: Branch[] = [];
  /** For each word that starts a line, and for the end, the line's place in the text; otherwise -1. */
  const lineStarts = new Int32Array(words.length + 1).fill(-1);
  const recentWords = new Uint32Array(2 ** RECENT_BITS);
  const recentLines = new Array<string | undefined>(recentWords.length).fill(undefined);
  let batch = "";
  let characters = 0;
  for (let index = 0; index < words.length;) {
    const slot = Math.imul(words[index], 0x9e3779b1) >>> (32 - RECENT_BITS);
    let line = recentWords[slot] === words[index] ? recentLines[slot] : undefined;
    let length = 1;
    if (line === undefined) {
      const decoded = decodeFor(decoder, words, index);
      const instruction = decoded?.instruction;
      length = decoded?.length ?? 1;
      const exact = instruction && exactText(instruction, words, index, length, dialect);
      line = exact ?? data(words.subarray(index, index + length), instruction, dialect);
      if (exact !== undefined && dialect.tables.opcodes[instruction!.opcode]!.variant === "branch") {
        const [end, offset] = [characters + line.length + 1, instruction!.immediate];
        branches.push({ start: end - String(offset).length, end, target: index + length + offset });
      } else if (exact !== undefined && length === 1) {
        recentWords[slot] = words[index];
        recentLines[slot] = exact;
      }
    }
    lineStarts[index] = characters;
    characters += line.length + 2;
    index += length;
    batch = batch + "\n\t" + line;
    if (batch.length > BATCH_CHARACTERS || index >= words.length) {
      batches.push(batch.slice(1), "\n");
      batch = "";
    }
  }
  lineStarts[words.length] = characters;

  if (bytes.length > words.byteLength)
    batches.push(`\t.byte ${bytes.subarray(words.byteLength).join(", ")}\n`);
  return withLabels(batches.join(""), branches, lineStarts);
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
