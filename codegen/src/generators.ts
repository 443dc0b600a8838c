import type { Generator } from "./emit/output.ts";
import { AMD_GENERATORS } from "./amd/index.ts";
import { EMULATOR_GENERATORS } from "./emulator/index.ts";
import { HARDWARE_GENERATORS } from "./hardware/index.ts";
import { IR_GENERATORS } from "./ir/index.ts";
import { R600_GENERATORS } from "./r600/index.ts";
import { RULE_GENERATORS } from "./rules/index.ts";
import { SELECTION_GENERATORS } from "./selection/index.ts";
import { SPIRV_GENERATORS } from "./spirv/index.ts";

export const GENERATORS: readonly Generator[] = [
  ...IR_GENERATORS,
  ...RULE_GENERATORS,
  ...SPIRV_GENERATORS,
  ...AMD_GENERATORS,
  ...HARDWARE_GENERATORS,
  ...R600_GENERATORS,
  ...SELECTION_GENERATORS,
  ...EMULATOR_GENERATORS,
];
