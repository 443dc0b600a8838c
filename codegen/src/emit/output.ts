import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Definitions } from "../load/definitions.ts";

export interface OutputFile {
  /** Relative to the workspace root. */
  readonly path: string;
  readonly text: string;
}

/** Reads some definitions, reports their mistakes, and returns what it makes of them. */
export type Generator = (definitions: Definitions) => OutputFile[];

/** A module at `packages/PACKAGE/src/generated/NAME.ts`, made of sections with a blank line between them. */
export function generatedModule(packageName: string, name: string, sections: readonly string[]): OutputFile {
  const header = "// Generated from defs/ by `pnpm codegen`. Edit the YAML, not this file.";
  return {
    path: `packages/${packageName}/src/generated/${name}.ts`,
    text: `${[header, ...sections].join("\n\n")}\n`,
  };
}

/** Writes the files that differ from what is on disk, removes stale ones, and returns the paths written. */
export function writeOutput(root: string, files: readonly OutputFile[]): string[] {
  const changed = files.filter(({ path, text }) => {
    const target = join(root, path);
    return !existsSync(target) || readFileSync(target, "utf8") !== text;
  });
  for (const { path, text } of changed) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  removeStaleModules(root, files);
  return changed.map(({ path }) => path);
}

function removeStaleModules(root: string, files: readonly OutputFile[]): void {
  const current = new Set(files.map(({ path }) => join(root, path)));
  const folders = new Set(
    [...current].map(dirname).filter((folder) => folder.endsWith(join("src", "generated"))),
  );
  for (const folder of folders) {
    for (const name of readdirSync(folder)) {
      if (!current.has(join(folder, name))) rmSync(join(folder, name), { recursive: true });
    }
  }
}
