import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "@jest/globals";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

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
