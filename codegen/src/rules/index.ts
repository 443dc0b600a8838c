import type { Generator } from "../emit/output.ts";

export const RULE_GENERATORS: readonly Generator[] = [];
