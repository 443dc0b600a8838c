import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { fileError } from "../errors.ts";
import { checkInputSize, decodeText } from "../source.ts";
import type { IncludeFinder } from "../tools.ts";
import { describeSystemError } from "./files.ts";

/** Looks beside the files that include it, the innermost first, and then in `folders`. `read` gives a path's text. */
export function includeFinder(
  folders: readonly string[],
  read: (path: string) => string | undefined = readTextIfThere,
): IncludeFinder {
  return (written, includers) => {
    const name = written.replaceAll("\\", "/");
    const paths = [...includers.map(dirname), ...folders].map((folder) => join(folder, name));
    for (const file of isAbsolute(name) ? [name] : new Set(paths)) {
      const text = read(file);
      if (text !== undefined) return { file, text };
    }
    return undefined;
  };
}

/** Undefined unless the path is an ordinary file. One that cannot be read as text is a CompileError. */
export function readTextIfThere(path: string): string | undefined {
  let bytes: Uint8Array;
  try {
    const status = statSync(path);
    if (!status.isFile()) return undefined;
    checkInputSize(status.size, path);
    bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw code ? fileError("invalid", `cannot read it: ${describeSystemError(error)}`, path) : error;
  }
  return decodeText(bytes, path);
}
