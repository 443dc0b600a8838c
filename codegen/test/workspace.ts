import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "@jest/globals";
import { BrokenDefinitions, Definitions } from "../src/load/definitions.ts";
import { formatDiagnostics } from "../src/load/diagnostic.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** A temporary folder that holds a copy of defs/, with these files added or replaced. */
export function workspaceWith(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "wavesmith-"));
  folders.push(folder);
  cpSync(join(ROOT, "defs"), join(folder, "defs"), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, "defs", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  return folder;
}

/** The text of one of the project's own definition files. */
export function original(name: string): string {
  return readFileSync(join(ROOT, "defs", name), "utf8");
}

export function definitionsWith(files: Record<string, string>): Definitions {
  return new Definitions(join(workspaceWith(files), "defs"));
}

/** What the generators report of a copy of defs/ with these files. */
export function mistakesWith(
  files: Record<string, string>,
  generators: readonly ((definitions: Definitions) => unknown)[],
): string[] {
  const definitions = definitionsWith(files);
  for (const generator of generators) {
    try {
      generator(definitions);
    } catch (error) {
      if (!(error instanceof BrokenDefinitions)) throw error;
    }
  }
  return formatDiagnostics(definitions.diagnostics);
}
