import type { Generator } from "../emit/output.ts";
import { generateMatcher } from "./matcher.ts";

export const SELECTION_GENERATORS: readonly Generator[] = [generateMatcher];
