/** Makes the edits that docs/definitions.md shows, on a copy of defs/. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { generate } from "../src/generate.ts";
import { Definitions } from "../src/load/definitions.ts";
import { byPlace, formatDiagnostic } from "../src/load/diagnostic.ts";
import { SELECTION_GENERATORS } from "../src/selection/index.ts";
import { ROOT, workspaceWith } from "./ir/workspace.ts";

/** A `yaml` block is a new file, and a `diff` block adds a line after another. Each opens with its path. */
function documentedEdits() {
  const page = readFileSync(join(ROOT, "docs/definitions.md"), "utf8");
  const blocks = [...page.matchAll(/^```(yaml|diff)\n# defs\/(\S+)\n([^`]+)```/gm)];
  const edits = blocks.map(([, kind, path, text]) => {
    if (kind === "yaml") return [path, text];
    const [context, added] = text.split("\n").map((line) => line.slice(1));
    return [path, readFileSync(join(ROOT, "defs", path), "utf8").replace(context, `${context}\n${added}`)];
  });
  return Object.fromEntries(edits);
}

const ADDITIONS = [
  ["ir", "uabsDiff(a: Instr, b: Instr): Instr"],
  ["ir", "function evaluate_uabs_diff"],
  ["ir", "readClock(): Instr"],
  ["passes", "b.uabsDiff("],
  ["aco", "s.emit(Opcode.v_sad_u32, [a, b, constant(0)])"],
  ["isa", "v_distance_u32"],
  ["emulator", "v_distance_u32"],
  ["isa", "The float exceptions that trap."],
];

test("each edit of the walk-through changes the generated code", () => {
  const { files, errors } = generate(join(workspaceWith(documentedEdits()), "defs"));
  expect(errors).toEqual([]);
  const current = files.map(({ path }) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));
  const additionsIn = (code: typeof files) =>
    ADDITIONS.filter(([name, addition]) =>
      code.some(({ path, text }) => path.startsWith(`packages/${name}/`) && text.includes(addition)),
    );
  expect([additionsIn(current), additionsIn(files)]).toEqual([[], ADDITIONS]);
});

test("mistakes in selection patterns are reported where they are", () => {
  const patterns = [
    "patterns:",
    '  - { match: "iadd(a, b)", vector: "v_add_nc_u32(a, b)" }',
    '  - { match: "iadd@32(a, b)", vector: "v_plus_u32(a, b)" }',
    '  - { match: "iadd@32(a, b)", scalar: "s_add_u32(a, c)" }',
    '  - { match: "bcsel@32(a, b, c)", scalar: "s_cselect_b32(b, c)" }',
  ];
  const edits = { "amd/selection/bad.yaml": patterns.join("\n"), "r600/lacks.yaml": "time travel: [rewind]" };
  const definitions = new Definitions(join(workspaceWith(edits), "defs"));
  for (const generator of SELECTION_GENERATORS) generator(definitions);
  expect([...new Set(definitions.diagnostics.toSorted(byPlace).map(formatDiagnostic))]).toEqual([
    "defs/amd/selection/bad.yaml:2:7: iadd exists at several widths; write iadd@32 or the like",
    'defs/amd/selection/bad.yaml:3:31: there is no opcode "v_plus_u32"',
    'defs/amd/selection/bad.yaml:4:31: the match has no source "c"',
    "defs/amd/selection/bad.yaml:5:35: s_cselect_b32 takes 3 arguments",
    'defs/r600/lacks.yaml:1:15: there is no intrinsic "rewind"',
  ]);
});
