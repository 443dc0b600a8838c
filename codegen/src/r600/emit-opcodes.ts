/** The four opcode enums, their tables, and their help text. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, enumDeclaration, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { formatModel } from "./formats.ts";
import { opcodeModel, type OpcodeModel } from "./opcodes.ts";

export function generateOpcodes(definitions: Definitions): OutputFile[] {
  const spaces = Object.entries(definitions.model(opcodeModel));
  const formats = [...definitions.model(formatModel).values()];
  const imports = [
    'import type { AluOpInfo, ControlOpInfo, FetchOpInfo, RatOpInfo } from "../r600/opcode-info.ts";',
    'import { AluEffect, BankSwizzle, ClauseKind, Reduction, Slots, ValueType } from "./r600-vocabulary.ts";',
  ];
  return [
    generatedModule("isa", "r600-opcodes", [
      imports.join("\n"),
      enumDeclaration(
        "Format",
        formats.map(({ name, doc }) => ({ name: pascalCase(name), doc })),
      ),
      ...spaces.flatMap(([space, opcodes]) => [enumDeclaration(space, opcodes), infoTable(space, opcodes)]),
    ]),
    generatedModule("isa", "r600-opcode-docs", [
      'import type { OpcodeDoc } from "../r600/opcode-info.ts";',
      ...spaces.map(([space, opcodes]) =>
        block(`export const ${prefixOf(space)}_DOCS: readonly OpcodeDoc[] = [`, opcodes.map(docRow), "];"),
      ),
    ]),
  ];
}

function prefixOf(space: string): string {
  return space.replace("Op", "").toUpperCase();
}

function infoTable(space: string, opcodes: readonly OpcodeModel[]): string {
  const rows = opcodes.map((opcode) => {
    const columns = [
      `name: "${opcode.name}"`,
      `format: ${member("Format", opcode.format)}`,
      `numbers: [${opcode.numbers.map((number) => number ?? "undefined").join(", ")}]`,
      ...(space === "ControlOp" ? controlColumns(opcode) : [`returns: ${opcode.returns ?? 0}`]),
      ...(space === "AluOp" ? aluColumns(opcode) : []),
      ...(space === "FetchOp" ? [`sampling: ${JSON.stringify(opcode.sampling)}`] : []),
    ];
    return `{ ${columns.join(", ")} },`;
  });
  return block(`export const ${prefixOf(space)}_OPS: readonly ${space}Info[] = [`, rows, "];");
}

function controlColumns({ jumps = false, clause }: OpcodeModel): string[] {
  return [`jumps: ${jumps}`, `clause: ${member("ClauseKind", clause ?? "none")}`];
}

function aluColumns(opcode: OpcodeModel): string[] {
  const { sources, result, slots, needs, bankSwizzle } = opcode;
  return [
    `needs: ${needs && `"${camelCase(needs)}"`}`,
    `slots: [${slots.map((name) => member("Slots", name ?? "any")).join(", ")}]`,
    `sources: [${sources.map((type) => member("ValueType", type)).join(", ")}]`,
    `result: ${result && member("ValueType", result)}`,
    `commutative: ${opcode.commutative ?? false}`,
    `readsParameter: ${opcode.readsParameter ?? false}`,
    `effect: ${member("AluEffect", opcode.effect ?? "none")}`,
    `reduction: ${member("Reduction", opcode.reduction ?? "none")}`,
    `bankSwizzle: ${bankSwizzle && member("BankSwizzle", bankSwizzle)}`,
  ];
}

function member(enumName: string, name: string): string {
  return `${enumName}.${pascalCase(name)}`;
}

function docRow({ doc, meanings, update }: OpcodeModel): string {
  const expressions = [...new Set([...meanings, update])].filter((text) => text !== undefined);
  return `${JSON.stringify({ doc, meanings: expressions })},`;
}
