import type { Generator } from "../emit/output.ts";
import { generateCosts } from "./costs.ts";
import { generateRules } from "./groups.ts";
import { generateTargetOptions } from "./target-options.ts";

export const RULE_GENERATORS: readonly Generator[] = [generateTargetOptions, generateRules, generateCosts];
