/** Special registers, the fields of packed immediates, and the names of values. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { bitPositions, parseBits, type BitsEntry } from "./bits.ts";
import { rangeModel, type ByRange } from "./ranges.ts";

interface SpecialOperand {
  code: number;
  number: ByRange<number>;
  count?: ByRange<number>;
  pair?: string;
}

interface Series {
  name: string;
  first: ByRange<number>;
  count?: number;
  suffixes?: string[];
  on?: string;
}

interface ImmediatesFile {
  fields: Record<string, Record<string, ByRange<BitsEntry>>>;
  names: Record<string, Record<string, ByRange<number>>>;
  series: Record<string, Series[]>;
}

export function specialOperandModel(definitions: Definitions): Record<string, SpecialOperand> {
  return definitions.read("amd/operands.yaml", "amd-operands");
}

export function generateSymbols(definitions: Definitions): OutputFile[] {
  const ranges = definitions.model(rangeModel);
  const { fields, names, series } = definitions.read<ImmediatesFile>("amd/immediates.yaml", "amd-immediates");

  // Neighbouring generations that agree are written once: a list holds each value under its first generation.
  const table = (name: string, type: string, valueOn: (generation: number) => unknown): string => {
    const texts = ranges.names.map((_, generation) => JSON.stringify(valueOn(generation)));
    const lines = texts.flatMap((text, generation) =>
      text === texts[generation - 1] ? [] : `[${generation}, ${text}],`,
    );
    const constant = name.replaceAll(/[A-Z]/g, "_$&").toUpperCase();
    return block(`export const ${constant}: Since<${type}> = [`, lines, "];");
  };

  const fieldTables = Object.entries(fields).map(([name, entries]) =>
    table(`${name}Fields`, "BitFields", (generation) => bitFields(definitions, entries, generation)),
  );
  const nameTables = Object.entries(names).map(([name, entries]) =>
    table(`${name}Names`, "Names", (generation) => namedValues(definitions, entries, generation)),
  );
  const seriesTables = Object.entries(series).map(([name, runs]) =>
    table(`${name}Names`, "Names", (generation) => seriesValues(definitions, runs, generation)),
  );
  const specials = table("specialOperands", "readonly SpecialOperand[]", (generation) =>
    specialOperands(definitions, generation),
  );
  return [
    generatedModule("isa", "immediates", [
      `import type { BitFields, Since, SpecialOperand } from "../symbols.ts";`,
      specials,
      ...fieldTables,
    ]),
    generatedModule("isa", "names", [
      `import type { Names, Since } from "../symbols.ts";`,
      ...nameTables,
      ...seriesTables,
    ]),
  ];
}

function specialOperands(definitions: Definitions, generation: number): object[] {
  const ranges = definitions.model(rangeModel);
  const operands = definitions.model(specialOperandModel);
  const taken = new Set<number>();
  return Object.entries(operands).flatMap(([name, operand]) => {
    const number = ranges.at(operand.number, generation);
    if (number === undefined) return [];
    if (taken.has(number))
      definitions.report(operand, "number", `two operands are ${number} on ${ranges.names[generation]}`);
    taken.add(number);
    return {
      name,
      code: operand.code,
      number,
      count: ranges.at(operand.count, generation),
      pair: operand.pair,
    };
  });
}

function bitFields(
  definitions: Definitions,
  entries: Record<string, ByRange<BitsEntry>>,
  generation: number,
): object {
  const taken = new Set<number>();
  const fields: Record<string, unknown> = {};
  for (const name in entries) {
    const bits = definitions.model(rangeModel).at(entries[name], generation);
    if (bits === undefined) continue;
    const runs = parseBits(bits);
    for (const position of bitPositions(runs)) {
      if (taken.has(position)) definitions.report(entries, name, `${name} overlaps another field`);
      taken.add(position);
    }
    fields[name] = runs;
  }
  return fields;
}

function namedValues(
  definitions: Definitions,
  entries: Record<string, ByRange<number>>,
  generation: number,
): object {
  const values: Record<string, number> = {};
  for (const name in entries) {
    const value = definitions.model(rangeModel).at(entries[name], generation);
    if (value === undefined) continue;
    if (Object.values(values).includes(value))
      definitions.report(entries, name, `${value} already has a name`);
    values[name] = value;
  }
  return values;
}

function seriesValues(definitions: Definitions, runs: readonly Series[], generation: number): object {
  const ranges = definitions.model(rangeModel);
  const values: Record<string, number> = {};
  for (const run of runs.filter((run) => ranges.covers(run, "on", generation, true))) {
    const numbered = run.count === undefined ? [""] : [...Array(run.count).keys()];
    const endings = run.suffixes?.map((suffix) => `_${suffix}`) ?? numbered;
    endings.forEach(
      (ending, index) => (values[run.name + ending] = ranges.at(run.first, generation)! + index),
    );
  }
  return values;
}
