import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, enumDeclaration } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { refusedNames } from "./enumerants.ts";
import { compileExpansion } from "./expansion.ts";
import { CodeRegister, irMember } from "./references.ts";

interface BuiltInEntry {
  code: number;
  load?: string;
  variable?: string;
  mask?: string;
}

interface BuiltInsFile {
  supported: Record<string, BuiltInEntry>;
  refused: Record<string, number>;
}

const IMPORTS = `import * as ir from "@wavesmith/ir";
import { Enumerants } from "../module/enumerants.ts";
import type { BuiltInInfo } from "../module/instruction-info.ts";`;

export function generateBuiltIns(definitions: Definitions): OutputFile[] {
  const { supported, refused } = definitions.read<BuiltInsFile>("spirv/built-ins.yaml", "spirv-built-ins");
  const register = new CodeRegister(definitions);
  const entries = Object.entries(supported);
  for (const [name, { code }] of entries) register.add(supported, name, code);
  for (const [name, code] of Object.entries(refused)) register.add(refused, name, code);

  const members = entries.map(([name, { code }]) => ({ name, value: code }));
  const rows = entries.map(([, entry]) => `[${entry.code}, { ${columns(definitions, entry).join(", ")} }],`);
  const parts = [`"built-in",`, "SpvBuiltIn,", block("[", rows, "],"), `${refusedNames(refused)},`];
  return [
    generatedModule("spirv", "built-ins", [
      IMPORTS,
      enumDeclaration("SpvBuiltIn", members),
      block("export const BUILT_IN = new Enumerants<BuiltInInfo>(", parts, ");"),
    ]),
  ];
}

function columns(definitions: Definitions, entry: BuiltInEntry): string[] {
  const { code, load, variable, mask } = entry;
  const found = [`code: ${code}`];
  if (load) found.push(`load: ${irMember(definitions, "Op", load, entry, "load")}`);
  if (variable)
    found.push(`variable: ${irMember(definitions, "BuiltInOutput", variable, entry, "variable")}`);
  if (mask) found.push(`mask: ${compileExpansion(definitions, entry, "mask", { operands: 1 })}`);
  return found;
}
