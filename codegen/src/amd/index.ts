import type { Generator } from "../emit/output.ts";

export const AMD_GENERATORS: readonly Generator[] = [];
