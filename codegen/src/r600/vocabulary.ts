/** Enums and opcode families, from defs/r600/vocabulary.yaml. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { docComment, enumDeclaration, pascalCase, type EnumMember } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import type { Row } from "../load/expand.ts";

export interface Vocabulary {
  readonly columns: Record<string, { doc: string; members: Record<string, string> }>;
  readonly enums: Record<string, { doc: string; members: Record<string, number> }>;
  readonly families: Record<string, Record<string, Row>>;
}

export function vocabularyModel(definitions: Definitions): Vocabulary {
  return definitions.read<Vocabulary>("r600/vocabulary.yaml", "r600-vocabulary");
}

export function generateVocabulary(definitions: Definitions): OutputFile[] {
  const { columns, enums } = definitions.model(vocabularyModel);
  const columnEnums = Object.entries(columns).map(([name, { doc, members }]) => {
    const named = Object.entries(members).map(([member, doc]) => ({ name: pascalCase(member), doc }));
    return documentedEnum(name, doc, named);
  });
  const valueEnums = Object.entries(enums).map(([name, { doc, members }]) => {
    const numbered = Object.entries(members).map(([member, value]) => ({ name: member, value }));
    return documentedEnum(name, doc, numbered);
  });
  return [generatedModule("isa", "r600-vocabulary", [...columnEnums, ...valueEnums, readCycles(enums)])];
}

function documentedEnum(name: string, doc: string, members: readonly EnumMember[]): string {
  return [...docComment(doc), enumDeclaration(name, members)].join("\n");
}

/** A bank swizzle's name spells out its cycles. */
function readCycles(enums: Vocabulary["enums"]): string {
  const table = (unit: string): string => {
    const cycles: number[][] = [];
    for (const [name, value] of Object.entries(enums.BankSwizzle.members)) {
      if (name.startsWith(unit)) cycles[value] = [...name.slice(unit.length)].map(Number);
    }
    const type = "readonly (readonly number[])[]";
    return `export const ${unit.toUpperCase()}_READ_CYCLES: ${type} = ${JSON.stringify(cycles)};`;
  };
  const doc = "/** For each bank swizzle, the cycle in which each source is read. */";
  return [doc, table("Vector"), table("Trans")].join("\n");
}
