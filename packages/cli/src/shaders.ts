/** From flags and a file's bytes to what the compiler takes. */
import { dirname } from "node:path";
import { translateSource, type CompileOptions } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { displayName } from "./files.ts";
import { waveSizeOf, type DumpFlags, type ShaderFlags } from "./flags.ts";
import { formatTable } from "./table.ts";
import type { Terminal } from "./terminal.ts";

export interface LoadedShader {
  readonly input: Uint8Array | string;
  readonly options: CompileOptions;
}

export async function loadShader(path: string, bytes: Uint8Array, flags: ShaderFlags): Promise<LoadedShader> {
  const { target, validate, maxVgprs, stage, spirvVersion } = flags;
  const file = displayName(path);
  const includeFolders = [dirname(path), ...(flags.include ?? [])];
  const source = { file, stage, spirvVersion, includeFolders, defines: flags.define };
  const options = {
    file,
    stage,
    target,
    validate,
    maxVgprs,
    waveSize: waveSizeOf(flags),
    entryPoint: flags.entry,
    specialization: flags.spec,
    timings: flags.timePasses ? new Map<string, number>() : undefined,
  };
  return { input: await translateSource(bytes, sourceTools(flags.tools), source), options };
}

export function passDumper({ dumpPasses }: DumpFlags, terminal: Terminal): CompileOptions["afterPass"] {
  return dumpPasses ? (name, text) => terminal.report(`# after ${name}\n${text}`) : undefined;
}

export function reportTimings(timings: ReadonlyMap<string, number> | undefined, terminal: Terminal): void {
  if (!timings?.size) return;
  const total = [...timings.values()].reduce((sum, time) => sum + time);
  const rows = [...timings, ["total", total] as const].map(([name, time]) => [
    name,
    time.toFixed(2),
    ((100 * time) / total).toFixed(1),
  ]);
  terminal.report(formatTable(["step", "ms", "%"], rows).trimEnd());
}
