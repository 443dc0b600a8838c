import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { ScriptError } from "../src/error.ts";
import { parseScript } from "../src/parse/script.ts";

const SAMPLES = ["examples/blur", "examples/matrix-multiply", "test/cases/graphics/interlock-order"].map(
  (name) => readFileSync(new URL(`../../../${name}.amber`, import.meta.url), "utf8").split(/( |\n)/),
);
const STRAY_WORDS = [
  "",
  "\n",
  "END",
  "\\",
  "-1",
  "1e99",
  "0x",
  "%",
  '"',
  "REPEAT",
  "DATA",
  "__proto__",
  "SIZE",
];

test("a damaged script parses, or is refused at one of its lines", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...STRAY_WORDS)), { minLength: 1, maxLength: 3 });
  let refused = 0;
  const property = fc.property(fc.constantFrom(...SAMPLES), edits, (sample, changes) => {
    const words = [...sample];
    for (const [index, word] of changes) words[index % words.length] = word;
    const text = words.join("");
    try {
      parseScript(text);
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      expect(text.split("\n")[error.line - 1]).toBeDefined();
      refused++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(refused).toBeGreaterThan(300);
});
