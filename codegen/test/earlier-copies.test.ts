import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { Definitions } from "../src/load/definitions.ts";
import { definitionsWith, original, ROOT, workspaceWith } from "./workspace.ts";

const own = new Definitions(join(ROOT, "defs"));

/** A copy of defs/ in which one file has been through `edit`. */
function copyWith(name: string, edit: (text: string) => string) {
  const text = original(name);
  expect(edit(text)).not.toBe(text);
  return definitionsWith({ [name]: edit(text) });
}

test("a copy that lacks a later file, and its schema, takes the project's", () => {
  const folder = join(workspaceWith({}), "defs");
  const files = { "amd/color-exports.yaml": "amd-color-exports", "r600/lacks.yaml": "r600-lacks" };
  for (const [name, schema] of Object.entries(files)) {
    rmSync(join(folder, name));
    rmSync(join(folder, `schemas/${schema}.schema.json`));
  }
  const copy = new Definitions(folder);
  for (const [name, schema] of Object.entries(files))
    expect(copy.read(name, schema)).toEqual(own.read(name, schema));
});

test.each([
  ["r600/alu/float.yaml", "r600-alu", /(,|\n) +readsParameter: true/g, ""],
  ["r600/opcodes/fetch.yaml", "r600-opcodes", /^ +sampling: .*\n/gm, ""],
  ["ir/rules/target-options.yaml", "ir-target-options", /^loadCover:\n( .*\n)+/m, ""],
  ["spirv/instructions/declarations.yaml", "spirv-instructions", /runtimeArrayType/, "arrayType"],
])("an earlier %s is brought up to date", (name, schema, current, earlier) => {
  const copy = copyWith(name, (text) => text.replace(current, earlier));
  expect(copy.read(name, schema)).toEqual(own.read(name, schema));
});

test("what a copy does say is kept", () => {
  const name = "ir/rules/target-options.yaml";
  const copy = copyWith(name, (text) => text.replace("default: 512", "default: 64"));
  expect(copy.read(name, "ir-target-options")).toMatchObject({ loadCover: { default: 64 } });
});
