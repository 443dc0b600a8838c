/** Machine code to text that assembles to the same bytes. */
import { decoderFor, peek, type Decoder } from "../decode.ts";
import { encode, pack, packed } from "../encode.ts";
import { Encoding } from "../encoding.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { dialectFor, type AssemblyOptions, type Dialect } from "./dialect.ts";
import { print, printTo } from "./print.ts";
import { RecentInstructions } from "./recent-instructions.ts";
import { Phrase, TextBuffer } from "./text-buffer.ts";

/** About what compiled code takes. */
const CHARACTERS_PER_WORD = 28;
const TAB = new Phrase("\t");
const NEWLINE = new Phrase("\n");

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
  const words = new Uint32Array(bytes.length >> 2);
  new Uint8Array(words.buffer).set(bytes.subarray(0, words.byteLength));
  const listing = new Listing(words, dialectFor(options));
  for (let index = 0; index < words.length;) index += listing.addLine(index);
  const rest = bytes.subarray(words.byteLength);
  return listing.toString() + (rest.length > 0 ? `\t.byte ${rest.join(", ")}\n` : "");
}

class Listing {
  private readonly words: Uint32Array;
  private readonly dialect: Dialect;
  private readonly decoder: Decoder;
  private readonly text: TextBuffer;
  private readonly recent: RecentInstructions;
  private readonly branches: Branch[] = [];
  /** For each word that starts a line, and for the end, the line's place in the text; otherwise -1. */
  private readonly lineStarts: Int32Array;

  constructor(words: Uint32Array, dialect: Dialect) {
    this.words = words;
    this.dialect = dialect;
    this.decoder = decoderFor(dialect.chip);
    this.text = new TextBuffer(CHARACTERS_PER_WORD * words.length);
    this.recent = new RecentInstructions(words);
    this.lineStarts = new Int32Array(words.length + 1).fill(-1);
  }

  /** Adds what starts at word `index`, and returns how many words that is. */
  addLine(index: number): number {
    this.lineStarts[index] = this.text.length;
    if (this.repeatLine(index, 1)) return 1;
    return this.repeatLine(index, 2) ? 2 : this.printLine(index);
  }

  toString(): string {
    this.lineStarts[this.words.length] = this.text.length;
    return withLabels(this.text.toString(), this.branches, this.lineStarts);
  }

  /** Copies the line of an earlier instruction that is the same `length` words, if one is known. */
  private repeatLine(index: number, length: number): boolean {
    const earlier = this.recent.find(index, length);
    if (earlier < 0) return false;
    const start = this.lineStarts[earlier];
    this.text.repeat(start, this.lineStarts[earlier + length] - start);
    return true;
  }

  private printLine(index: number): number {
    const { words, dialect, text } = this;
    const decoded = peek(this.decoder, words, index);
    const instruction = decoded?.instruction;
    const length = decoded?.length ?? 1;
    text.addPhrase(TAB);
    const start = text.length;
    const isPrinted =
      instruction &&
      isExact(instruction, words, index, length, dialect) &&
      printTo(text, instruction, dialect);
    if (!isPrinted) {
      text.length = start;
      text.add(data(words.subarray(index, index + length), instruction, dialect));
    } else if (dialect.tables.opcodes[instruction.opcode]!.variant === "branch") {
      const offset = instruction.immediate;
      const end = text.length;
      this.branches.push({ start: end - String(offset).length, end, target: index + length + offset });
    } else this.recent.add(index, length);
    text.addPhrase(NEWLINE);
    return length;
  }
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
