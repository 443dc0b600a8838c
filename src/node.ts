/** The library in Node, where it can also reach glslang and files. */
import { dirname } from "node:path";
import type { ScriptResult } from "@wavesmith/amber";
import type { RunFileOptions } from "@wavesmith/amber/node";
import { sourceTools, type ToolChoice } from "@wavesmith/compiler/node";

export * from "./index.ts";
export { compileGlsl, type CompileGlslOptions } from "@wavesmith/compiler/node";
export type { ScriptResult };

export interface RunScriptOptions extends Omit<RunFileOptions, "tools"> {
  readonly tools?: ToolChoice;
}

/** `runScriptFile`, for a script's text. Its files are named from the folder of `file`, or else the current one. */
export async function runScript(
  text: string,
  options: RunScriptOptions & { readonly file?: string } = {},
): Promise<ScriptResult> {
  const [amber, { folderHost }] = await Promise.all([
    import("@wavesmith/amber"),
    import("@wavesmith/amber/node"),
  ]);
  const host = folderHost(dirname(options.file ?? "script"), sourceTools(options.tools));
  return amber.runScript(text, { ...options, host });
}

/** Runs an AmberScript on the emulator, which is loaded on first use. */
export async function runScriptFile(file: string, options: RunScriptOptions = {}): Promise<ScriptResult> {
  const amber = await import("@wavesmith/amber/node");
  return amber.runScriptFile(file, { ...options, tools: sourceTools(options.tools) });
}
