import { expect, test } from "@jest/globals";
import { generateHazards } from "../../src/hardware/hazards.ts";
import { generateRegisters } from "../../src/hardware/registers.ts";
import { mistakesWith, original } from "../workspace.ts";

test("mistakes in a register's fields are reported at their place", () => {
  const lines = [
    "registers:",
    "  NEW:",
    "    doc: x",
    "    fields:",
    "      early: { bits: { gfx6-9: 3:0 }, doc: x }",
    "      late: { bits: { gfx10+: [3, 0] }, doc: x }",
    "      moved: { bits: { gfx6-10: 7:4, gfx11+: 4:3 }, doc: x }",
    "      long: { bits: 32:30, doc: x }",
    "      narrow: { bits: 8, values: RoundMode, doc: x }",
    "      never: { bits: { gfx5: 9 }, doc: x }",
  ];
  expect(mistakesWith({ "amd/registers/new.yaml": lines.join("\n") }, [generateRegisters])).toEqual([
    "defs/amd/registers/new.yaml:7:7: moved overlaps late",
    "defs/amd/registers/new.yaml:8:7: long runs past the end of its register",
    "defs/amd/registers/new.yaml:9:7: narrow is too narrow for RoundMode",
    'defs/amd/registers/new.yaml:10:24: "gfx5" holds no generation',
  ]);
});

test("mistakes in a hazard are reported", () => {
  const record =
    "  new: { doc: x, steps: [{ is: valu }, { is: vlau, uses: reads }], fix: wait_states, on: gfx9-8 }\n";
  const files = { "amd/hazards.yaml": original("amd/hazards.yaml") + record };
  expect(mistakesWith(files, [generateHazards])).toEqual([
    expect.stringMatching(/hazards.yaml:\d+:42: unknown class "vlau"/),
    expect.stringMatching(/hazards.yaml:\d+:52: no earlier step holds a register/),
    expect.stringMatching(/hazards.yaml:\d+:68: wait states fix only/),
    expect.stringMatching(/hazards.yaml:\d+:86: "gfx9-8" holds no generation/),
  ]);
});
