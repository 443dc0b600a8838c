import { expect, test } from "@jest/globals";
import { R600_GENERATORS } from "../../src/r600/index.ts";
import { mistakesWith } from "../workspace.ts";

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
  const files = { "r600/alu/new.yaml": opcodes.join("\n"), "r600/formats/new.yaml": formats.join("\n") };
  expect(mistakesWith(files, R600_GENERATORS)).toEqual([
    "defs/r600/alu/new.yaml:2:20: CLASH and ADD are both op2 opcode 0 on cayman",
    "defs/r600/alu/new.yaml:3:19: there is no room for op3 opcode 40 on r600",
    'defs/r600/alu/new.yaml:4:49: "b" is neither a source nor a function of @wavesmith/numerics',
    "defs/r600/alu/new.yaml:5:34: SLOTS has no slots on cayman",
    "defs/r600/alu/new.yaml:6:58: EQ is not one of the comparisons",
    "defs/r600/formats/new.yaml:6:7: late overlaps early in new",
    "defs/r600/formats/new.yaml:7:7: split must lie within one word of the format, written highest:lowest",
  ]);
});
