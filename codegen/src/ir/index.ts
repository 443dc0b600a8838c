import type { Generator } from "../emit/output.ts";

export const IR_GENERATORS: readonly Generator[] = [];
