/** Finds the opcode that a mnemonic names. */
import { Opcode } from "../generated/opcode.ts";
import { nearNames } from "../near-names.ts";
import type { OpcodeEntry, Tables } from "../tables.ts";
import type { Dialect } from "./dialect.ts";
import type { Scanner } from "./scanner.ts";

export const ENCODING_SUFFIX = /(?:_e64_dpp|_e32|_e64|_dpp|_sdwa)?$/;

const byTables = new Map<Tables, Map<string, OpcodeEntry>>();

/** The target's own mnemonics, and the canonical names of the opcodes that it renamed. */
function mnemonicsOf(tables: Tables): Map<string, OpcodeEntry> {
  if (!byTables.has(tables)) {
    const entries = tables.opcodes.filter((entry) => entry !== undefined);
    const canonical = entries.map((entry) => [Opcode[entry.opcode], entry] as const);
    byTables.set(tables, new Map([...canonical, ...entries.map((entry) => [entry.name, entry] as const)]));
  }
  return byTables.get(tables)!;
}

export function findMnemonic(scanner: Scanner, dialect: Dialect): { entry: OpcodeEntry; suffix: string } {
  const { position } = scanner;
  const word = (scanner.tryWord() ?? scanner.expected("an instruction")).toLowerCase();
  const suffix = ENCODING_SUFFIX.exec(word)![0];
  const name = word.slice(0, word.length - suffix.length);
  const mnemonics = mnemonicsOf(dialect.tables);
  const entry = mnemonics.get(name);
  if (entry) return { entry, suffix };

  const [near] = Object.hasOwn(Opcode, name) ? [] : nearNames(name, mnemonics.keys(), 1);
  return scanner.fail(
    `${dialect.chip.name} has no instruction ${name}${near ? `; did you mean ${near}?` : ""}`,
    position,
  );
}
