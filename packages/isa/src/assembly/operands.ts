/** Registers and constants, to text and back. */
import { f16ToBits, f32ToBits, f64HighWord, f64LowWord, highWord, lowWord } from "@wavesmith/numerics";
import {
  FIRST_FLOAT,
  inlineConstant,
  inlineConstantLow,
  INVERSE_TWO_PI,
  isInlineConstant,
} from "../constants.ts";
import { SPECIAL_OPERANDS } from "../generated/immediates.ts";
import { OperandKind, OperandType } from "../generated/vocabulary.ts";
import { LITERAL, M0, NULL, OFF, VCC, VGPR0, ZERO } from "../registers.ts";
import type { OperandEntry } from "../tables.ts";
import { hex, type Dialect } from "./dialect.ts";
import type { Scanner } from "./scanner.ts";

const FLOAT_NAMES = ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"];
const INVERSE_TWO_PI_DOUBLE = "0.15915494309189532";
/** Codes from here to `LITERAL` are read-only sources, which have one name at any size. */
const FIRST_SOURCE = 235;

/** The name of `dwords` registers from `code`, or of an inline constant; "" if they have none. */
export function registerName(dialect: Dialect, code: number, dwords: number): string {
  const names = (dialect.registerNames[dwords] ??= new Array<string | undefined>(OFF + 1).fill(undefined));
  return (names[code] ??= spellRegister(dialect, code, dwords));
}

function spellRegister(dialect: Dialect, code: number, dwords: number): string {
  const range = (prefix: string, first: number, count: number): string => {
    if (first + dwords > count) return "";
    return dwords === 1 ? `${prefix}${first}` : `${prefix}[${first}:${first + dwords - 1}]`;
  };
  if (code === OFF) return "off";
  if (code >= VGPR0) return range("v", code - VGPR0, OFF - VGPR0);
  if (code === INVERSE_TWO_PI && dwords === 2) return INVERSE_TWO_PI_DOUBLE;
  if (isInlineConstant(code))
    return code >= FIRST_FLOAT ? FLOAT_NAMES[code - FIRST_FLOAT] : String(inlineConstantLow(code, 32) | 0);
  if (code < M0 && code % Math.min(dwords === 3 ? 4 : dwords, 4) !== 0) return "";
  if (code < VCC) return range("s", code, dialect.chip.addressableSgprs);

  const special = dialect
    .table(SPECIAL_OPERANDS)
    .find((entry) => code >= entry.code && code < entry.code + (entry.count ?? 1));
  if (!special) return "";
  if (special.count !== undefined) return range(special.name, code - special.code, special.count);
  if (dwords === 1 || code === NULL || code >= FIRST_SOURCE) return special.name;
  return dwords === 2 ? (special.pair ?? "") : "";
}

/** "" if no text gives this word to the operand. */
export function literalText(dialect: Dialect, operand: OperandEntry, literal: number): string {
  if (isHalfFloat(operand) && literal > 0xffff) return "";
  const wouldBeInline =
    operand.kind !== OperandKind.Literal && inlineForWord(dialect, operand, literal, 0) !== undefined;
  return wouldBeInline ? `lit(${hex(literal)})` : hex(literal);
}

function isHalfFloat({ type }: OperandEntry): boolean {
  return type === OperandType.F16 || type === OperandType.Bf16;
}

function is64Bit({ type }: OperandEntry): boolean {
  return (
    type === OperandType.F64 ||
    type === OperandType.B64 ||
    type === OperandType.U64 ||
    type === OperandType.I64
  );
}

/** The inline constant that LLVM takes an integer in the text for. Narrow integer operands count as 32 bits wide. */
function inlineForWord(
  { generation }: Dialect,
  operand: OperandEntry,
  low: number,
  high: number,
): number | undefined {
  const code = inlineConstant(generation, is64Bit(operand) ? 64 : 32, low, high);
  const integer = code !== undefined && code < FIRST_FLOAT ? code : undefined;
  switch (operand.type) {
    case OperandType.F64:
      return code ?? (high === 0 ? inlineConstant(generation, 64, 0, low) : undefined);
    case OperandType.F16:
      return inlineConstant(generation, 16, low);
    case OperandType.F16x2:
    case OperandType.Mixed:
      return integer ?? (low < 0xfff0 ? inlineConstant(generation, 16, low) : undefined);
    case OperandType.Bf16:
    case OperandType.Bf16x2:
      return integer ?? (low <= 0xffff ? inlineConstant(generation, 32, low << 16) : undefined);
    default:
      return code;
  }
}

export interface Source {
  readonly code: number;
  /** The registers that the text named; 0 for what suits any size. */
  readonly dwords: number;
  readonly isHighHalf: boolean;
  readonly literal: number;
}

const NUMBERED = /(v|s|ttmp)(?:(\d+)|\s*\[\s*(\d+)\s*(?::\s*(\d+)\s*)?\])(?:\.([lh]))?(?![\w.$])/y;

export function parseSource(scanner: Scanner, dialect: Dialect, operand: OperandEntry): Source {
  return tryRegister(scanner, dialect) ?? parseConstant(scanner, dialect, operand);
}

export function tryRegister(scanner: Scanner, dialect: Dialect): Source | undefined {
  const start = scanner.position;
  const specials = dialect.table(SPECIAL_OPERANDS);
  const numbered = scanner.match(NUMBERED);
  if (numbered) {
    const [text, prefix, only, from = only, to = from, half] = numbered;
    const base = prefix === "v" ? VGPR0 : (specials.find(({ name }) => name === prefix)?.code ?? 0);
    const [code, dwords] = [base + Number(from), Number(to) - Number(from) + 1];
    const exists =
      dwords >= 1 &&
      dwords <= 32 &&
      code < OFF &&
      registerName(dialect, code, dwords).match(/^[a-z]+/)?.[0] === prefix;
    if (!exists || (half && prefix !== "v"))
      scanner.fail(`${text} is misaligned, or is not a register of ${dialect.chip.name}`, start);
    return { code, dwords, isHighHalf: half === "h", literal: 0 };
  }

  const word = scanner.tryWord();
  if (word === "off") return { code: OFF, dwords: 0, isHighHalf: false, literal: 0 };
  const special = specials.find(
    ({ name, pair, count }) => word && !count && (word === name || word === pair || `src_${word}` === name),
  );
  if (!special) {
    scanner.position = start;
    return undefined;
  }
  const suitsAnySize = special.code === NULL || special.code >= FIRST_SOURCE;
  return {
    code: special.code,
    dwords: suitsAnySize ? 0 : word === special.pair ? 2 : 1,
    isHighHalf: false,
    literal: 0,
  };
}

function parseConstant(scanner: Scanner, dialect: Dialect, operand: OperandEntry): Source {
  const forced = scanner.take("lit(");
  const start = scanner.position;
  const float = scanner.tryFloat();
  const integer =
    float === undefined
      ? (scanner.tryInteger() ?? scanner.expected(`a register of ${dialect.chip.name}, or a constant`))
      : undefined;
  if (forced) scanner.expect(")");

  const { inline, literal } =
    integer === undefined
      ? floatConstant(dialect, operand, float!)
      : integerConstant(dialect, operand, integer);
  if (inline !== undefined && !forced && operand.kind !== OperandKind.Literal)
    return { code: inline, dwords: 0, isHighHalf: false, literal: 0 };
  if (literal === undefined) scanner.fail("this operand's literal cannot hold the constant", start);
  return { code: LITERAL, dwords: 0, isHighHalf: false, literal };
}

interface Constant {
  readonly inline: number | undefined;
  readonly literal: number | undefined;
}

function integerConstant(dialect: Dialect, operand: OperandEntry, written: bigint): Constant {
  if (written < -(2n ** 63n) || written >= 2n ** 64n) return { inline: undefined, literal: undefined };
  const value = BigInt.asIntN(64, written);
  const [low, high] = [lowWord(value), highWord(value)];
  const bits = isHalfFloat(operand) ? 16n : 32n;
  const fits = value >= -(1n << (bits - 1n)) && value < 1n << bits;
  const inline = fits || is64Bit(operand) ? inlineForWord(dialect, operand, low, high) : undefined;
  if (fits) return { inline, literal: Number(BigInt.asUintN(Number(bits), value)) };
  return { inline, literal: operand.type === OperandType.F64 && low === 0 ? high : undefined };
}

function floatConstant(dialect: Dialect, operand: OperandEntry, value: number): Constant {
  if (is64Bit(operand)) {
    const [low, high] = [f64LowWord(value), f64HighWord(value)];
    // A double's literal is its high word.
    const literal = operand.type === OperandType.F64 && low === 0 ? high : undefined;
    return { inline: inlineConstant(dialect.generation, 64, low, high), literal };
  }
  let literal = f32ToBits(value);
  let overflows = !Number.isFinite(Math.fround(value));
  if ([OperandType.F16, OperandType.F16x2, OperandType.Mixed].includes(operand.type)) {
    literal = f16ToBits(value);
    overflows = (literal & 0x7fff) === 0x7c00;
  } else if (operand.type === OperandType.Bf16 || operand.type === OperandType.Bf16x2) {
    literal = (literal + 0x7fff + ((literal >>> 16) & 1)) >>> 16;
  }
  if (overflows) return { inline: undefined, literal: undefined };
  // As a bfloat, 1/(2 pi) is cut short rather than rounded.
  if (f32ToBits(value) === inlineConstantLow(INVERSE_TWO_PI, 32))
    return { inline: inlineConstant(dialect.generation, 32, f32ToBits(value)), literal };
  return { inline: literal === 0 ? ZERO : inlineForWord(dialect, operand, literal, 0), literal };
}
