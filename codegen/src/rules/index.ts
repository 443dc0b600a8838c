import type { Generator } from "../emit/output.ts";
import { generateTargetOptions } from "./target-options.ts";

export const RULE_GENERATORS: readonly Generator[] = [generateTargetOptions];
