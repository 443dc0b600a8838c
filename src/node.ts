/** The library in Node, where it can also reach glslang and files. */
import type { ScriptResult } from "@wavesmith/amber";
import type { RunFileOptions } from "@wavesmith/amber/node";
import { sourceTools, type ToolChoice } from "@wavesmith/compiler/node";

export * from "./index.ts";
export { compileGlsl, type CompileGlslOptions } from "@wavesmith/compiler/node";
export type { ScriptResult };

export interface RunScriptOptions extends Omit<RunFileOptions, "tools"> {
  readonly tools?: ToolChoice;
}

/** Runs an AmberScript on the emulator, which is loaded on first use. */
export async function runScriptFile(file: string, options: RunScriptOptions = {}): Promise<ScriptResult> {
  const amber = await import("@wavesmith/amber/node");
  return amber.runScriptFile(file, { ...options, tools: sourceTools(options.tools) });
}
