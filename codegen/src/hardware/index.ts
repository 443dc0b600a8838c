import type { Generator } from "../emit/output.ts";
import { generateTexelFormats } from "./texel-formats.ts";

export const HARDWARE_GENERATORS: readonly Generator[] = [generateTexelFormats];
