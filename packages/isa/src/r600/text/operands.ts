/** Registers, swizzles, ALU sources and locks as text, in both directions. */
import { f32FromBits, f32ToBits } from "@wavesmith/numerics";
import type { Scanner } from "../../assembly/scanner.ts";
import { IndexMode, LockMode, Select } from "../../generated/r600-vocabulary.ts";
import type { Chip } from "../chip.ts";
import { AluSource, ConstantLock } from "../program.ts";
import {
  CONSTANTS_PER_LINE,
  CONSTANTS_PER_LOCK,
  GPR_COUNT,
  INLINE_CONSTANTS,
  LOCK_SELECTS,
  PARAMETER_COUNT,
} from "../selects.ts";
import { snakeCase } from "./modifiers.ts";

export const CHANNELS = "xyzw";
/** By the value of a `Swizzle`. */
const SWIZZLES = "xyzw01?_";
const SELECT_COUNT = 512;
const CONSTANT_FILE = 256;
const FLOAT_DIGITS = 9;
const LARGEST_DECIMAL = 0xffff;

/** A run of selects that text numbers from 0. */
interface Bank {
  readonly name: string;
  readonly first: number;
  readonly count: number;
}

const GPRS: Bank = { name: "R", first: 0, count: GPR_COUNT };
/** For what has no other spelling. */
const RAW: Bank = { name: "Select", first: 0, count: SELECT_COUNT };

function banksOf(chip: Chip): Bank[] {
  const locks = LOCK_SELECTS.slice(0, chip.constantLocks);
  return [
    GPRS,
    ...locks.map((first, lock) => ({ name: `KC${lock}`, first, count: CONSTANTS_PER_LOCK })),
    chip.features.constantFile
      ? { name: "C", first: CONSTANT_FILE, count: SELECT_COUNT - CONSTANT_FILE }
      : { name: "Param", first: Select.Parameter, count: PARAMETER_COUNT },
  ];
}

const SHORT_NAMES = new Map([
  [Select.PreviousVector, "PV"],
  [Select.PreviousScalar, "PS"],
  [Select.Literal, "L"],
]);

function specialName(select: number): string | undefined {
  if (select < Select.LdsQueueA || select > Select.PreviousScalar || !(select in Select)) return undefined;
  return SHORT_NAMES.get(select) ?? snakeCase(Select[select]);
}

export interface Register {
  readonly index: number;
  readonly relative: boolean;
}

/** What a relative operand adds: in an ALU instruction its address mode, and elsewhere the loop index. */
export type Addend = "AR" | "AL";

export function printRegister(index: number, relative: boolean, addend: Addend, bank = GPRS): string {
  if (relative) return `${bank.name}[${index}+${addend}]`;
  return bank.name.startsWith("KC") ? `${bank.name}[${index}]` : `${bank.name}${index}`;
}

export function parseRegister(scanner: Scanner, addend: Addend): Register {
  return tryRegister(scanner, addend, GPRS) ?? scanner.expected("a register, such as R0");
}

function tryRegister(scanner: Scanner, addend: Addend, { name, count }: Bank): Register | undefined {
  const start = scanner.position;
  const found = scanner.match(/(KC\d|[a-z]+)(?:(\d+)(?!\w)|\[)/iy);
  if (found?.[1].toUpperCase() !== name.toUpperCase()) {
    scanner.position = start;
    return undefined;
  }
  if (found[2] !== undefined) {
    const index = Number(found[2]);
    if (index >= count) scanner.fail(`the last is ${name}${count - 1}`, start);
    return { index, relative: false };
  }
  const index = scanner.integer(0, count - 1);
  const relative = scanner.take("+");
  if (relative) scanner.expect(addend);
  scanner.expect("]");
  return { index, relative };
}

export function printSwizzle(swizzle: readonly number[]): string {
  return `.${swizzle.map((component) => SWIZZLES[component]).join("")}`;
}

export function parseSwizzle(scanner: Scanner, length: number): number[] {
  const found = scanner.match(new RegExp(`\\.([${SWIZZLES}]{${length}})(?!\\w)`, "iy"));
  if (!found) scanner.expected(`a dot and ${length} of x, y, z, w, 0, 1 and _`);
  return [...found[1].toLowerCase()].map((letter) => SWIZZLES.indexOf(letter));
}

export function parseChannel(scanner: Scanner): number {
  const found = scanner.match(/\.([xyzw])(?!\w)/iy) ?? scanner.expected(".x, .y, .z or .w");
  return CHANNELS.indexOf(found[1].toLowerCase());
}

export function printMask(mask: number): string {
  return `.${[...CHANNELS].map((letter, channel) => (mask & (1 << channel) ? letter : "_")).join("")}`;
}

export function parseMask(scanner: Scanner): number {
  const found = scanner.match(/\.([x_][y_][z_][w_])(?!\w)/iy) ?? scanner.expected("a mask, such as .xy__");
  return [...found[1]].reduce((mask, letter, channel) => (letter === "_" ? mask : mask | (1 << channel)), 0);
}

/** A float is printed with the fewest digits that give it back. */
export function printWord(word: number, isFloat: boolean): string {
  if (Math.abs(word | 0) <= LARGEST_DECIMAL) return String(word | 0);
  const value = f32FromBits(word);
  if (!isFloat || !Number.isFinite(value) || value === 0) return `0x${word.toString(16).padStart(8, "0")}`;
  let digits = 1;
  while (digits < FLOAT_DIGITS && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const text = String(Number(value.toPrecision(digits)));
  return /[.e]/.test(text) ? text : `${text}.0`;
}

export function tryWord(scanner: Scanner): number | undefined {
  const start = scanner.position;
  const float = scanner.tryFloat();
  if (float !== undefined && !Number.isFinite(Math.fround(float)))
    scanner.fail("this is too large for a float", start);
  if (float !== undefined) return f32ToBits(float) >>> 0;
  return /^-?\d/.test(scanner.rest) ? scanner.integer(-(2 ** 31), 2 ** 32 - 1) >>> 0 : undefined;
}

/** `literal` is the text that stands for the source if it is a literal; otherwise that is `L.x` and so on. */
export function printSource(chip: Chip, source: AluSource, literal: string | undefined): string {
  const text = printPlainSource(chip, source, literal);
  if (source.absolute) return `${source.negate ? "-" : ""}|${text}|`;
  if (!source.negate) return text;
  return /^-?\d/.test(text) ? `-(${text})` : `-${text}`;
}

function printPlainSource(
  chip: Chip,
  { select, channel, relative }: AluSource,
  literal: string | undefined,
): string {
  const suffix = `.${CHANNELS[channel]}`;
  const name = relative ? undefined : specialName(select);
  if (name === undefined) {
    const bank = banksOf(chip).find(({ first, count }) => select >= first && select < first + count) ?? RAW;
    return printRegister(select - bank.first, relative, "AR", bank) + suffix;
  }
  if (select === Select.Literal) return literal ?? name + suffix;
  if (select === Select.PreviousVector || channel !== 0) return name + suffix;
  return INLINE_CONSTANTS.has(select) ? printWord(INLINE_CONSTANTS.get(select)!, true) : name;
}

/** `fromWord` makes the source for a number. */
export function parseSource(chip: Chip, scanner: Scanner, fromWord: (word: number) => AluSource): AluSource {
  const negate = scanner.match(/-(?!\d)/y) !== undefined;
  const closing = scanner.take("|") ? "|" : negate && scanner.take("(") ? ")" : undefined;
  const word = tryWord(scanner);
  const source = word === undefined ? parseNamedSource(chip, scanner) : fromWord(word);
  if (closing) scanner.expect(closing);
  source.negate = negate;
  source.absolute = closing === "|";
  return source;
}

function parseNamedSource(chip: Chip, scanner: Scanner): AluSource {
  for (const bank of [...banksOf(chip), RAW]) {
    const register = tryRegister(scanner, "AR", bank);
    if (!register) continue;
    const source = new AluSource(bank.first + register.index, parseChannel(scanner));
    source.relative = register.relative;
    return source;
  }
  const start = scanner.position;
  const name = scanner.match(/\w+/y)?.[0].toLowerCase();
  for (let select = Select.LdsQueueA; name && select <= Select.PreviousScalar; select++) {
    if (specialName(select)?.toLowerCase() !== name) continue;
    const hasChannel = scanner.sees(".") || select === Select.PreviousVector;
    return new AluSource(select, hasChannel ? parseChannel(scanner) : 0);
  }
  scanner.position = start;
  return scanner.expected(`a source that ${chip.name} has`);
}

/** Such as `KC0[CB1:16-47]`, in constants. One that locks nothing has no end to its range. */
export function printLock({ bank, line, mode, indexMode }: ConstantLock, position: number): string {
  const first = line * CONSTANTS_PER_LINE;
  const last = first + (mode === LockMode.OneLine ? CONSTANTS_PER_LINE : CONSTANTS_PER_LOCK) - 1;
  const index = indexMode === IndexMode.None ? "" : `+IDX${indexMode - IndexMode.Index0}`;
  const range = mode === LockMode.None ? first : `${first}-${last}`;
  return `KC${position}[CB${bank}${index}:${range}${mode === LockMode.LoopRelative ? "+AL" : ""}]`;
}

export function parseLocks(scanner: Scanner): ConstantLock[] {
  const locks: ConstantLock[] = [];
  while (/^KC\d/i.test(scanner.rest)) {
    const start = scanner.position;
    const [, position, bank, index, first, last, loop] =
      scanner.match(/KC(\d)\[CB(\d+)(?:\+IDX([0-2]))?:(\d+)(?:-(\d+)(\+AL)?)?\]/iy) ??
      scanner.expected("a lock, such as KC0[CB0:0-15]");
    const lines = last === undefined ? 0 : (Number(last) - Number(first) + 1) / CONSTANTS_PER_LINE;
    const isWhole = last === undefined || lines === 2 || (lines === 1 && !loop);
    if (Number(first) % CONSTANTS_PER_LINE !== 0 || !isWhole)
      scanner.fail("a lock starts at a multiple of 16, and holds 16 or 32 constants", start);
    if (Number(position) < locks.length) scanner.fail("locks go in order, each once", start);
    while (locks.length < Number(position)) locks.push(new ConstantLock(0, 0, LockMode.None));
    const mode = loop ? LockMode.LoopRelative : [LockMode.None, LockMode.OneLine, LockMode.TwoLines][lines];
    const indexMode = index === undefined ? IndexMode.None : IndexMode.Index0 + Number(index);
    locks.push(new ConstantLock(Number(bank), Number(first) / CONSTANTS_PER_LINE, mode, indexMode));
  }
  return locks;
}
