/** Reads the tokens of one line of assembly text. */
import type { Names } from "../symbols.ts";

export class AssemblyError extends Error {
  override readonly name = "AssemblyError";
  /** From 1. */
  readonly line: number;
  readonly column: number;
  /** The message without its place. */
  readonly reason: string;

  constructor(line: number, column: number, reason: string) {
    super(`${line}:${column}: ${reason}`);
    this.line = line;
    this.column = column;
    this.reason = reason;
  }
}

const COMMENT = /\/\*[^]*?(?:\*\/|$(?![^]))|(?:;|\/\/|^[ \t]*#).*/gm;
const SPACE = /\s*/y;
const WORD = /[a-z_.$][\w.$]*/iy;
const INTEGER = /-?(?:0x[\da-f]+|0b[01]+|\d+)(?![\w.])/iy;
const FLOAT = /-?(?:\d+\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+)(?![\w.])/iy;

export class Scanner {
  position = 0;
  readonly line: number;
  private readonly text: string;

  constructor(text: string, line: number) {
    this.text = text;
    this.line = line;
    this.advance(0);
  }

  get atEnd(): boolean {
    return this.position >= this.text.length;
  }

  get rest(): string {
    return this.text.slice(this.position);
  }

  fail(reason: string, position = this.position): never {
    throw new AssemblyError(this.line, position + 1, reason);
  }

  /** Fails, saying what should have come next. */
  expected(what: string): never {
    const found = this.atEnd ? "the end of the line" : `"${/^(?:[\w.$]{1,40}|.)/su.exec(this.rest)![0]}"`;
    return this.fail(`expected ${what}, found ${found}`);
  }

  sees(text: string): boolean {
    return this.text.startsWith(text, this.position);
  }

  take(text: string): boolean {
    if (!this.sees(text)) return false;
    this.advance(text.length);
    return true;
  }

  expect(text: string): void {
    if (!this.take(text)) this.expected(`"${text}"`);
  }

  /** `pattern` must be sticky. */
  match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text) ?? undefined;
    if (found) this.advance(found[0].length);
    return found;
  }

  tryWord(): string | undefined {
    return this.match(WORD)?.[0];
  }

  tryFloat(): number | undefined {
    const found = this.match(FLOAT);
    return found && Number(found[0]);
  }

  tryInteger(): bigint | undefined {
    const text = this.match(INTEGER)?.[0];
    if (text === undefined) return undefined;
    const digits = text.replace("-", "");
    const magnitude = BigInt(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
    return text.startsWith("-") ? -magnitude : magnitude;
  }

  integer(lowest: number, highest: number): number {
    const start = this.position;
    const value = this.tryInteger() ?? this.expected("an integer");
    if (value < lowest || value > highest)
      this.fail(`${value} is not between ${lowest} and ${highest}`, start);
    return Number(value);
  }

  /** The value of the next word, if it is one of the names. */
  tryName(names: Names): number | undefined {
    const start = this.position;
    const word = this.tryWord();
    if (word !== undefined && Object.hasOwn(names, word)) return names[word];
    this.position = start;
    return undefined;
  }

  name(names: Names, what: string): number {
    return this.tryName(names) ?? this.expected(what);
  }

  nameOrInteger(names: Names, what: string, highest: number): number {
    return /^\d/.test(this.rest) ? this.integer(0, highest) : this.name(names, what);
  }

  /** `[a, b, ...]` */
  list<Item>(item: () => Item): Item[] {
    this.expect("[");
    const items = [item()];
    while (this.take(",")) items.push(item());
    this.expect("]");
    return items;
  }

  private advance(length: number): void {
    SPACE.lastIndex = this.position + length;
    SPACE.test(this.text);
    this.position = SPACE.lastIndex;
  }
}

export function forEachLine(text: string, read: (scanner: Scanner) => void): void {
  withoutComments(text)
    .split(/\r\n?|\n/)
    .forEach((line, index) => read(new Scanner(line, index + 1)));
}

/** Comments become spaces, so that everything else keeps its line and column. */
function withoutComments(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll(COMMENT, (comment: string, offset: number, whole: string) => {
    if (comment.startsWith("/*") && !comment.slice(2).endsWith("*/")) {
      const lines = whole.slice(0, offset).split(/\r\n?|\n/);
      throw new AssemblyError(lines.length, lines.at(-1)!.length + 1, "this comment is never closed");
    }
    return comment.replaceAll(/[^\r\n]/g, " ");
  });
}
