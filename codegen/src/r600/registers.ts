/** Shader registers, from defs/r600/registers/. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { registerDeclarations } from "../hardware/registers.ts";
import type { Definitions } from "../load/definitions.ts";
import { classRanges } from "./chips.ts";

export function generateRegisters(definitions: Definitions): OutputFile[] {
  return [
    generatedModule("isa", "r600-registers", [
      'import type { HardwareRegister as Register } from "../hardware/register.ts";\n' +
        'import type { ChipClass } from "./r600-chips.ts";',
      "type HardwareRegister<Fields> = Register<Fields, ChipClass>;",
      ...registerDeclarations(definitions, "r600/registers", definitions.model(classRanges)),
    ]),
  ];
}
