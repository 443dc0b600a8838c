/** One instruction from text, in LLVM's syntax. */
import { DESTINATION_HALF, pack } from "../encode.ts";
import { Encoding } from "../encoding.ts";
import { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import { MachineInstruction } from "../generated/machine-instruction.ts";
import { EXPORT_TARGET_NAMES } from "../generated/names.ts";
import { SizeRule, Syntax } from "../generated/vocabulary.ts";
import { returnsValue, sizeByRule } from "../operand-size.ts";
import { isVgpr, LITERAL, NULL, OFF } from "../registers.ts";
import type { OpcodeEntry, OperandEntry } from "../tables.ts";
import type { Dialect, Item } from "./dialect.ts";
import { parseImmediate } from "./immediates.ts";
import { parseOffset, rayModifiers } from "./memory-modifiers.ts";
import { findMnemonic } from "./mnemonics.ts";
import { modifiersOf } from "./modifiers.ts";
import { parseSource, tryRegister, type Source } from "./operands.ts";
import { scalarOffsetUnit } from "./print.ts";
import type { Scanner } from "./scanner.ts";
import { hasMixedOperands } from "./vector-modifiers.ts";

export interface Parsed {
  readonly instruction: MachineInstruction;
  /** A branch target that the caller must turn into `immediate`. */
  readonly label: { readonly name: string; readonly position: number } | undefined;
}

/** The instruction that the rest of the line holds, with an encoding that can express it. */
export function parseInstruction(scanner: Scanner, dialect: Dialect): Parsed {
  const start = scanner.position;
  const parser = new InstructionParser(scanner, dialect);
  const { instruction, entry, label } = parser.parse();
  if (scanner.take("::")) {
    if (entry.format !== Format.Vopd) scanner.fail("only v_dual instructions come in pairs", start);
    instruction.partner = new InstructionParser(scanner, dialect).parse().instruction;
  }
  if (!scanner.atEnd) scanner.expected("the end of the line");

  let fault = "";
  for (const encoding of parser.possibleEncodings()) {
    instruction.encoding = encoding;
    const result = pack(instruction, dialect.tables);
    if (typeof result === "number") return { instruction, label };
    if (fault === "" || !result.startsWith("it has no")) fault = result;
  }
  return scanner.fail(`${entry.name}: ${fault}`, start);
}

class InstructionParser {
  readonly entry: OpcodeEntry;
  readonly instruction: MachineInstruction;
  readonly dialect: Dialect;
  label: Parsed["label"];
  private readonly scanner: Scanner;
  private readonly suffix: string;
  private readonly written = new Set<string>();
  /** Sizes can depend on modifiers, so they are checked last. */
  private readonly sizes: { operand: OperandEntry; dwords: number; position: number }[] = [];
  private hasLiteral = false;

  constructor(scanner: Scanner, dialect: Dialect) {
    const { entry, suffix } = findMnemonic(scanner, dialect);
    const implied = (operands: readonly OperandEntry[]): number[] =>
      operands.map((operand) => operand.implied);
    this.scanner = scanner;
    this.dialect = dialect;
    this.entry = entry;
    this.suffix = suffix;
    this.instruction = new MachineInstruction(
      entry.opcode,
      implied(entry.definitions),
      implied(entry.operands),
    );
    if (hasMixedOperands(entry)) this.instruction.opselHi = 0;
    if (entry.memory?.rayAddress) Object.assign(this.instruction, rayModifiers(dialect.generation));
  }

  parse(): this {
    const { scanner, instruction, entry } = this;
    this.writtenItems().forEach((item, index) => {
      if (index > 0) scanner.expect(",");
      if (item.operand) this.parseOperand(item);
      else this.parseSpecial(item.syntax!);
    });
    while (!scanner.atEnd && !scanner.sees("::")) this.parseModifier();

    const tied = entry.operands.findIndex((operand) => operand.tied);
    if (tied >= 0 && !entry.memory) instruction.operands[tied] = instruction.definitions[0];
    if (tied >= 0 && entry.memory && returnsValue(instruction, entry))
      instruction.definitions[0] = instruction.operands[tied];
    if (instruction.compressed)
      instruction.operands = [instruction.operands[0], instruction.operands[2], OFF, OFF];
    // GFX6 and GFX7 have no bit for this, and LLVM accepts it all the same.
    if (entry.variant === "carry" && entry.outputModifiers && this.dialect.generation < Generation.gfx8)
      instruction.clamp = false;
    this.checkSizes();
    return this;
  }

  /** In the order to try them, shortest first. */
  possibleEncodings(): Encoding[] {
    const { suffix, written, entry } = this;
    if (entry.format === Format.Vopd) return [Encoding.Dual];
    const choose = (short: Encoding, long: Encoding): Encoding[] => {
      if (suffix.startsWith("_e64")) return [long];
      return suffix === "_e32" ? [short] : [short, long];
    };
    if (suffix === "_sdwa") return [Encoding.Sdwa];
    if (written.has("laneSelect")) return choose(Encoding.Dpp8, Encoding.Vop3Dpp8);
    if (written.has("dppControl")) return choose(Encoding.Dpp, Encoding.Vop3Dpp);
    if (suffix.endsWith("_dpp")) this.scanner.expected("a DPP pattern");
    const isSdwa = ["dstSelect", "dstUnused", "src0Select", "src1Select", "sext"].some((name) =>
      written.has(name),
    );
    return isSdwa && suffix === "" ? [Encoding.Sdwa] : choose(Encoding.Native, Encoding.Vop3);
  }

  /** A result that is off, or a compare's vcc, is simply left out, which shows in the number of commas. */
  private writtenItems(): readonly Item[] {
    const { items } = this.dialect.statement(this.entry);
    if (!items[0]?.isDefinition || !(items[0].operand!.optional || this.entry.format === Format.Vopc))
      return items;
    const written = this.scanner.rest.replaceAll(/\[[^[\]]*\]|\([^()]*\)/g, "").split(",").length;
    return written < items.length ? items.slice(1) : items;
  }

  private parseOperand({ operand, isDefinition, index }: Item): void {
    const { scanner, instruction } = this;
    const position = scanner.position;
    const bit = isDefinition ? DESTINATION_HALF : 1 << index;
    const source =
      operand!.size === SizeRule.ImageAddress && scanner.sees("[")
        ? this.parseAddresses()
        : this.parseModified(operand!, isDefinition ? 0 : bit);
    const isNoOffset = this.entry.format === Format.Smem && operand!.optional && source.code === NULL;
    (isDefinition ? instruction.definitions : instruction.operands)[index] = isNoOffset ? OFF : source.code;
    if (source.isHighHalf && !operand!.is16Bit)
      scanner.fail("only a 16-bit operand can name half a register", position);
    if (source.isHighHalf) instruction.opsel |= bit;
    if (source.dwords > 0) this.sizes.push({ operand: operand!, dwords: source.dwords, position });
    if (source.code === LITERAL) this.setLiteral(source.literal, position);
  }

  private setLiteral(literal: number, position: number): void {
    if (this.entry.variant === "signed_constant" && literal <= 0xffff)
      literal = ((literal << 16) >> 16) >>> 0;
    if (this.hasLiteral && literal !== this.instruction.literal)
      this.scanner.fail("an instruction can have only one literal", position);
    this.instruction.literal = literal;
    this.hasLiteral = true;
  }

  /** A source inside `-`, `|...|`, `neg()`, `abs()` or `sext()`, which set `bit`. */
  private parseModified(operand: OperandEntry, bit: number): Source {
    const { scanner, instruction } = this;
    const closers: string[] = [];
    const opens = (name: "neg" | "abs" | "sext", opening: string, closer: string): boolean => {
      if (bit === 0 || !scanner.take(opening)) return false;
      instruction[name] |= bit;
      this.written.add(name);
      closers.unshift(closer);
      return true;
    };
    if (!opens("sext", "sext(", ")")) {
      if (!opens("neg", "neg(", ")") && !/^-\d/.test(scanner.rest)) opens("neg", "-", "");
      if (!opens("abs", "abs(", ")")) opens("abs", "|", "|");
    }
    const source = parseSource(scanner, this.dialect, operand);
    for (const closer of closers) scanner.expect(closer);
    return source;
  }

  private parseAddresses(): Source {
    const runs = this.scanner.list(() => this.parseVgprs());
    const addresses = runs.flatMap(({ code, dwords }) =>
      Array.from({ length: dwords }, (_, offset) => code + offset),
    );
    if (runs.length > 1) this.instruction.addresses = addresses;
    return { ...runs[0], dwords: addresses.length };
  }

  private parseVgprs(): Source {
    const position = this.scanner.position;
    const source = tryRegister(this.scanner, this.dialect);
    return source && isVgpr(source.code) ? source : this.scanner.fail("expected a VGPR", position);
  }

  private parseSpecial(syntax: Syntax): void {
    const { scanner, instruction, dialect } = this;
    switch (syntax) {
      case Syntax.Label:
        return this.parseLabel();
      case Syntax.ScalarOffset:
        if (/^[a-z]/.test(scanner.rest))
          return this.parseOperand({
            syntax,
            operand: this.entry.operands[1],
            isDefinition: false,
            index: 1,
          });
        instruction.offset = scanner.integer(-(2 ** 28), 2 ** 29 - 1) * scalarOffsetUnit(dialect);
        return;
      case Syntax.ByteOffset:
        instruction.offset = parseOffset(scanner);
        return;
      case Syntax.Attribute: {
        const [, attribute, channel] =
          scanner.match(/attr(\d{1,2})\.([xyzw])\b/y) ?? scanner.expected("an attribute such as attr0.x");
        instruction.attribute = Number(attribute);
        instruction.channel = "xyzw".indexOf(channel);
        return;
      }
      case Syntax.Export:
        instruction.target = scanner.name(
          dialect.table(EXPORT_TARGET_NAMES),
          `an export target of ${dialect.chip.name}`,
        );
        return this.entry.operands.forEach((operand, index) => {
          scanner.take(",");
          this.parseOperand({ syntax, operand, isDefinition: false, index });
        });
      default:
        if (syntax !== Syntax.OptionalNumber || !scanner.atEnd)
          instruction.immediate = parseImmediate(syntax, scanner, dialect);
    }
  }

  private parseLabel(): void {
    const { position } = this.scanner;
    const name = this.scanner.tryWord();
    if (name !== undefined) this.label = { name, position };
    else this.instruction.immediate = (this.scanner.integer(-0x8000, 0xffff) << 16) >> 16;
  }

  private parseModifier(): void {
    const { scanner, entry } = this;
    scanner.take(",");
    const { position } = scanner;
    const keyword = scanner.tryWord() ?? scanner.expected("a modifier or the end of the line");
    const syntax = modifiersOf(entry).find(({ keywords }) => keywords.includes(keyword));
    if (!syntax) return scanner.fail(`"${keyword}" is not a modifier of ${entry.name}`, position);
    if (this.written.has(syntax.name)) scanner.fail(`${keyword} repeats an earlier modifier`, position);
    this.written.add(syntax.name);
    syntax.parse(scanner, this, keyword);
  }

  private checkSizes(): void {
    const { instruction, dialect } = this;
    for (const { operand, dwords, position } of this.sizes) {
      if (operand.size === SizeRule.ImageAddress && dialect.generation < Generation.gfx10) continue;
      const allowed = dialect.chip.waveSizes.map((waveSize) =>
        sizeByRule(instruction, operand, dialect.tables, waveSize),
      );
      // LLVM once had to round an address of five to seven registers up to eight.
      const isRoundedUp =
        operand.size === SizeRule.ImageAddress &&
        !instruction.addresses &&
        dwords === 8 &&
        allowed[0] > 4 &&
        allowed[0] < 8;
      if (!allowed.includes(dwords) && !isRoundedUp)
        this.scanner.fail(
          `this operand takes ${[...new Set(allowed)].join(" or ")} registers here, not ${dwords}`,
          position,
        );
    }
  }
}
