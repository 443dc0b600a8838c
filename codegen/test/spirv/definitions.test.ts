import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { Definitions } from "../../src/load/definitions.ts";
import { formatDiagnostic } from "../../src/load/diagnostic.ts";
import { generateInstructions } from "../../src/spirv/instructions.ts";

const folder = mkdtempSync(join(tmpdir(), "wavesmith-spirv-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("a new instruction is compiled, and each mistake is reported at its place", () => {
  for (const part of ["schemas", "ir", "spirv"]) {
    cpSync(new URL(`../../../defs/${part}`, import.meta.url), join(folder, part), { recursive: true });
  }
  const file = join(folder, "spirv/instructions/new.yaml");
  writeFileSync(file, `instructions:\n  Halve: { code: 9000, operands: 1, each: "fmul(fabs(a), 0.5)" }\n`);
  appendFileSync(file, `  Clash: { code: 9000 }\n  Short: { code: 9001, operands: 1, each: "iadd(a)" }\n`);
  appendFileSync(file, `  Stray: { code: 9002, operands: 1, each: "iadd(a, b)", op: iplus }\n`);

  const definitions = new Definitions(folder);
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
