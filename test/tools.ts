import type { SourceTools } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";

const builtIn = sourceTools("wasm");
const modules = new Map<string, Promise<Uint8Array>>();

/** Compiles each GLSL text once, however many targets run it. */
export const cachingTools: SourceTools = {
  assembleSpirv: builtIn.assembleSpirv,
  compileGlsl(text, options) {
    const key = JSON.stringify([text, options]);
    if (!modules.has(key)) modules.set(key, builtIn.compileGlsl(text, options));
    return modules.get(key)!;
  },
};
