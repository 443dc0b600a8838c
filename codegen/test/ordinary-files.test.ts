import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { generate } from "../src/generate.ts";
import { ROOT } from "./workspace.ts";

const folder = mkdtempSync(join(tmpdir(), "wavesmith é "));
afterAll(() => rmSync(folder, { recursive: true }));

test("definitions with CRLF, a byte-order mark, tabs, foreign comments and no final newline generate the same code", () => {
  cpSync(join(ROOT, "defs"), folder, { recursive: true });
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!/\.(yaml|json)$/.test(name)) continue;
    const text = readFileSync(join(folder, name), "utf8");
    // YAML takes a tab after a key, but not as indentation.
    const edited = name.endsWith(".yaml")
      ? `# Größe, 大小\n${text.replace(/^( *[\w-]+:) (?=[[{])/gm, "$1\t")}`
      : text.replaceAll("  ", "\t");
    const ending = name.includes("atomic-ops") ? "\r" : "\r\n";
    writeFileSync(join(folder, name), `\uFEFF${edited.trimEnd().replaceAll("\n", ending)}`);
  }
  const { files, errors } = generate(folder);
  expect([errors, files.length > 0]).toEqual([[], true]);
  const different = files.filter(({ path, text }) => text !== readFileSync(join(ROOT, path), "utf8"));
  expect(different.map(({ path }) => path)).toEqual([]);
});
