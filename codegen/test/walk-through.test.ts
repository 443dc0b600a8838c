/** Makes the edits that docs/definitions.md shows, on a copy of defs/. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { generate } from "../src/generate.ts";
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

function generatedFrom(edits: Record<string, string>) {
  const { files, errors } = generate(join(workspaceWith(edits), "defs"));
  const codeOf = (name: string) =>
    files
      .filter(({ path }) => path.startsWith(`packages/${name}/`))
      .map(({ text }) => text)
      .join("\n");
  return { errors, codeOf };
}

const ADDITIONS = [
  ["ir", "uabsDiff(a: Instr, b: Instr): Instr"],
  ["ir", "function evaluate_uabs_diff"],
  ["ir", "readClock(): Instr"],
  ["passes", "Op.uabs_diff"],
  ["aco", "s.emit(Opcode.v_sad_u32, [a, b, constant(0)])"],
  ["isa", "v_distance_u32"],
  ["emulator", "v_distance_u32"],
  ["isa", "The float exceptions that trap."],
];

test("each edit of the walk-through changes the generated code", () => {
  const before = generatedFrom({});
  const after = generatedFrom(documentedEdits());
  expect(after.errors).toEqual([]);
  expect(ADDITIONS.filter(([name, text]) => before.codeOf(name).includes(text))).toEqual([]);
  expect(ADDITIONS.filter(([name, text]) => !after.codeOf(name).includes(text))).toEqual([]);
});

test("mistakes in selection patterns are reported where they are", () => {
  const patterns = [
    "patterns:",
    '  - { match: "iadd(a, b)", vector: "v_add_nc_u32(a, b)" }',
    '  - { match: "iadd@32(a, b)", vector: "v_plus_u32(a, b)" }',
    '  - { match: "iadd@32(a, b)", scalar: "s_add_u32(a, c)" }',
    '  - { match: "bcsel@32(a, b, c)", scalar: "s_cselect_b32(b, c)" }',
  ];
  expect(generatedFrom({ "amd/selection/bad.yaml": patterns.join("\n") }).errors).toEqual([
    "defs/amd/selection/bad.yaml:2:7: iadd exists at several widths; write iadd@32 or the like",
    'defs/amd/selection/bad.yaml:3:31: there is no opcode "v_plus_u32"',
    'defs/amd/selection/bad.yaml:4:31: the match has no source "c"',
    "defs/amd/selection/bad.yaml:5:35: s_cselect_b32 takes 3 arguments",
  ]);
});
