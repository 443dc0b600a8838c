import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { Definitions } from "../../src/load/definitions.ts";
import { byPlace, formatDiagnostic } from "../../src/load/diagnostic.ts";
import { R600_GENERATORS } from "../../src/r600/index.ts";

const folder = mkdtempSync(join(tmpdir(), "wavesmith-r600-"));
for (const name of ["r600", "schemas"])
  cpSync(new URL(`../../../defs/${name}`, import.meta.url), join(folder, name), { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

test("mistakes in opcodes and formats are reported at their place", () => {
  const opcodes = [
    "opcodes:",
    "  CLASH: { doc: x, number: { cayman: 0 } }",
    "  WIDE: { doc: x, number: { r600: 40 }, sources: [f32, f32, f32] }",
    "  TYPO: { doc: x, number: 0xf0, sources: [f32], meaning: a + b }",
    "  SLOTS: { doc: x, number: 0xf1, slots: { r600-evergreen: any } }",
    "  NEW{member}: { doc: x, family: comparisons, members: { EQ: 0xf2 } }",
  ];
  const formats = [
    "formats:",
    "  new:",
    "    doc: x",
    "    fields:",
    "      early: { r600-r700: 3:0 }",
    "      late: { r700+: 3 }",
    "      split: 33:30",
  ];
  writeFileSync(join(folder, "r600/alu/new.yaml"), opcodes.join("\n"));
  writeFileSync(join(folder, "r600/formats/new.yaml"), formats.join("\n"));
  const definitions = new Definitions(folder);
  for (const generator of R600_GENERATORS) generator(definitions);
  expect([...new Set(definitions.diagnostics.toSorted(byPlace).map(formatDiagnostic))]).toEqual([
    "defs/r600/alu/new.yaml:2:20: CLASH and ADD are both op2 opcode 0 on cayman",
    "defs/r600/alu/new.yaml:3:19: there is no room for op3 opcode 40 on r600",
    'defs/r600/alu/new.yaml:4:49: "b" is neither a source nor a function of @wavesmith/numerics',
    "defs/r600/alu/new.yaml:5:34: SLOTS has no slots on cayman",
    "defs/r600/alu/new.yaml:6:58: EQ is not one of the comparisons",
    "defs/r600/formats/new.yaml:6:7: late overlaps early in new",
    "defs/r600/formats/new.yaml:7:7: split must lie within one word of the format, written highest:lowest",
  ]);
});
