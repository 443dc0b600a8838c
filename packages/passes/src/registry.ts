/** Every pass, by name. */
import { Stage, type Shader } from "@wavesmith/ir";
import { formatValue, optionSyntax, PassUsageError, splitOnce } from "./frame/options.ts";
import type { PassDefinition } from "./frame/pass.ts";
import type { Pass } from "./frame/runner.ts";
import { targetOptions, type TargetOptions } from "./frame/target.ts";
import { LOWERING_PASSES } from "./lower/index.ts";
import { MEMORY_PASSES } from "./memory/index.ts";
import { OPTIMISATION_PASSES } from "./opt/index.ts";
import { R600_PASSES } from "./r600/index.ts";
import { STAGE_PASSES } from "./stage/index.ts";

/** In the order of their names. */
export const ALL_PASSES: readonly PassDefinition[] = [
  ...OPTIMISATION_PASSES,
  ...LOWERING_PASSES,
  ...MEMORY_PASSES,
  ...STAGE_PASSES,
  ...R600_PASSES,
].sort((left, right) => (left.name < right.name ? -1 : 1));

export function findPass(name: string): PassDefinition | undefined {
  return ALL_PASSES.find((pass) => pass.name === name);
}

/** The pass that `NAME` or `NAME:key=value,...` asks for. It throws a PassUsageError that names any mistake. */
export function parsePass(text: string, target: TargetOptions = targetOptions()): Pass<Shader> {
  const [name, options = ""] = splitOnce(text, ":");
  const definition = findPass(name);
  if (!definition) {
    const names = ALL_PASSES.map((pass) => pass.name).join(", ");
    throw new PassUsageError(`there is no pass "${name}"; the passes are ${names}`);
  }
  return definition.parse(target, options);
}

/** A pass's help text: its name, then indented lines for its purpose and each option. */
export function describePass({ name, doc, stages, options }: PassDefinition): string {
  const only = stages ? ` (${stages.map((stage) => Stage[stage]).join(", ")} shaders)` : "";
  const optionLines = Object.entries(options).map(([key, spec]) => {
    const usual = spec.default === undefined ? "" : ` Default: ${formatValue(spec, spec.default)}.`;
    return `    ${key}=${optionSyntax(spec)}  ${spec.doc}${spec.required ? " Required." : usual}`;
  });
  return [name + only, `  ${doc}`, ...optionLines].join("\n");
}
