import type { Generator } from "../emit/output.ts";
import { generateChips } from "./chips.ts";
import { generateFormats } from "./emit-formats.ts";
import { generateOpcodes } from "./emit-opcodes.ts";
import { generateRegisters } from "./registers.ts";
import { generateVocabulary } from "./vocabulary.ts";

export const R600_GENERATORS: readonly Generator[] = [
  generateChips,
  generateVocabulary,
  generateFormats,
  generateOpcodes,
  generateRegisters,
];
