import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, enumDeclaration, wrapList } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { compileExpansion, plainOpOf } from "./expansion.ts";
import { CodeRegister, irMember } from "./references.ts";

interface InstructionEntry {
  code: number;
  result?: "none" | "id";
  operands?: number;
  section?: string;
  read?: string;
  each?: string;
  second?: string;
  where?: Record<string, string>;
  exact?: boolean;
  widened?: boolean;
  op?: string;
  atomic?: string;
  with?: string[];
  scoped?: boolean;
  writes?: number;
  ends?: string;
  stage?: string;
  cost?: number;
}

interface InstructionsFile {
  set?: string;
  section?: string;
  helpers?: string[];
  instructions: Record<string, InstructionEntry>;
}

const IMPORTS = `import * as ir from "@wavesmith/ir";
import * as helpers from "../expansions.ts";
import { instructionTable, type InstructionTable } from "../module/instruction-info.ts";`;

const COPIED_COLUMNS = ["operands", "exact", "widened", "scoped", "writes", "ends", "cost"] as const;
const IR_COLUMNS = [
  ["op", "Op"],
  ["atomic", "AtomicOp"],
  ["stage", "Stage"],
] as const;

/** The opcodes as an enum, and a table of them and of each extended set. */
export function generateInstructions(definitions: Definitions): OutputFile[] {
  const core = definitions.readFolder<InstructionsFile>("spirv/instructions", "spirv-instructions");
  const extended = definitions.readFolder<InstructionsFile>("spirv/extended", "spirv-instructions");
  const entries = [...core, ...extended].flatMap((file) => Object.values(file.instructions));
  const handlers = [...new Set(entries.map(handlerOf))];

  const table = (files: readonly InstructionsFile[]): string => {
    const register = new CodeRegister(definitions);
    const rows = files.flatMap((file) =>
      Object.entries(file.instructions).map(([name, entry]) => {
        register.add(file.instructions, name, entry.code);
        const identity = `name: "${file.set ? "" : "Op"}${name}", handler: ${handlers.indexOf(handlerOf(entry))}`;
        return `{ ${identity}, ${columns(definitions, file, entry).join(", ")} },`;
      }),
    );
    return block("instructionTable([", rows, "])");
  };
  const sets = extended.map((file) => {
    if (!file.set) definitions.report(file, undefined, "an extended instruction set needs its name in `set`");
    return `["${file.set}", ${table([file])}],`;
  });
  const opcodes = core.flatMap((file) =>
    Object.entries(file.instructions).map(([name, { code }]) => ({ name, value: code })),
  );
  return [
    generatedModule("spirv", "instructions", [
      IMPORTS,
      enumDeclaration("SpvOp", opcodes),
      block("export const HANDLER_NAMES = [", wrapList(handlers.map((name) => `"${name}"`)), "] as const;"),
      `export const INSTRUCTIONS = ${table(core)};`,
      block("export const EXTENDED_SETS = new Map<string, InstructionTable>([", sets, "]);"),
    ]),
  ];
}

function handlerOf({ read, each, second }: InstructionEntry): string {
  if (read) return read;
  if (second) return "componentPairs";
  return each ? "componentwise" : "skip";
}

function columns(definitions: Definitions, file: InstructionsFile, entry: InstructionEntry): string[] {
  const found = [`code: ${entry.code}`];
  const section = entry.section ?? file.section;
  if (section) found.push(`section: "${section}"`);
  if (entry.result) found.push(`resultWords: ${entry.result === "id" ? 1 : 0}`);
  for (const key of COPIED_COLUMNS) {
    if (entry[key] !== undefined) found.push(`${key}: ${JSON.stringify(entry[key])}`);
  }
  for (const trait of entry.with ?? []) found.push(`${trait}: true`);
  for (const [key, enumName] of IR_COLUMNS) {
    if (entry[key]) found.push(`${key}: ${irMember(definitions, enumName, entry[key], entry, key)}`);
  }

  // A handler may pass an expression more than the instruction's own operands, such as a field's offset.
  const operands = Math.max((entry.operands ?? 0) - Number(entry.scoped ?? false), entry.read ? 2 : 0);
  const scope = { operands, helpers: file.helpers, where: entry.where };
  for (const key of ["each", "second"] as const) {
    if (entry[key]) found.push(`${key}: ${compileExpansion(definitions, entry, key, scope)}`);
  }
  const plainOp = entry.each && !entry.widened && plainOpOf(definitions, entry.each, operands);
  if (plainOp) found.push(`plainOp: ir.Op.${plainOp}`);
  return found;
}
