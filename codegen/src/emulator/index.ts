import type { Generator } from "../emit/output.ts";

export const EMULATOR_GENERATORS: readonly Generator[] = [];
