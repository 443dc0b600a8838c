/** How one chip's instructions and registers are spelled. */
import { findChip, type Chip } from "../chip.ts";
import { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import { Syntax } from "../generated/vocabulary.ts";
import { valueOn, type Names, type Since } from "../symbols.ts";
import { tablesFor, type OpcodeEntry, type OperandEntry, type Tables } from "../tables.ts";

export interface AssemblyOptions {
  /** A chip's name or alias. */
  readonly target: string;
  /** Decides how lane masks are printed; by default 32 where the chip has it, as in LLVM. Either is read. */
  readonly waveSize?: 32 | 64;
}

/** One of the comma-separated items after a mnemonic: a register operand, or something with its own syntax. */
export interface Item {
  readonly syntax: Syntax | undefined;
  readonly operand: OperandEntry | undefined;
  readonly isDefinition: boolean;
  /** Its place among the definitions or the operands. */
  readonly index: number;
}

export interface Statement {
  readonly items: readonly Item[];
  /** How `opsel` is written, where that is not the usual list. */
  readonly opselSyntax: Syntax | undefined;
}

const HEX_DIGITS = "0123456789abcdef";
const OPSEL_SYNTAXES = [Syntax.LaneFlags, Syntax.SourceByte, Syntax.ResultByte, Syntax.IndexKey];

export class Dialect {
  readonly chip: Chip;
  readonly generation: Generation;
  readonly tables: Tables;
  readonly waveSize: 32 | 64;
  /** LLVM writes a VGPR's halves as `v0.l` and `v0.h` on GFX11 alone. */
  readonly namesHalves: boolean;
  /** By size and code; `registerName` fills it in. */
  readonly registerNames: (string | undefined)[][] = [];
  private readonly statements: (Statement | undefined)[];

  constructor(chip: Chip, waveSize: 32 | 64) {
    this.chip = chip;
    this.generation = chip.generation;
    this.tables = tablesFor(chip);
    this.waveSize = waveSize;
    this.namesHalves = chip.features.true16 && chip.generation < Generation.gfx12;
    this.statements = this.tables.opcodes.map(() => undefined);
  }

  statement(entry: OpcodeEntry): Statement {
    return (this.statements[entry.opcode] ??= statementOf(entry));
  }

  table<Value>(table: Since<Value>): Value {
    return valueOn(table, this.generation);
  }

  nameOf(table: Since<Names>, value: number): string | undefined {
    const names = this.table(table);
    let byValue = namesByValue.get(names);
    if (!byValue)
      namesByValue.set(names, (byValue = new Map(Object.keys(names).map((name) => [names[name], name]))));
    return byValue.get(value);
  }
}

const namesByValue = new Map<Names, Map<number, string>>();
const dialects = new Map<string, Dialect>();

export function dialectFor({ target, waveSize }: AssemblyOptions): Dialect {
  const chip = findChip(target);
  if (!chip) throw new RangeError(`unknown target "${target}"`);
  const size = waveSize ?? chip.waveSizes[0];
  if (!chip.waveSizes.includes(size)) throw new RangeError(`${chip.name} has no wave${size}`);
  const key = `${chip.name} ${size}`;
  if (!dialects.has(key)) dialects.set(key, new Dialect(chip, size));
  return dialects.get(key)!;
}

function statementOf(entry: OpcodeEntry): Statement {
  // Flat instructions share the signatures of global ones, but have no base to write.
  const words = entry.syntax
    .split(" ")
    .filter((word) => word !== "" && (word !== "base" || entry.format !== Format.Flat));
  const all = words.map((word) => itemOf(entry, word));
  const isOpsel = ({ syntax }: Item): boolean => syntax !== undefined && OPSEL_SYNTAXES.includes(syntax);
  return { items: all.filter((item) => !isOpsel(item)), opselSyntax: all.find(isOpsel)?.syntax };
}

function itemOf(entry: OpcodeEntry, word: string): Item {
  for (const isDefinition of [true, false]) {
    const list = isDefinition ? entry.definitions : entry.operands;
    const index = list.findIndex(({ name }) => name === word);
    if (index >= 0) return { syntax: undefined, operand: list[index], isDefinition, index };
  }
  const member = word.replaceAll(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  return { syntax: Syntax[member as keyof typeof Syntax], operand: undefined, isDefinition: false, index: 0 };
}

export function hex(value: number): string {
  if (value < 0) return `-${hex(-value)}`;
  // `toString(16)` takes as long as printing the rest of an instruction.
  let digits = "";
  for (let rest = value; rest !== 0; rest >>>= 4) digits = HEX_DIGITS[rest & 15] + digits;
  return `0x${digits || "0"}`;
}
