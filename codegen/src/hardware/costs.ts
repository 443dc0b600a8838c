/** The cost model's classes and figures, from defs/amd/costs.yaml. */
import { opcodeModel, type OpcodeModel } from "../amd/opcodes.ts";
import { rangeModel, type ByRange } from "../amd/ranges.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, enumDeclaration, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { dualForms, isDual } from "./dual-forms.ts";

const COLUMNS = {
  units: (opcode) => [opcode.unit],
  formats: (opcode) => [...opcode.generations.values()].map(({ format }) => format),
  behaviours: (opcode) => [opcode.behaviour],
  opcodes: (opcode) => [opcode.name],
  types: (opcode) => [...opcode.definitions, ...opcode.operands].map(({ type }) => type),
} satisfies Record<string, (opcode: OpcodeModel) => (string | undefined)[]>;
const COLUMN_NAMES = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

type Tests = Partial<Record<keyof typeof COLUMNS, string[]>> & { readonly hasDualForm?: true };

interface ClassEntry {
  readonly holds: Tests[];
  readonly pipe: ByRange<string>;
  readonly busy: ByRange<number>;
  readonly latency: ByRange<number>;
  readonly indexedLatency?: ByRange<number>;
  readonly twoPasses?: string;
}

interface CostsFile {
  readonly overlapsInstructions: string;
  readonly frequencies: object;
  readonly pipes: string[];
  readonly classes: Record<string, ClassEntry>;
}

export function generateCosts(definitions: Definitions): OutputFile[] {
  const file = definitions.read<CostsFile>("amd/costs.yaml", "amd-costs");
  const ranges = definitions.model(rangeModel);
  const generations = ranges.names.map((name, generation) => {
    const overlaps = ranges.covers(file, "overlapsInstructions", generation, false);
    const rows = Object.keys(file.classes).map((key) => classRow(definitions, file, key, generation));
    return block(`/* ${name} */ { overlapsInstructions: ${overlaps}, classes: [`, rows, "] },");
  });
  const pipes = file.pipes.map((name) => ({ name: pascalCase(name) }));
  return [
    generatedModule("isa", "costs", [
      'import type { GenerationCosts } from "../cost/table.ts";',
      enumDeclaration("Pipe", pipes),
      `export const FREQUENCIES = ${JSON.stringify(file.frequencies)};`,
      `/** By opcode: a letter for its class. */\nexport const COST_CLASSES: string = "${classLetters(definitions, file)}";`,
      block("export const COSTS: readonly GenerationCosts[] = [", generations, "];"),
    ]),
  ];
}

function classRow(definitions: Definitions, file: CostsFile, name: string, generation: number): string {
  const ranges = definitions.model(rangeModel);
  const entry = file.classes[name];
  const [pipe, busy, latency] = (["pipe", "busy", "latency"] as const).map((key) => {
    const value = ranges.at<string | number>(entry[key], generation);
    if (value === undefined) definitions.report(entry, key, `${ranges.names[generation]} has no ${key}`);
    return value;
  });
  if (pipe !== undefined && !file.pipes.includes(String(pipe)))
    definitions.report(entry, "pipe", `unknown pipe "${pipe}"`);
  const indexedLatency = ranges.at(entry.indexedLatency, generation) ?? latency;
  const twoPasses = ranges.covers(entry, "twoPasses", generation, false);
  return `[Pipe.${pascalCase(String(pipe))}, ${busy}, ${latency}, ${indexedLatency}, ${twoPasses}], // ${name}`;
}

function classLetters(definitions: Definitions, file: CostsFile): string {
  const { opcodes } = definitions.model(opcodeModel);
  const classes = Object.values(file.classes);
  for (const tests of classes.flatMap(({ holds }) => holds)) checkTests(definitions, tests);

  const withDualForm = new Set(dualForms(definitions).map(({ like }) => like));
  const passes = (opcode: OpcodeModel, tests: Tests): boolean =>
    (!tests.hasDualForm || withDualForm.has(opcode.name) || isDual(opcode)) &&
    COLUMN_NAMES.every(
      (column) => !tests[column] || COLUMNS[column](opcode).some((value) => tests[column]!.includes(value!)),
    );
  const letters = opcodes.map((opcode) => {
    const index = classes.findIndex(({ holds }) => holds.some((tests) => passes(opcode, tests)));
    if (index < 0) definitions.report(file, "classes", `no class holds ${opcode.name}`);
    return String.fromCharCode("a".charCodeAt(0) + index);
  });
  return letters.join("");
}

function checkTests(definitions: Definitions, tests: Tests): void {
  const { opcodes } = definitions.model(opcodeModel);
  for (const column of COLUMN_NAMES) {
    tests[column]?.forEach((value, index, values) => {
      if (!opcodes.some((opcode) => COLUMNS[column](opcode).includes(value)))
        definitions.report(values, index, `no opcode has "${value}" among its ${column}`);
    });
  }
}
