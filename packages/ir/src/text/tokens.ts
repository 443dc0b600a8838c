import { CompileError, type CompileErrorKind, type SourcePosition } from "../errors.ts";

/** A comment, a string, a number with a signed exponent, a word, or one other character. */
const TOKEN = /#.*|"(?:[^"\\]|\\.)*"?|-?[\d.]+e[-+]\d+|[-%@]?[\w.]+|\S/g;

/** The tokens of one line of text IR. */
export class LineTokens {
  private readonly file: string;
  private readonly line: number;
  private readonly matches: RegExpExecArray[];
  private readonly length: number;
  private cursor = 0;

  constructor(file: string, line: number, text: string) {
    this.file = file;
    this.line = line;
    this.matches = [...text.matchAll(TOKEN)].filter((match) => !match[0].startsWith("#"));
    this.length = text.trimEnd().length;
  }

  /** Where the next token is. */
  get position(): SourcePosition {
    return {
      file: this.file,
      line: this.line,
      column: (this.matches[this.cursor]?.index ?? this.length) + 1,
    };
  }

  /** The empty string past the end of the line. */
  peek(ahead = 0): string {
    return this.matches[this.cursor + ahead]?.[0] ?? "";
  }

  accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.cursor++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.failExpecting(token === "" ? "the end of the line" : `"${token}"`);
  }

  /** Takes the next token as `read` understands it; `what` names what was wanted if it does not. */
  take<Value>(what: string, read: (token: string) => Value | undefined): Value {
    const value = read(this.peek());
    if (value === undefined) this.failExpecting(what);
    this.cursor++;
    return value;
  }

  integer(): number {
    return this.take("an integer", (token) => {
      const isInteger = /^(-?\d+|0x[\da-f]+)$/i.test(token) && Number.isSafeInteger(Number(token));
      return isInteger ? Number(token) : undefined;
    });
  }

  /** An integer that is not negative. */
  count(): number {
    if (this.peek().startsWith("-")) this.failExpecting("a number that is not negative");
    return this.integer();
  }

  string(): string {
    return this.take("a string", (token) => {
      try {
        return token.startsWith('"') ? (JSON.parse(token) as string) : undefined;
      } catch {
        return undefined;
      }
    });
  }

  /** A member of a numeric enum, by name. */
  member(what: string, members: Readonly<Record<string, string | number>>): number {
    return this.take(what, (token) => (typeof members[token] === "number" ? members[token] : undefined));
  }

  fail(message: string, kind: CompileErrorKind = "invalid"): never {
    throw new CompileError(kind, message, this.position);
  }

  failExpecting(what: string): never {
    this.fail(`expected ${what}, found ${this.peek() === "" ? "the end of the line" : `"${this.peek()}"`}`);
  }
}
