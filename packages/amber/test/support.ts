import { runScript, type RunOptions } from "@wavesmith/amber";
import { folderHost } from "@wavesmith/amber/node";
import type { SourceTools } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";

type Options = Partial<RunOptions> & { folder?: string };

const builtIn = sourceTools("wasm");
const modules = new Map<string, Promise<Uint8Array>>();

/** Many scripts share a shader, which is compiled once. */
const tools: SourceTools = {
  assembleSpirv: builtIn.assembleSpirv,
  compileGlsl(text, options) {
    const key = JSON.stringify([text, options]);
    if (!modules.has(key)) modules.set(key, builtIn.compileGlsl(text, options));
    return modules.get(key)!;
  },
};

/** Runs `body` as a script whose first line it follows. */
export function run(body: string, options: Options = {}) {
  const host = folderHost(options.folder ?? ".", tools);
  return runScript(`#!amber\n${body}`, { file: "t", target: "ir", host, ...options });
}

/** Gives `pass`, or the status and the message. */
export async function outcome(body: string, options: Options = {}) {
  const { status, message } = await run(body, options);
  return status === "pass" ? status : `${status} ${message}`;
}
