import type { Generator } from "../emit/output.ts";

export const HARDWARE_GENERATORS: readonly Generator[] = [];
