import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import { intrinsicModel } from "../ir/intrinsic-model.ts";
import type { Definitions } from "../load/definitions.ts";

export function generateR600Lacks(definitions: Definitions): OutputFile[] {
  const table = definitions.read<Record<string, string[]>>("r600/lacks.yaml", "r600-lacks");
  const { intrinsics } = definitions.model(intrinsicModel);
  const rows = Object.entries(table).flatMap(([feature, ops]) =>
    ops.map((op, position) => {
      if (!intrinsics.has(op)) definitions.report(ops, position, `there is no intrinsic "${op}"`);
      return `[Op.${op}, ${JSON.stringify(feature.replace("{op}", op))}],`;
    }),
  );
  const opening = "export const LACKED_FEATURES: ReadonlyMap<Op, string> = new Map([";
  return [
    generatedModule("r600", "lacks", ['import { Op } from "@wavesmith/ir";', block(opening, rows, "]);")]),
  ];
}
