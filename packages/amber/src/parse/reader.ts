import { parseValue, type Scalar, type Value } from "../data-type.ts";
import { ScriptError } from "../error.ts";
import type { InlineText } from "../script.ts";

const LARGEST_COUNT = 0xffffffff;
const LONGEST_QUOTE = 60;

/** Reads a script a statement at a time. A statement is a line, and those that `\` joins to it. */
export class Reader {
  /** Where the current statement starts, from 1. */
  line = 0;
  private readonly lines: readonly string[];
  private linesRead = 0;
  private words: string[] = [];
  private position = 0;

  constructor(text: string) {
    this.lines = text.split(/\r\n?|\n/);
  }

  /** Moves to the next statement, once this one is used up. False at the end of the script. */
  nextStatement(): boolean {
    this.expectEnd();
    this.words = [];
    this.position = 0;
    while (this.words.length === 0 && this.linesRead < this.lines.length) {
      this.line = this.linesRead + 1;
      this.readWords();
    }
    return this.words.length > 0;
  }

  /** Calls `read` until END, which may be on this line or a later one. `read` must use at least one word. */
  untilEnd(what: string, read: () => void): void {
    const start = this.line;
    for (;;) {
      if (this.atEnd && !this.nextStatement()) throw new ScriptError("fail", start, `${what} has no END`);
      if (this.accept("END")) return;
      read();
    }
  }

  /** The lines after this statement, untouched, up to one that says END. */
  inlineText(what: string): InlineText {
    this.expectEnd();
    const line = this.linesRead;
    let end = line;
    while (end < this.lines.length && !/^\s*END\s*(#|$)/.test(this.lines[end])) end++;
    if (end === this.lines.length) this.fail(`${what} has no END`);
    this.linesRead = end + 1;
    return { line, text: this.lines.slice(line, end).join("\n") + "\n" };
  }

  get atEnd(): boolean {
    return this.position === this.words.length;
  }

  /** The next word, or "" at the end of the statement. */
  peek(): string {
    return this.words[this.position] ?? "";
  }

  accept(word: string): boolean {
    const found = this.peek() === word;
    if (found) this.position++;
    return found;
  }

  acceptOneOf<const Word extends string>(choices: readonly Word[]): Word | undefined {
    return choices.find((choice) => this.accept(choice));
  }

  oneOf<Word extends string>(choices: readonly Word[]): Word {
    return this.acceptOneOf(choices) ?? this.unexpected(choices.join(" or "));
  }

  expect(word: string): void {
    this.oneOf([word]);
  }

  word(what: string): string {
    return this.atEnd ? this.unexpected(what) : this.words[this.position++];
  }

  value(kind: Scalar["kind"]): Value {
    const value =
      parseValue(this.peek(), kind) ?? this.unexpected(kind === "float" ? "a number" : "an integer");
    this.position++;
    return value;
  }

  get atNumber(): boolean {
    return parseValue(this.peek(), "float") !== undefined;
  }

  number(): number {
    return Number(this.value("float"));
  }

  /** An integer from `least` to `most`, which by default is the most that fits in 32 bits. */
  count(least = 0, most = LARGEST_COUNT): number {
    const value = Number(parseValue(this.peek(), "uint"));
    if (!(value >= least && value <= most)) {
      this.unexpected(`an integer from ${least} to ${most}`);
    }
    this.position++;
    return value;
  }

  countAfter(keyword: string, least = 0): number {
    this.expect(keyword);
    return this.count(least);
  }

  byte(): number {
    return this.count(0, 0xff);
  }

  numberAfter(keyword: string): number {
    this.expect(keyword);
    return this.number();
  }

  onOrOff(): boolean {
    return this.oneOf(["on", "off"]) === "on";
  }

  /** Reads one of the table's keys, and gives what it stands for. */
  lookUp<Meaning>(table: Readonly<Record<string, Meaning>>): Meaning {
    return table[this.oneOf(Object.keys(table))];
  }

  /** Reads a name, and gives what the script declared under it. */
  declared<Thing>(what: string, things: ReadonlyMap<string, Thing>): Thing {
    const name = this.word(`the name of a ${what}`);
    return things.get(name) ?? this.fail(`there is no ${what} named ${quote(name)}`);
  }

  newName(what: string, things: ReadonlyMap<string, unknown>): string {
    const name = this.word(`a name for the ${what}`);
    if (things.has(name)) this.fail(`there is already a ${what} named ${quote(name)}`);
    return name;
  }

  unexpected(wanted: string): never {
    return this.fail(`expected ${wanted}, not ${this.atEnd ? "the end of the line" : quote(this.peek())}`);
  }

  fail(message: string): never {
    throw new ScriptError("fail", this.line, message);
  }

  unsupported(what: string): never {
    throw new ScriptError("unsupported", this.line, `${what} are not supported`);
  }

  expectEnd(): void {
    if (!this.atEnd) this.unexpected("the end of the line");
  }

  private readWords(): void {
    let continues = true;
    while (continues && this.linesRead < this.lines.length) {
      const [code] = this.lines[this.linesRead++].split("#", 1);
      const trimmed = code.trimEnd();
      continues = trimmed.endsWith("\\");
      for (const word of splitWords(continues ? trimmed.slice(0, -1) : trimmed)) this.words.push(word);
    }
  }
}

/** Quotes let a word hold spaces, and `%` is a word of its own. */
function splitWords(text: string): string[] {
  const words = text.match(/"[^"]*"|%|[^\s%]+/g) ?? [];
  return words.map((word) => (/^".+"$/.test(word) ? word.slice(1, -1) : word));
}

export function quote(word: string): string {
  return JSON.stringify(word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}...` : word);
}
