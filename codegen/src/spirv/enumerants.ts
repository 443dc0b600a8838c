import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, enumDeclaration, wrapList } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { CodeRegister, irMember } from "./references.ts";

interface KindEntry {
  noun: string;
  mapsTo?: string;
  mapped?: Record<string, { code: number; ir: string | string[] }>;
  accepted?: Record<string, number>;
  refused?: Record<string, number>;
}

/** For each kind of literal operand, an enum and a table that maps it to the IR or refuses it. */
export function generateEnumerants(definitions: Definitions): OutputFile[] {
  const files = definitions.readFolder<Record<string, KindEntry>>("spirv/enumerants", "spirv-enumerants");
  const kinds = files.flatMap((file) => Object.entries(file));
  return [
    generatedModule("spirv", "enumerants", [
      `import * as ir from "@wavesmith/ir";\nimport { Enumerants } from "../module/enumerants.ts";`,
      ...kinds.flatMap(([name, entry]) => kindSections(definitions, name, entry)),
    ]),
  ];
}

function kindSections(definitions: Definitions, name: string, entry: KindEntry): string[] {
  const { noun, mapsTo = "", mapped = {}, accepted = {}, refused = {} } = entry;
  const register = new CodeRegister(definitions);
  const members: { name: string; value: number }[] = [];
  const pairs: string[] = [];
  for (const [member, row] of Object.entries(mapped)) {
    register.add(mapped, member, row.code);
    members.push({ name: member, value: row.code });
    const flags = [row.ir].flat().map((flag) => irMember(definitions, mapsTo, flag, row, "ir"));
    pairs.push(`[${row.code}, ${flags.join(" | ")}]`);
  }
  for (const [member, value] of Object.entries(accepted)) {
    register.add(accepted, member, value);
    members.push({ name: member, value });
  }
  for (const [member, code] of Object.entries(refused)) register.add(refused, member, code);

  const table = name.replace(/(?<=.)[A-Z]/g, "_$&").toUpperCase();
  const type = entry.mapsTo ? `ir.${mapsTo}` : "never";
  const parts = [`"${noun}",`, `Spv${name},`, block("[", wrapList(pairs), "],"), `${refusedNames(refused)},`];
  return [
    enumDeclaration(`Spv${name}`, members),
    block(`export const ${table} = new Enumerants<${type}>(`, parts, ");"),
  ];
}

/** An object from codes to names. */
export function refusedNames(refused: Readonly<Record<string, number>>): string {
  return block("{", wrapList(Object.entries(refused).map(([name, code]) => `${code}: "${name}"`)));
}
