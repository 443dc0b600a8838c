/**
 * The bundled command is loaded as a script, because only a script can start from V8's bytecode, and parsing
 * takes longer than compiling a shader. V8 ignores bytecode that another version of it made.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import type * as Cli from "@wavesmith/cli";

export const SCRIPT_NAME = "command.js";
export const BYTECODE_NAME = "command.bytecode";

/** The script is one function expression, which takes these and fills `module.exports`. */
export const SCRIPT_PARAMETERS = "require, module, moduleUrl";

export function loadCommand(folder: URL, cachedData?: Buffer): { script: Script; cli: typeof Cli } {
  const url = new URL(SCRIPT_NAME, folder);
  const script = new Script(readFileSync(url, "latin1"), { filename: fileURLToPath(url), cachedData });
  const module = { exports: {} as typeof Cli };
  script.runInThisContext()(createRequire(url), module, url.href);
  return { script, cli: module.exports };
}
