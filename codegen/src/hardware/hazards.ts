/** Hazard records and the instruction classes that they name, from defs/amd/hazards.yaml. */
import { opcodeModel, type OpcodeModel } from "../amd/opcodes.ts";
import { rangeModel } from "../amd/ranges.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

type Column = "units" | "formats" | "behaviours" | "opcodes" | "spaces" | "effects";
type Tests = { [Key in Column]?: string[] } & {
  [Key in "reads" | "writes" | "drains" | "trait" | "except"]?: string;
};

interface StepEntry {
  readonly is: string;
  readonly holds?: string;
  readonly needs?: string;
  readonly only?: string;
  readonly uses?: string;
  readonly within?: { waitStates?: number; valu?: number; transcendental?: number };
  readonly keepsCounting?: true;
  readonly unless?: string[];
}

interface HazardEntry {
  readonly doc: string;
  readonly on: string;
  readonly waveSize?: number;
  readonly endsOnOverwrite?: true;
  readonly disputed?: string;
  readonly steps: StepEntry[];
  readonly fix: string;
}

interface HazardsFile {
  readonly classes: Record<string, Tests[]>;
  readonly hazards: Record<string, HazardEntry>;
}

/** For each column: the expression that reads it, its enum, and the values that an opcode has in it. */
const COLUMNS: Record<Column, [string, string, (opcode: OpcodeModel) => (string | undefined)[]]> = {
  units: ["info.unit", "Unit", (opcode) => [opcode.unit]],
  formats: [
    "info.format",
    "Format",
    (opcode) => [...opcode.generations.values()].map(({ format }) => format),
  ],
  behaviours: ["info.behaviour", "Behaviour", (opcode) => [opcode.behaviour]],
  opcodes: ["info.opcode", "Opcode", (opcode) => [opcode.name]],
  spaces: ["info.memory?.space", "MemorySpace", (opcode) => [opcode.memory?.space]],
  effects: ["info.memory?.effect", "MemoryEffect", (opcode) => [opcode.memory?.effect]],
};

/** The tracker's state has room for this many records on one generation, and registers in one record. */
const MOST_HAZARDS = 32;
const MOST_HELD_REGISTERS = 2;

export function generateHazards(definitions: Definitions): OutputFile[] {
  const file = definitions.read<HazardsFile>("amd/hazards.yaml", "amd-hazards");
  const writer = new HazardWriter(definitions, file);
  return [
    generatedModule("isa", "hazards", [
      [
        'import { RegisterKind, Registers, type InstructionFacts } from "../hardware/facts.ts";',
        'import type { Hazard } from "../hardware/hazard.ts";',
        'import type { OpcodeInfo } from "../opcode-info.ts";',
        'import * as traits from "../hardware/traits.ts";',
        'import { Generation } from "./chips.ts";',
        'import { Format } from "./formats.ts";',
        'import { Opcode } from "./opcode.ts";',
        'import { Behaviour, MemoryEffect, MemorySpace, Unit } from "./vocabulary.ts";',
      ].join("\n"),
      ...Object.keys(file.classes).map((name) => writer.classFunction(name)),
      ...writer.stepClasses().map((name) => writer.opcodeFunction(name)),
      block("export const HAZARDS: readonly Hazard[] = [", writer.hazardLiterals(), "];"),
    ]),
  ];
}

class HazardWriter {
  private readonly definitions: Definitions;
  private readonly file: HazardsFile;
  /** Kept, so that a mistake in one is reported once. */
  private readonly columnTests = new Map<Tests, string[]>();

  constructor(definitions: Definitions, file: HazardsFile) {
    this.definitions = definitions;
    this.file = file;
  }

  classFunction(name: string): string {
    const entries = this.file.classes[name].map((tests) => this.conditions(tests).join(" && "));
    return block(`function is${pascalCase(name)}(facts: InstructionFacts): boolean {`, [
      `return ${entries.join(" || ")};`,
    ]);
  }

  stepClasses(): string[] {
    const names = Object.values(this.file.hazards).flatMap(({ steps }) => steps.map(({ is }) => is));
    return [...new Set(names)].filter((name) => name in this.file.classes);
  }

  /** The part of a class's test that an opcode alone decides. */
  opcodeFunction(name: string): string {
    const entries = this.file.classes[name].map((tests) => this.columnConditions(tests).join(" && "));
    const signature = entries.includes("") ? "()" : "(facts: { readonly info: OpcodeInfo })";
    return block(`function mayBe${pascalCase(name)}${signature}: boolean {`, [
      `return ${entries.includes("") ? "true" : entries.join(" || ")};`,
    ]);
  }

  hazardLiterals(): string[] {
    const ranges = this.definitions.model(rangeModel);
    const counts = ranges.names.map(() => 0);
    return Object.entries(this.file.hazards).map(([name, hazard]) => {
      const generations = ranges.span(hazard, "on");
      for (const generation of generations) {
        if (++counts[generation] > MOST_HAZARDS)
          this.definitions.report(hazard, "on", `a generation can have at most ${MOST_HAZARDS} hazards`);
      }
      this.checkSteps(hazard);
      const lines = [
        `name: "${name}",`,
        `doc: ${JSON.stringify(hazard.doc)},`,
        `since: Generation.${ranges.names[generations[0]]},`,
        `until: Generation.${ranges.names[generations.at(-1)!]},`,
        `waveSize: ${hazard.waveSize},`,
        `endsOnOverwrite: ${hazard.endsOnOverwrite ?? false},`,
        `disputed: ${hazard.disputed && this.className(hazard, "disputed")},`,
        block(
          "steps: [",
          hazard.steps.map((step) => this.stepLiteral(step)),
          "],",
        ),
        `fix: "${hazard.fix}",`,
      ];
      return block("{", lines, "},");
    });
  }

  private checkSteps(hazard: HazardEntry): void {
    let held = 0;
    for (const step of hazard.steps) {
      if (step.uses && held === 0) this.definitions.report(step, "uses", "no earlier step holds a register");
      if (step.holds && ++held > MOST_HELD_REGISTERS) {
        this.definitions.report(step, "holds", `a hazard can hold at most ${MOST_HELD_REGISTERS} registers`);
      }
    }
    if (hazard.fix === "wait_states" && hazard.steps.at(-1)!.within?.waitStates === undefined) {
      this.definitions.report(
        hazard,
        "fix",
        "wait states fix only a last step that is within some waitStates",
      );
    }
  }

  private stepLiteral(step: StepEntry): string {
    const registers = (name: string | undefined): string | undefined =>
      name && `Registers.${pascalCase(name)}`;
    const { waitStates, valu, transcendental } = step.within ?? {};
    const unless = (step.unless ?? []).map((_, index) => this.className(step.unless!, index));
    const fields = {
      is: this.className(step, "is"),
      mayBe: `mayBe${pascalCase(step.is)}`,
      needs: registers(step.holds ?? step.needs),
      only: `RegisterKind.${pascalCase(step.only ?? "any")}`,
      holds: step.holds !== undefined,
      uses: registers(step.uses),
      limit: waitStates ?? valu ?? 0,
      countsValu: valu !== undefined,
      transcendentalLimit: transcendental ?? 0,
      keepsCounting: step.keepsCounting ?? false,
      unless: `[${unless.join(", ")}]`,
    };
    return block(
      "{",
      Object.entries(fields).map(([key, value]) => `${key}: ${value},`),
      "},",
    );
  }

  private className(container: object, key: string | number): string {
    const name = (container as Record<string, string>)[key];
    if (!(name in this.file.classes)) this.definitions.report(container, key, `unknown class "${name}"`);
    return `is${pascalCase(name)}`;
  }

  private columnConditions(tests: Tests): string[] {
    if (!this.columnTests.has(tests)) {
      const columns = (Object.keys(COLUMNS) as Column[]).filter((column) => tests[column]);
      this.columnTests.set(
        tests,
        columns.map((column) => this.oneOf(column, tests[column]!)),
      );
    }
    return this.columnTests.get(tests)!;
  }

  private conditions(tests: Tests): string[] {
    const conditions = [...this.columnConditions(tests)];
    if (tests.trait) conditions.push(`traits.${camelCase(tests.trait)}(facts)`);
    if (tests.drains) conditions.push(`traits.drains(facts, "${tests.drains}")`);
    if (tests.reads)
      conditions.push(`facts.has(Registers.Operands, RegisterKind.${pascalCase(tests.reads)})`);
    if (tests.writes)
      conditions.push(`facts.has(Registers.Writes, RegisterKind.${pascalCase(tests.writes)})`);
    if (tests.except) conditions.push(`!${this.className(tests, "except")}(facts)`);
    return conditions;
  }

  private oneOf(column: Column, values: string[]): string {
    const [expression, enumName, valuesOf] = COLUMNS[column];
    const { opcodes } = this.definitions.model(opcodeModel);
    const comparisons = values.map((value, index) => {
      if (!opcodes.some((opcode) => valuesOf(opcode).includes(value))) {
        this.definitions.report(values, index, `no opcode has "${value}" among its ${column}`);
      }
      return `facts.${expression} === ${enumName}.${column === "opcodes" ? value : pascalCase(value)}`;
    });
    return comparisons.length === 1 ? comparisons[0] : `(${comparisons.join(" || ")})`;
  }
}
