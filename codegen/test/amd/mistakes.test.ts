import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { opcodeModel } from "../../src/amd/opcodes.ts";
import { Definitions } from "../../src/load/definitions.ts";
import { formatDiagnostic } from "../../src/load/diagnostic.ts";

const OPCODES = `defaults: { doc: Test., unit: valu, format: vop2, signature: vector_binary, type: f32 }
opcodes:
  first: { number: 3 }
  same_number: { number: { gfx12: 3 } }
  same_long_number: { format: vop3, number: { gfx8: 0x103 } }
  too_large: { number: { gfx6: 64 } }
  bad_signature: { number: 4, signature: binary }
  bad_twin: { number: 5, swapped: missing }
  bad_range: { number: { gfx5: 6, gfx6: 6 } }
  two_ranges: { number: { gfx6-8: 7, gfx8+: 8 } }
  bad_{family}: { number: 9 }
`;

const folder = mkdtempSync(join(tmpdir(), "wavesmith-"));
afterAll(() => rmSync(folder, { recursive: true }));

cpSync("defs", folder, { recursive: true, filter: (path) => !/opcodes.+\.yaml$/.test(path) });
writeFileSync(join(folder, "amd/opcodes/test.yaml"), OPCODES);
const formats = join(folder, "amd/formats/scalar.yaml");
writeFileSync(formats, readFileSync(formats, "utf8").replace("src1: 15:8", "src1: 15:7"));

const definitions = new Definitions(folder);
definitions.model(opcodeModel);
const errors = definitions.diagnostics.map(formatDiagnostic);

test.each([
  "4:18: same_number and first are both vop2 3 on gfx12",
  "5:37: same_long_number and first are both vop3 259 on gfx8",
  "6:16: 64 is too large for vop2 on gfx6",
  '7:31: unknown word "binary" in signature',
  '8:26: unknown opcode "missing"',
  '9:26: "gfx5" holds no generation',
  '10:38: "gfx8+" overlaps an earlier range',
  '11:3: unknown family "family"',
])("reports %s", (message) => {
  expect(errors).toContain(`defs/amd/opcodes/test.yaml:${message}`);
});

test("reports fields that overlap", () => {
  expect(errors).toContainEqual(
    expect.stringMatching(/formats\/scalar.yaml:\d+:\d+: src1 overlaps src0 in sop2$/),
  );
});
