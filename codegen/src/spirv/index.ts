import type { Generator } from "../emit/output.ts";
import { generateBuiltIns } from "./built-ins.ts";
import { generateEnumerants } from "./enumerants.ts";
import { generateInstructions } from "./instructions.ts";

export const SPIRV_GENERATORS: readonly Generator[] = [
  generateEnumerants,
  generateBuiltIns,
  generateInstructions,
];
