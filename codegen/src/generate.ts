import type { OutputFile } from "./emit/output.ts";
import { GENERATORS } from "./generators.ts";
import { BrokenDefinitions, Definitions } from "./load/definitions.ts";
import { formatDiagnostics } from "./load/diagnostic.ts";

export interface Generated {
  /** Empty when there are errors. */
  readonly files: OutputFile[];
  /** Each is `defs/FILE:LINE:COLUMN: message`. */
  readonly errors: string[];
}

/** Runs every generator over a defs/ folder. It writes nothing. */
export function generate(folder: string): Generated {
  const definitions = new Definitions(folder);
  const files: OutputFile[] = [];
  for (const generator of GENERATORS) {
    try {
      files.push(...generator(definitions));
    } catch (error) {
      // A generator may trip over a mistake that is already reported; the others can still find more.
      if (!(error instanceof BrokenDefinitions) && definitions.diagnostics.length === 0) throw error;
    }
  }

  const { diagnostics } = definitions;
  if (diagnostics.length === 0) {
    const message = "no definitions are read from this file; check its folder, name and .yaml ending";
    diagnostics.push(...definitions.unreadFiles().map((file) => ({ file, line: 1, column: 1, message })));
  }
  const errors = formatDiagnostics(diagnostics);
  return { files: errors.length > 0 ? [] : files, errors };
}
