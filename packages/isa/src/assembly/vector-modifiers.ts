/** The modifiers of vector ALU, interpolation and export instructions, in the order that LLVM wants them. */
import { DESTINATION_HALF } from "../encode.ts";
import { DppControl, Encoding } from "../encoding.ts";
import { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import { SDWA_SELECT_NAMES, SDWA_UNUSED_NAMES } from "../generated/names.ts";
import { OperandType, Syntax, Unit } from "../generated/vocabulary.ts";
import { isVgpr } from "../registers.ts";
import type { OpcodeEntry } from "../tables.ts";
import {
  decimal,
  flag,
  mask,
  named,
  parsePacked,
  printedWhen,
  printPacked,
  valued,
  type FlagName,
  type ModifierSyntax,
  type NumberName,
  type Subject,
} from "./modifier-syntax.ts";

export function hasMixedOperands(entry: OpcodeEntry): boolean {
  return entry.operands.length > 0 && entry.operands[0].type === OperandType.Mixed;
}

/** VOP3P lists `neg` after the operands, rather than on each. */
export function listsNegation(entry: OpcodeEntry): boolean {
  return entry.format === Format.Vop3p && !hasMixedOperands(entry);
}

export function isShort({ instruction, entry }: Subject): boolean {
  const { encoding } = instruction;
  if (encoding === Encoding.Vop3 || encoding === Encoding.Vop3Dpp || encoding === Encoding.Vop3Dpp8)
    return false;
  return entry.format === Format.Vop1 || entry.format === Format.Vop2 || entry.format === Format.Vopc;
}

/** The bit of `opsel` that each element of op_sel stands for; 0 for an element that is not encoded. */
function opselBits({ entry, dialect }: Subject): number[] {
  if (dialect.statement(entry).opselSyntax === Syntax.LaneFlags) return [1, 2];
  if (entry.unit === Unit.Interpolation) return [1, 2, 4, DESTINATION_HALF];
  const sources = entry.operands
    .filter(({ type }) => type !== OperandType.Mask)
    .map(({ tied }, index) => (tied ? 0 : 1 << index));
  return entry.format === Format.Vop3p ? sources : [...sources, DESTINATION_HALF];
}

/** The bits of `opsel` that operands show as `.h`. */
export function namedHalves(subject: Subject): number {
  const { instruction, entry, dialect } = subject;
  if (!dialect.namesHalves && !isShort(subject)) return 0;
  let bits =
    entry.definitions.length > 0 && entry.definitions[0].is16Bit && isVgpr(instruction.definitions[0])
      ? DESTINATION_HALF
      : 0;
  entry.operands.forEach(({ is16Bit, tied }, index) => {
    if (is16Bit && !tied && isVgpr(instruction.operands[index])) bits |= 1 << index;
  });
  return entry.format === Format.Vop3p ? 0 : bits;
}

/** The source byte's two bits are stored the other way round. */
const SOURCE_BYTES = [0, 2, 1, 3];

const opsel: ModifierSyntax = {
  name: "opsel",
  keywords: ["op_sel", "byte_sel", "index_key"],
  always: undefined,
  print(subject) {
    const value = subject.instruction.opsel;
    if (isShort(subject)) return "";
    switch (subject.dialect.statement(subject.entry).opselSyntax) {
      case Syntax.SourceByte:
        return value < 4 ? `byte_sel:${SOURCE_BYTES[value]}` : undefined;
      case Syntax.ResultByte:
        return value % 4 === 0 ? `byte_sel:${value >> 2}` : undefined;
      case Syntax.IndexKey:
        return value < 4 ? `index_key:${value}` : undefined;
    }
    // Beside a lane mask, LLVM takes halves only from the registers' names.
    if (subject.entry.operands.at(-1)?.type === OperandType.Mask)
      return value & ~namedHalves(subject) ? undefined : "";
    const bits = opselBits(subject);
    if (value & ~bits.reduce((all, bit) => all | bit, 0)) return undefined;
    return `op_sel:[${bits.map((bit) => (value & (bit || DESTINATION_HALF) ? 1 : 0)).join(",")}]`;
  },
  parse(scanner, subject, keyword) {
    const { instruction, entry, dialect } = subject;
    const { opselSyntax } = dialect.statement(entry);
    const isByte = opselSyntax === Syntax.SourceByte || opselSyntax === Syntax.ResultByte;
    if (keyword !== (isByte ? "byte_sel" : opselSyntax === Syntax.IndexKey ? "index_key" : "op_sel"))
      scanner.fail(`${entry.name} has no ${keyword}`);
    scanner.expect(":");
    if (keyword === "op_sel") {
      const bits = opselBits(subject);
      const written = parsePacked(scanner, 1, bits.length, 1);
      bits.forEach((bit, index) => (instruction.opsel |= written & (1 << index) ? bit : 0));
      return;
    }
    const value = scanner.integer(0, 3);
    if (opselSyntax === Syntax.ResultByte) instruction.opsel = value << 2;
    else instruction.opsel = isByte ? SOURCE_BYTES[value] : value;
  },
};

/** A bit for each operand of a VOP3P instruction. Bits past its operands keep the value in `usual`. */
function operandBits(
  name: NumberName,
  keyword: string,
  usual: (entry: OpcodeEntry) => number | undefined,
): ModifierSyntax {
  return valued(
    name,
    keyword,
    (value, { entry }) => {
      const expected = usual(entry) ?? value;
      if (value === expected) return "";
      return (value ^ expected) >> entry.operands.length === 0
        ? printPacked(value, entry.operands.length, 1)
        : undefined;
    },
    (scanner, { entry }) => {
      const count = entry.operands.length;
      const spare = usual(entry) ?? scanner.fail(`${entry.name} has no ${keyword}`);
      return parsePacked(scanner, 1, count, 1) | ((spare >> count) << count);
    },
  );
}

const OUTPUT_SCALES = ["mul:1", "mul:2", "mul:4", "div:2"];

const omod: ModifierSyntax = {
  name: "omod",
  keywords: ["mul", "div"],
  always: undefined,
  print: ({ instruction }) => OUTPUT_SCALES[instruction.omod],
  parse(scanner, { instruction }, keyword) {
    scanner.expect(":");
    const start = scanner.position;
    const text = `${keyword}:${scanner.integer(1, 4)}`;
    instruction.omod = text === "div:1" ? 0 : OUTPUT_SCALES.indexOf(text);
    if (instruction.omod < 0) scanner.fail("the output can be scaled only by mul:2, mul:4 or div:2", start);
  },
};

interface DppPattern {
  readonly keyword: string;
  /** The control for the lowest argument. */
  readonly control: number;
  readonly range?: readonly [lowest: number, highest: number];
  /** True for those that GFX10 added, and false for those that it removed. */
  readonly isRdna?: boolean;
}

const DPP_PATTERNS: readonly DppPattern[] = [
  { keyword: "row_shl", control: DppControl.RowShiftLeft + 1, range: [1, 15] },
  { keyword: "row_shr", control: DppControl.RowShiftRight + 1, range: [1, 15] },
  { keyword: "row_ror", control: DppControl.RowRotateRight + 1, range: [1, 15] },
  { keyword: "row_mirror", control: DppControl.RowMirror },
  { keyword: "row_half_mirror", control: DppControl.RowHalfMirror },
  { keyword: "wave_shl", control: DppControl.WaveShiftLeft, range: [1, 1], isRdna: false },
  { keyword: "wave_rol", control: DppControl.WaveRotateLeft, range: [1, 1], isRdna: false },
  { keyword: "wave_shr", control: DppControl.WaveShiftRight, range: [1, 1], isRdna: false },
  { keyword: "wave_ror", control: DppControl.WaveRotateRight, range: [1, 1], isRdna: false },
  { keyword: "row_bcast", control: DppControl.RowBroadcast15, range: [15, 15], isRdna: false },
  { keyword: "row_bcast", control: DppControl.RowBroadcast31, range: [31, 31], isRdna: false },
  { keyword: "row_share", control: DppControl.RowShare, range: [0, 15], isRdna: true },
  { keyword: "row_xmask", control: DppControl.RowXorMask, range: [0, 15], isRdna: true },
];

function dppPatterns({ dialect }: Subject): DppPattern[] {
  return DPP_PATTERNS.filter(({ isRdna }) => isRdna !== dialect.generation < Generation.gfx10);
}

function isDpp({ instruction }: Subject): boolean {
  return instruction.encoding === Encoding.Dpp || instruction.encoding === Encoding.Vop3Dpp;
}

function isDpp8({ instruction }: Subject): boolean {
  return instruction.encoding === Encoding.Dpp8 || instruction.encoding === Encoding.Vop3Dpp8;
}

const dppControl: ModifierSyntax = {
  name: "dppControl",
  keywords: ["quad_perm", ...DPP_PATTERNS.map(({ keyword }) => keyword)],
  always: isDpp,
  print(subject) {
    const value = subject.instruction.dppControl;
    if (value < DppControl.RowShiftLeft) return `quad_perm:${printPacked(value, 4, 2)}`;
    for (const { keyword, control, range } of dppPatterns(subject)) {
      if (!range && value === control) return keyword;
      if (range && value >= control && value - control <= range[1] - range[0])
        return `${keyword}:${range[0] + value - control}`;
    }
    return undefined;
  },
  parse(scanner, subject, keyword) {
    const { instruction, dialect } = subject;
    const start = scanner.position;
    if (keyword === "quad_perm") {
      scanner.expect(":");
      instruction.dppControl = parsePacked(scanner, 4, 4, 2);
      return;
    }
    const argument = scanner.take(":") ? scanner.integer(0, 31) : undefined;
    const pattern = dppPatterns(subject).find(({ keyword: name, range }) => {
      const fits = range
        ? argument !== undefined && argument >= range[0] && argument <= range[1]
        : argument === undefined;
      return name === keyword && fits;
    });
    if (!pattern) return scanner.fail(`${dialect.chip.name} has no such ${keyword}`, start);
    instruction.dppControl = pattern.control + (argument ?? 0) - (pattern.range?.[0] ?? 0);
  },
};

/** A flag written `keyword:1`. `whenZero` is what `keyword:0` means. */
function switched(name: FlagName, keyword: string, whenZero: boolean): ModifierSyntax {
  return {
    ...flag(name, keyword),
    print: () => `${keyword}:1`,
    parse(scanner, { instruction }) {
      scanner.expect(":");
      instruction[name] = scanner.integer(0, 1) === 1 || whenZero;
    },
  };
}

function isSdwa({ instruction }: Subject): boolean {
  return instruction.encoding === Encoding.Sdwa;
}

function selectsDestination(subject: Subject): boolean {
  return isSdwa(subject) && subject.entry.format !== Format.Vopc;
}

const waitVector: ModifierSyntax = {
  ...decimal("waitVector", "wait_vdst", 15),
  keywords: ["wait_vdst", "wait_va_vdst"],
  print: ({ instruction, dialect }) =>
    `${dialect.generation < Generation.gfx12 ? "wait_vdst" : "wait_va_vdst"}:${instruction.waitVector}`,
};

const clamp = flag("clamp");

export const VECTOR_MODIFIERS: readonly ModifierSyntax[] = [
  opsel,
  printedWhen(
    ({ entry }) => hasMixedOperands(entry),
    operandBits("opselHi", "op_sel_hi", (entry) => (hasMixedOperands(entry) ? 0 : 7)),
  ),
  operandBits("neg", "neg_lo", (entry) => (listsNegation(entry) ? 0 : undefined)),
  operandBits("negHi", "neg_hi", () => 0),
  clamp,
  omod,
  dppControl,
  printedWhen(
    isDpp8,
    valued(
      "laneSelect",
      "dpp8",
      (value) => printPacked(value, 8, 3),
      (scanner) => parsePacked(scanner, 8, 8, 3),
    ),
  ),
  printedWhen(isDpp, mask("rowMask", "row_mask")),
  printedWhen(isDpp, mask("bankMask", "bank_mask")),
  // AMD's first assembler wrote bound_ctrl:0 for "bound to zero", so both values set the flag.
  switched("boundControl", "bound_ctrl", true),
  switched("fetchInactive", "fi", false),
  printedWhen(selectsDestination, named("dstSelect", "dst_sel", SDWA_SELECT_NAMES)),
  printedWhen(selectsDestination, named("dstUnused", "dst_unused", SDWA_UNUSED_NAMES)),
  printedWhen(isSdwa, named("src0Select", "src0_sel", SDWA_SELECT_NAMES)),
  printedWhen(
    (subject) => isSdwa(subject) && subject.entry.format !== Format.Vop1,
    named("src1Select", "src1_sel", SDWA_SELECT_NAMES),
  ),
];

export const INTERPOLATION_MODIFIERS: readonly ModifierSyntax[] = [
  flag("high"),
  clamp,
  omod,
  opsel,
  decimal("waitExport", "wait_exp", 7),
  waitVector,
  decimal("waitSource", "wait_vm_vsrc", 1),
];

export const EXPORT_MODIFIERS: readonly ModifierSyntax[] = [
  flag("done"),
  flag("compressed", "compr"),
  flag("validMask", "vm"),
  flag("rowEnable", "row_en"),
];
