import type { Generator } from "../emit/output.ts";
import { generateAtomicTable } from "./atomic-table.ts";
import { generateEnums } from "./enums.ts";
import { generateEvaluator } from "./evaluator.ts";
import { generateOpBuilder } from "./op-builder.ts";
import { generateOpTable } from "./op-table.ts";

export const IR_GENERATORS: readonly Generator[] = [
  generateEnums,
  generateOpTable,
  generateAtomicTable,
  generateEvaluator,
  generateOpBuilder,
];
