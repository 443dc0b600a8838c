/** The library in Node, where it can also reach glslang and files. */
import type { ScriptResult } from "@wavesmith/amber";
import type { RunFileOptions } from "@wavesmith/amber/node";

export * from "./index.ts";
export { compileGlsl, type CompileGlslOptions } from "@wavesmith/compiler/node";
export type { RunFileOptions, ScriptResult };

/** Runs an AmberScript on the emulator, which is loaded on first use. */
export async function runScriptFile(file: string, options?: RunFileOptions): Promise<ScriptResult> {
  return (await import("@wavesmith/amber/node")).runScriptFile(file, options);
}
