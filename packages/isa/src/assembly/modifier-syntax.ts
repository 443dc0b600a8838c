/** How a modifier is written after the operands. One record both prints and parses it. */
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import type { Names, Since } from "../symbols.ts";
import type { OpcodeEntry } from "../tables.ts";
import { hex, type Dialect } from "./dialect.ts";
import type { Scanner } from "./scanner.ts";

type FieldsOfType<Type> = {
  [Name in keyof MachineInstruction]: MachineInstruction[Name] extends Type ? Name : never;
}[keyof MachineInstruction];
export type FlagName = FieldsOfType<boolean>;
export type NumberName = Exclude<FieldsOfType<number>, "opcode" | "encoding">;

/** The instruction being printed or parsed. */
export interface Subject {
  readonly instruction: MachineInstruction;
  readonly entry: OpcodeEntry;
  readonly dialect: Dialect;
}

export interface ModifierSyntax {
  readonly name: FlagName | NumberName;
  readonly keywords: readonly string[];
  /** Whether to print it even at its default value. */
  readonly always: ((subject: Subject) => boolean) | undefined;
  /** "" to print nothing; undefined if no text gives the value. */
  print(subject: Subject): string | undefined;
  /** The scanner stands after the keyword. */
  parse(scanner: Scanner, subject: Subject, keyword: string): void;
}

export function flag(name: FlagName, keyword: string = name): ModifierSyntax {
  return {
    name,
    keywords: [keyword],
    always: undefined,
    print: () => keyword,
    parse(_scanner, { instruction }) {
      instruction[name] = true;
    },
  };
}

/** `keyword:VALUE`, with the value read by `parse` and written by `print`. */
export function valued(
  name: NumberName,
  keyword: string,
  print: (value: number, subject: Subject) => string | undefined,
  parse: (scanner: Scanner, subject: Subject) => number,
): ModifierSyntax {
  return {
    name,
    keywords: [keyword],
    always: undefined,
    print(subject) {
      const text = print(subject.instruction[name], subject);
      return text && `${keyword}:${text}`;
    },
    parse(scanner, subject) {
      scanner.expect(":");
      subject.instruction[name] = parse(scanner, subject);
    },
  };
}

export function decimal(name: NumberName, keyword: string, highest: number): ModifierSyntax {
  return valued(name, keyword, String, (scanner) => scanner.integer(0, highest));
}

export function mask(name: NumberName, keyword: string): ModifierSyntax {
  return valued(name, keyword, hex, (scanner) => scanner.integer(0, 15));
}

export function named(name: NumberName, keyword: string, table: Since<Names>): ModifierSyntax {
  return valued(
    name,
    keyword,
    (value, { dialect }) => dialect.nameOf(table, value),
    (scanner, { dialect }) => scanner.name(dialect.table(table), `a value for ${keyword}`),
  );
}

export function printedWhen(always: (subject: Subject) => boolean, syntax: ModifierSyntax): ModifierSyntax {
  return { ...syntax, always };
}

/** `[a,b,...]`, with `count` values of `width` bits each, the first lowest. */
export function printPacked(value: number, count: number, width: number): string {
  let text = "[";
  for (let index = 0; index < count; index++)
    text += `${index > 0 ? "," : ""}${(value >> (index * width)) & ((1 << width) - 1)}`;
  return `${text}]`;
}

export function parsePacked(scanner: Scanner, fewest: number, most: number, width: number): number {
  const start = scanner.position;
  const values = scanner.list(() => scanner.integer(0, (1 << width) - 1));
  if (values.length < fewest || values.length > most) scanner.fail(`expected ${most} values`, start);
  return values.reduce((packed, value, index) => packed | (value << (index * width)), 0);
}
