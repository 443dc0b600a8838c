import { expect, test } from "@jest/globals";
import { GCN } from "../src/selection/dialects.ts";
import { SELECTION_GENERATORS } from "../src/selection/index.ts";
import { generateMatcher } from "../src/selection/matcher.ts";
import { definitionsWith, mistakesWith } from "./workspace.ts";

test("mistakes in selection patterns are reported where they are", () => {
  const patterns = [
    "patterns:",
    '  - { match: "iadd(a, b)", vector: "v_add_nc_u32(a, b)" }',
    '  - { match: "iadd@32(a, b)", vector: "v_plus_u32(a, b)" }',
    '  - { match: "iadd@32(a, b)", scalar: "s_add_u32(a, c)" }',
    '  - { match: "bcsel@32(a, b, c)", scalar: "s_cselect_b32(b, c)" }',
    '  - { match: "fmul@16(a, 0.5)", vector: a }',
  ];
  const edits = { "amd/selection/bad.yaml": patterns.join("\n"), "r600/lacks.yaml": "time travel: [rewind]" };
  expect(mistakesWith(edits, SELECTION_GENERATORS)).toEqual([
    "defs/amd/selection/bad.yaml:2:7: iadd exists at several widths; write iadd@32 or the like",
    'defs/amd/selection/bad.yaml:3:31: there is no opcode "v_plus_u32"',
    'defs/amd/selection/bad.yaml:4:31: the match has no source "c"',
    "defs/amd/selection/bad.yaml:5:35: s_cselect_b32 takes 3 arguments",
    "defs/amd/selection/bad.yaml:6:7: 0.5 is not known to have 32 or 64 bits; give its op a width, or write its bits",
    'defs/r600/lacks.yaml:1:15: there is no intrinsic "rewind"',
  ]);
});

test("a number in a match stands for all its bits, at the width of its place", () => {
  const tests = {
    "fmul@32(a, 0.5)": `s.isWord(sources[1], ${0x3f000000}))`,
    "fmul@64(a, 2.0)": `s.isWord(sources[1], 0) && (sources[1].high | 0) === ${0x40000000})`,
    "iadd@32(a, -0x10)": "s.isWord(sources[1], -16))",
    "ineg@64(isub(a, 7))": "(s.sourceOf(sources[0], 1).high | 0) === 0)",
  };
  const patterns = Object.keys(tests).map((match) => ({ match, vector: "a" }));
  const definitions = definitionsWith({ "amd/selection/numbers.yaml": JSON.stringify({ patterns }) });
  const lines = generateMatcher(definitions, GCN)[0]
    .text.split("\n")
    .map((line) => line.trim());
  for (const [match, wanted] of Object.entries(tests)) {
    expect(lines[lines.indexOf(`// ${match}`) + 1]).toContain(wanted);
  }
});
