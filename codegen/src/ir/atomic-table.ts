import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import type { Expression } from "../load/expression.ts";
import { atomicModel, type AtomicOp } from "./atomic-model.ts";

export function generateAtomicTable(definitions: Definitions): OutputFile[] {
  const rows = [...definitions.model(atomicModel).values()].map(row);
  return [
    generatedModule("ir", "atomic-table", [
      `import type { AtomicInfo } from "../atomics.ts";\nimport { DataType, Op } from "./enums.ts";`,
      block("export const ATOMIC_INFO: readonly AtomicInfo[] = [", rows, "];"),
    ]),
  ];
}

function row({ name, type, swap = false, legacy, legacyOnly, expression }: AtomicOp): string {
  const columns = [
    `name: "${name}",`,
    `type: DataType.${type},`,
    `swap: ${swap},`,
    `legacySuffix: ${JSON.stringify(legacy)},`,
    `legacyOnly: ${JSON.stringify(legacyOnly)},`,
    `stores: ${term(expression)},`,
  ];
  return block("{", columns, "},");
}

function term(expression: Expression): string {
  if (expression.kind === "name") return `"${expression.name}"`;
  if (expression.kind === "number") return expression.text;
  return `{ op: Op.${expression.name}, sources: [${expression.arguments.map(term).join(", ")}] }`;
}
