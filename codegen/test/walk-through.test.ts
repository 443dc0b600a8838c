/** Makes the edits that docs/definitions.md shows, on a copy of defs/. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { generate } from "../src/generate.ts";
import { original, ROOT, workspaceWith } from "./workspace.ts";

/** A `yaml` block is a new file, and a `diff` block adds a line after another. Each opens with its path. */
function documentedEdits() {
  const page = readFileSync(join(ROOT, "docs/definitions.md"), "utf8");
  const blocks = [...page.matchAll(/^```(yaml|diff)\n# defs\/(\S+)\n([^`]+)```/gm)];
  const edits = blocks.map(([, kind, path, text]) => {
    if (kind === "yaml") return [path, text];
    const [context, added] = text.split("\n").map((line) => line.slice(1));
    return [path, original(path).replace(context, `${context}\n${added}`)];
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
