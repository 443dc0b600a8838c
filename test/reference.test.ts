import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { ALL_OPS, opInfo } from "@wavesmith/ir";
import { ALL_PASSES } from "@wavesmith/passes";
import { REFERENCE_FOLDER, referencePages } from "../tools/reference/pages.ts";

const pages = referencePages();

test.each(Object.keys(pages))("docs/reference/%s is current; `pnpm reference` rewrites it", (name) => {
  expect(readFileSync(join(REFERENCE_FOLDER, name), "utf8").replaceAll("\r\n", "\n")).toBe(pages[name]);
});

test("the reference has every op and pass", () => {
  const ops = pages["ops.md"] + pages["intrinsics.md"];
  expect(ALL_OPS.map((op) => opInfo(op).name).filter((name) => !ops.includes(`\n| \`${name}\` |`))).toEqual(
    [],
  );
  expect(ALL_PASSES.filter(({ name }) => !pages["passes.md"].includes(`\n## ${name}`))).toEqual([]);
});
