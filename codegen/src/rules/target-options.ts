import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, docComment } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

export const TARGET_OPTIONS_FILE = "ir/rules/target-options.yaml";

export interface TargetOption {
  readonly doc: string;
  readonly optional?: boolean;
  /** A list is a set of widths. */
  readonly default: boolean | number | number[];
}

export function targetOptionModel(definitions: Definitions): Map<string, TargetOption> {
  const table = definitions.read<Record<string, TargetOption>>(TARGET_OPTIONS_FILE, "ir-target-options");
  return new Map(Object.entries(table));
}

export function generateTargetOptions(definitions: Definitions): OutputFile[] {
  const options = [...definitions.model(targetOptionModel)];
  const fields = options.flatMap(([name, option]) => [
    ...docComment(option.doc),
    `readonly ${name}${option.optional ? "?" : ""}: ${typeof option.default === "boolean" ? "boolean" : "number"};`,
  ]);
  const specs = options.map(([name, { doc, default: value }]) => {
    const literal = Array.isArray(value) ? value.join(" | ") || 0 : value;
    return `${name}: { kind: "${kindOf(value)}", default: ${literal}, doc: ${JSON.stringify(doc)} },`;
  });
  return [
    generatedModule("passes", "target-options", [
      'import type { OptionSpecs } from "../frame/options.ts";',
      "/** What a target has. A set of widths is their bitwise or, such as `16 | 32`. */\n" +
        block("export interface TargetOptions {", fields),
      block("export const TARGET_OPTION_SPECS: OptionSpecs<TargetOptions> = {", specs, "};"),
    ]),
  ];
}

function kindOf(value: TargetOption["default"]): string {
  if (Array.isArray(value)) return "widths";
  return typeof value === "number" ? "integer" : "boolean";
}
