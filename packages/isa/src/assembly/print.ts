/** One instruction to text, in LLVM's syntax. Each function gives undefined for what no text can express. */
import { DESTINATION_HALF } from "../encode.ts";
import { Encoding } from "../encoding.ts";
import { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { EXPORT_TARGET_NAMES } from "../generated/names.ts";
import { OperandKind, SizeRule, Syntax } from "../generated/vocabulary.ts";
import { addressRuns, sizeByRule } from "../operand-size.ts";
import { isInlineConstant } from "../constants.ts";
import { LITERAL, OFF, VGPR0 } from "../registers.ts";
import { formOf, type OpcodeEntry } from "../tables.ts";
import type { Layout } from "../layout.ts";
import { hex, type Dialect, type Item } from "./dialect.ts";
import { printImmediate } from "./immediates.ts";
import { rayModifiers } from "./memory-modifiers.ts";
import type { ModifierSyntax, Subject } from "./modifier-syntax.ts";
import { modifiersOf } from "./modifiers.ts";
import { literalText, registerName } from "./operands.ts";
import { Phrase, TextBuffer } from "./text-buffer.ts";
import { isShort, listsNegation, namedHalves } from "./vector-modifiers.ts";

/** What is the same for every instruction of one opcode and encoding. */
interface Template {
  readonly mnemonic: Phrase;
  readonly items: readonly Item[];
  /** For each item that is a register of a fixed size with no halves: its text by code, as far as it has been met. */
  readonly plainNames: readonly (PlainNames | undefined)[];
  readonly group: Layout["group"];
  /** Each with its bit in `group`. */
  readonly modifiers: readonly {
    readonly syntax: ModifierSyntax;
    readonly bit: number;
    readonly always: boolean;
  }[];
  /** The bits of `group` that the text shows in some way. */
  readonly shown: number;
  readonly hasFixedModifiers: boolean;
}

type PlainNames = (Phrase | undefined)[];

/** What is kept for each dialect. */
interface Printer {
  readonly dialect: Dialect;
  /** By encoding and opcode. */
  readonly templates: (Template | undefined)[][];
  /** By size. */
  readonly plainNames: PlainNames[];
}

const SPACE = new Phrase(" ");
const COMMA = new Phrase(", ");

/** Modifiers that are shown among the operands, by the syntax that shows them. */
const SHOWN_BY: Partial<Record<Syntax, readonly string[]>> = {
  [Syntax.Attribute]: ["attribute", "channel"],
  [Syntax.Export]: ["target"],
  [Syntax.ScalarOffset]: ["zeroOffset"],
};

const printers = new WeakMap<Dialect, Printer>();
let latest: Printer | undefined;

export function print(instruction: MachineInstruction, dialect: Dialect): string | undefined {
  const text = new TextBuffer();
  return printTo(text, instruction, dialect) ? text.toString() : undefined;
}

/** Returns false, perhaps after adding part of it, if no text can express the instruction. */
export function printTo(text: TextBuffer, instruction: MachineInstruction, dialect: Dialect): boolean {
  const entry = dialect.tables.opcodes[instruction.opcode]!;
  const subject: Subject = { instruction, entry, dialect };
  const template = templateFor(subject);

  if (instruction.immediate !== 0 && template.items.length === 0) return false;
  text.addPhrase(template.mnemonic);
  if (!printItems(text, subject, template)) return false;
  const used = template.group.used(instruction);
  if ((used !== 0 || template.hasFixedModifiers) && !printModifiers(text, subject, template, used))
    return false;
  if (!instruction.partner) return true;
  text.add(" :: ");
  return printTo(text, instruction.partner, dialect);
}

function printItems(text: TextBuffer, subject: Subject, { items, plainNames }: Template): boolean {
  const { instruction, dialect } = subject;
  const isModified = (instruction.abs | instruction.neg | instruction.sext) !== 0;
  let separator = SPACE;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const names = plainNames[index];
    const code = names && !isModified ? codeOf(instruction, item) : OFF;
    if (code !== OFF && code !== LITERAL) {
      const name = (names![code] ??= new Phrase(registerName(dialect, code, item.operand!.dwords)));
      if (name.length === 0) return false;
      text.addPhrase(separator);
      text.addPhrase(name);
    } else {
      const part = item.operand ? printOperand(subject, item) : printSpecial(subject, item.syntax!);
      if (part === undefined) return false;
      if (part === "") continue;
      text.addPhrase(separator);
      text.add(part);
    }
    separator = COMMA;
  }
  return true;
}

function codeOf(instruction: MachineInstruction, { isDefinition, index }: Item): number {
  return isDefinition ? instruction.definitions[index] : instruction.operands[index];
}

function templateFor(subject: Subject): Template {
  const { instruction, dialect } = subject;
  if (latest?.dialect !== dialect) {
    if (!printers.has(dialect)) printers.set(dialect, { dialect, templates: [], plainNames: [] });
    latest = printers.get(dialect)!;
  }
  const byOpcode = (latest.templates[instruction.encoding] ??= dialect.tables.opcodes.map(() => undefined));
  return (byOpcode[instruction.opcode] ??= buildTemplate(subject, latest));
}

function plainNamesOf({ operand }: Item, { plainNames }: Printer): PlainNames | undefined {
  if (operand?.size !== SizeRule.Fixed || operand.is16Bit) return undefined;
  return (plainNames[operand.dwords] ??= new Array<Phrase | undefined>(OFF).fill(undefined));
}

function buildTemplate(subject: Subject, printer: Printer): Template {
  const { instruction, entry, dialect } = subject;
  const { items } = dialect.statement(entry);
  const { group } = formOf(entry, instruction.encoding, dialect.generation).layouts[0];
  const bitOf = (name: string): number => (group.names.includes(name) ? 1 << group.names.indexOf(name) : 0);
  const modifiers = modifiersOf(entry).map((syntax) => ({
    syntax,
    bit: bitOf(syntax.name),
    always: syntax.always?.(subject) ?? false,
  }));

  const names: string[] = modifiers.map(({ syntax }) => syntax.name);
  names.push(
    ...items.flatMap(({ syntax }) => (syntax === undefined ? [] : (SHOWN_BY[syntax] ?? []))),
    "neg",
    "abs",
    "sext",
  );
  if (entry.memory?.rayAddress) names.push(...Object.keys(rayModifiers(dialect.generation)));
  if (entry.format === Format.Smem && entry.operands.length === 0) names.length = 0;
  return {
    mnemonic: new Phrase(entry.name + suffixOf(entry, instruction.encoding, dialect.generation)),
    items,
    plainNames: items.map((item) => plainNamesOf(item, printer)),
    group,
    modifiers,
    shown: names.reduce((shown, name) => shown | bitOf(name), 0),
    hasFixedModifiers: modifiers.some(({ always }) => always) || entry.memory?.rayAddress !== undefined,
  };
}

function suffixOf(entry: OpcodeEntry, encoding: Encoding, generation: Generation): string {
  const hasTwoLengths = entry.hasVop3 && entry.format !== Format.Vop3 && entry.format !== Format.Vop3p;
  switch (encoding) {
    case Encoding.Native:
      return hasTwoLengths && entry.definitions.length > 0 ? "_e32" : "";
    case Encoding.Vop3:
      return hasTwoLengths ? "_e64" : "";
    case Encoding.Dpp:
    case Encoding.Dpp8:
      return entry.definitions.length > 0 ? "_dpp" : "";
    case Encoding.Vop3Dpp:
    case Encoding.Vop3Dpp8:
      return "_e64_dpp";
    case Encoding.Sdwa:
      return entry.format === Format.Vopc && generation === Generation.gfx8 ? "" : "_sdwa";
    case Encoding.Dual:
      return "";
  }
}

function printModifiers(text: TextBuffer, subject: Subject, template: Template, used: number): boolean {
  const { instruction, entry, dialect } = subject;
  if (used & ~template.shown || instruction.sext >> entry.operands.length) return false;
  if (entry.memory?.rayAddress) {
    const { dmask, r128, unorm } = rayModifiers(dialect.generation);
    if (instruction.dmask !== dmask || instruction.r128 !== r128 || instruction.unorm !== unorm) return false;
  }
  for (const { syntax, bit, always } of template.modifiers) {
    if (!(used & bit) && !always && !(instruction.zeroOffset && syntax.name === "offset")) continue;
    const part = syntax.print(subject);
    if (part === undefined) return false;
    if (part === "") continue;
    text.addPhrase(SPACE);
    text.add(part);
  }
  return true;
}

function printOperand(subject: Subject, item: Item): string | undefined {
  const { instruction, entry, dialect } = subject;
  const operand = item.operand!;
  const code = codeOf(instruction, item);
  if (code === OFF && item.isDefinition) return "";
  if (code === OFF && entry.format === Format.Smem) return "null";

  let text: string;
  if (code === LITERAL) text = printLiteral(subject, item);
  else if (operand.size === SizeRule.Fixed) text = registerName(dialect, code, operand.dwords);
  else if (operand.size === SizeRule.ImageAddress) text = printImageAddress(subject, item);
  else {
    text = registerName(dialect, code, sizeByRule(instruction, operand, dialect.tables, dialect.waveSize));
    // An odd register can only be a wave32 mask.
    if (text === "" && operand.size === SizeRule.LaneMask && dialect.chip.wave32)
      text = registerName(dialect, code, 1);
  }
  if (text === "") return undefined;

  const bit = item.isDefinition ? DESTINATION_HALF : 1 << item.index;
  if (
    operand.is16Bit &&
    code >= VGPR0 &&
    (dialect.namesHalves || (instruction.opsel !== 0 && isShort(subject))) &&
    namedHalves(subject) & bit
  )
    text += instruction.opsel & bit ? ".h" : ".l";
  if (((instruction.abs | instruction.neg | instruction.sext) & bit) === 0 || item.isDefinition) return text;

  if (instruction.sext & bit) return (instruction.abs | instruction.neg) & bit ? undefined : `sext(${text})`;
  if (instruction.abs & bit) text = `|${text}|`;
  if (!(instruction.neg & bit) || listsNegation(entry)) return text;
  // A minus sign would become part of a constant.
  const isConstant = code === LITERAL || isInlineConstant(code);
  return isConstant && !(instruction.abs & bit) ? `neg(${text})` : `-${text}`;
}

function printLiteral({ instruction, entry, dialect }: Subject, { operand }: Item): string {
  const isShortConstant =
    entry.format === Format.Sopk && operand!.kind === OperandKind.Literal && entry.variant !== undefined;
  return isShortConstant
    ? hex(instruction.literal & 0xffff)
    : literalText(dialect, operand!, instruction.literal);
}

function printImageAddress({ instruction, entry, dialect }: Subject, { operand, index }: Item): string {
  const dwords = sizeByRule(instruction, operand!, dialect.tables, dialect.waveSize);
  const first = instruction.operands[index];
  const { addresses } = instruction;
  if (dwords === 1 || (!addresses && dialect.generation < Generation.gfx12))
    return registerName(dialect, first, dwords);

  const fields = formOf(entry, Encoding.Native, dialect.generation).layouts.at(-1)!.addresses + 1;
  let position = 0;
  const names = addressRuns(instruction, dialect.tables, dwords, fields).map((run) => {
    position += run;
    return registerName(dialect, addresses?.[position - run] ?? first + position - run, run);
  });
  return names.includes("") ? "" : `[${names.join(", ")}]`;
}

function printSpecial(subject: Subject, syntax: Syntax): string | undefined {
  const { instruction, dialect } = subject;
  switch (syntax) {
    case Syntax.Label:
      return String(instruction.immediate);
    case Syntax.OptionalNumber:
      return instruction.immediate === 0 ? "" : String(instruction.immediate);
    case Syntax.ScalarOffset:
      if (instruction.operands[1] !== OFF)
        return registerName(dialect, instruction.operands[1], 1) || undefined;
      return hex(instruction.offset / scalarOffsetUnit(dialect));
    case Syntax.ByteOffset:
      return hex(instruction.offset);
    case Syntax.Attribute:
      return `attr${instruction.attribute}.${"xyzw"[instruction.channel]}`;
    case Syntax.Export:
      return printExport(subject);
    default:
      return printImmediate(syntax, instruction.immediate, dialect);
  }
}

/** Before GFX8, the text counts a scalar offset in dwords. */
export function scalarOffsetUnit({ generation }: Dialect): number {
  return generation < Generation.gfx8 ? 4 : 1;
}

function printExport({ instruction, dialect }: Subject): string | undefined {
  const target = dialect.nameOf(EXPORT_TARGET_NAMES, instruction.target);
  const [x, y, z, w] = instruction.operands.map((code) => registerName(dialect, code, 1));
  return (
    target &&
    (instruction.compressed ? `${target} ${x}, ${x}, ${y}, ${y}` : `${target} ${x}, ${y}, ${z}, ${w}`)
  );
}
