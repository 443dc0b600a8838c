import { expect, test } from "@jest/globals";
import { formatDiagnostic } from "../../src/load/diagnostic.ts";
import { generateInstructions } from "../../src/spirv/instructions.ts";
import { definitionsWith } from "../workspace.ts";

test("a new instruction is compiled, and each mistake is reported at its place", () => {
  const lines = [
    "instructions:",
    '  Halve: { code: 9000, operands: 1, each: "fmul(fabs(a), 0.5)" }',
    "  Clash: { code: 9000 }",
    '  Short: { code: 9001, operands: 1, each: "iadd(a)" }',
    '  Stray: { code: 9002, operands: 1, each: "iadd(a, b)", op: iplus }',
  ];
  const definitions = definitionsWith({ "spirv/instructions/new.yaml": lines.join("\n") });
  const [{ text }] = generateInstructions(definitions);
  expect(text).toMatch(
    /"OpHalve".*\s+const part0 = build.fabs\(a\);\s+return build.fmul\(part0, build.float\(0.5, part0.bits/,
  );
  expect(definitions.diagnostics.map(formatDiagnostic)).toEqual([
    expect.stringMatching(/new.yaml:3:\d+: Halve already has the code 9000/),
    expect.stringMatching(/new.yaml:4:\d+: iadd takes 2 sources, not 1/),
    expect.stringMatching(/new.yaml:5:\d+: the IR's Op has no member iplus/),
    expect.stringMatching(/new.yaml:5:\d+: b is not an operand/),
  ]);
});
