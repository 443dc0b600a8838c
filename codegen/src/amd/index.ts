import type { Generator } from "../emit/output.ts";
import { generateChips } from "./chips.ts";
import { generateLayouts } from "./emit-layouts.ts";
import { generateOpcodes } from "./emit-opcodes.ts";
import { generateMachineInstruction } from "./modifiers.ts";
import { generateSymbols } from "./symbols.ts";
import { generateVocabulary } from "./vocabulary.ts";

export const AMD_GENERATORS: readonly Generator[] = [
  generateChips,
  generateVocabulary,
  generateMachineInstruction,
  generateLayouts,
  generateOpcodes,
  generateSymbols,
];
