import type { Generator } from "../emit/output.ts";
import { generateCosts } from "./costs.ts";
import { generateDualForms } from "./dual-forms.ts";
import { generateHazards } from "./hazards.ts";
import { generateRegisters } from "./registers.ts";
import { generateTexelFormats } from "./texel-formats.ts";

export const HARDWARE_GENERATORS: readonly Generator[] = [
  generateTexelFormats,
  generateRegisters,
  generateHazards,
  generateCosts,
  generateDualForms,
];
