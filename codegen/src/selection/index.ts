import type { Generator } from "../emit/output.ts";

export const SELECTION_GENERATORS: readonly Generator[] = [];
