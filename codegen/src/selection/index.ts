import type { Generator } from "../emit/output.ts";
import { generateColorExports } from "./color-exports.ts";
import { GCN, R600 } from "./dialects.ts";
import { generateMatcher } from "./matcher.ts";
import { generateR600Atomics } from "./r600-atomics.ts";
import { generateR600Lacks } from "./r600-lacks.ts";

export const SELECTION_GENERATORS: readonly Generator[] = [
  (definitions) => generateMatcher(definitions, GCN),
  (definitions) => generateMatcher(definitions, R600),
  generateColorExports,
  generateR600Atomics,
  generateR600Lacks,
];
