import { readdirSync, readFileSync } from "node:fs";
import { Script } from "node:vm";
import { block, wrapList } from "../emit/typescript.ts";

const JAVASCRIPT_NAMES = new Set(["Math", "Number", "BigInt", "Infinity", "NaN", "true", "false"]);

const NUMERICS_SOURCE = new URL("../../../packages/numerics/src/", import.meta.url);

/** Read from the source text, because the package cannot be loaded until its own tables are generated. */
const NUMERICS_FUNCTIONS = new Set(
  readdirSync(NUMERICS_SOURCE)
    .filter((name) => name.endsWith(".ts"))
    .flatMap(
      (name) =>
        readFileSync(new URL(name, NUMERICS_SOURCE), "utf8").match(/(?<=^export function )\w+/gm) ?? [],
    ),
);

function freeNames(meaning: string): string[] {
  return meaning.match(/(?<![\w.])[a-z_]\w*/gi) ?? [];
}

export function mentions(meaning: string, name: string): boolean {
  return freeNames(meaning).includes(name);
}

/** What is wrong with a `meaning` expression whose own variables are `variables`, if anything. */
export function findMeaningMistake(meaning: string, variables: readonly string[]): string | undefined {
  try {
    new Script(`(${meaning})`);
  } catch (error) {
    return `the meaning is not an expression: ${(error as Error).message}`;
  }
  const isKnown = (name: string): boolean =>
    variables.includes(name) || JAVASCRIPT_NAMES.has(name) || NUMERICS_FUNCTIONS.has(name);
  const unknown = freeNames(meaning).find((name) => !isKnown(name));
  return unknown && `"${unknown}" is neither a source nor a function of @wavesmith/numerics`;
}

/** The import that generated code needs for the functions of numerics that it calls. */
export function importNumerics(code: string): string {
  const used = new Set(freeNames(code).filter((name) => NUMERICS_FUNCTIONS.has(name)));
  return block("import {", wrapList([...used].sort()), '} from "@wavesmith/numerics";');
}
