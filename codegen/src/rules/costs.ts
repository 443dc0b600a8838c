import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, wrapList } from "../emit/typescript.ts";
import { allOps } from "../ir/enums.ts";
import type { Definitions } from "../load/definitions.ts";

export const COSTS_FILE = "ir/rules/costs.yaml";

export function generateCosts(definitions: Definitions): OutputFile[] {
  const names = allOps(definitions).map((op) => op.name);
  const costs = new Map<string, number>();
  for (const { cost, ops } of definitions.read<{ cost: number; ops: string[] }[]>(COSTS_FILE, "ir-costs")) {
    ops.forEach((name, position) => {
      if (!names.includes(name)) definitions.report(ops, position, `${name} is not an op`);
      if (costs.has(name)) definitions.report(ops, position, `${name} already has a cost`);
      costs.set(name, cost);
    });
  }
  const table = block(
    "export const OP_COSTS = Uint8Array.of(",
    wrapList(names.map((name) => costs.get(name) ?? 1)),
    ");",
  );
  return [
    generatedModule("passes", "costs", [
      `/** By op: about how many machine instructions it becomes. */\n${table}`,
    ]),
  ];
}
