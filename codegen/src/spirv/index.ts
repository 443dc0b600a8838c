import type { Generator } from "../emit/output.ts";

export const SPIRV_GENERATORS: readonly Generator[] = [];
