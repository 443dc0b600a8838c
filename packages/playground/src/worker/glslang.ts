/** glslang as WebAssembly, in a browser. */
import type { GlslJob } from "@wavesmith/compiler";
import load, { type Glslang } from "@webgpu/glslang/dist/web-devel/glslang.js";
import type { GlslangResult } from "./translate.ts";

let log: string[] = [];
let loading: Promise<Glslang> | undefined;

/** This build prints its messages to whatever the console's functions are when it starts. */
function loadWithLog(): Promise<Glslang> {
  const original = { log: console.log, warn: console.warn };
  console.log = console.warn = (line: string): void => void log.push(line);
  const started = load();
  Object.assign(console, original);
  return started;
}

export async function runGlslang({ text, stage, spirvVersion }: GlslJob): Promise<GlslangResult> {
  const glslang = await (loading ??= loadWithLog());
  log = [];
  try {
    return { spirv: new Uint8Array(glslang.compileGLSL(text, stage, true, spirvVersion).buffer), log };
  } catch (cause) {
    if (log.some((line) => line.includes("ERROR"))) return { spirv: undefined, log };
    throw new Error(`glslang stopped: ${cause}`, { cause });
  }
}
