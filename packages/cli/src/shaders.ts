/** From flags and a file's bytes to what the compiler takes. */
import { basename, dirname, join } from "node:path";
import {
  CompileError,
  decodeText,
  translateSource,
  type AnalyseOptions,
  type CompileOptions,
  type SourceText,
} from "@wavesmith/compiler";
import { includeFinder, readTextIfThere, sourceTools } from "@wavesmith/compiler/node";
import { isSpirv } from "@wavesmith/spirv";
import { displayName } from "./files.ts";
import { waveSizeOf, type DumpFlags, type ShaderFlags } from "./flags.ts";
import { formatTable } from "./table.ts";
import type { Terminal } from "./terminal.ts";

export interface LoadedShader {
  readonly input: Uint8Array | string;
  readonly options: AnalyseOptions;
  /** The shader's file and those that it includes. */
  readonly files: readonly string[];
}

/** A module may name any path as its source, and only these are read for it. */
const SOURCE_NAME =
  /\.(glsl\w*|hlsl\w*|slang\w*|wgsl|fx\w*|h|hpp|inc|inl|ush|usf|comp|vert|frag|task|[cvfp]sh?|rs|cl)$/i;

/** `beforeRead` is told of each path where an included file is looked for. */
export async function loadShader(
  path: string,
  bytes: Uint8Array,
  flags: ShaderFlags,
  beforeRead?: (path: string) => void,
): Promise<LoadedShader> {
  const { target, validate, maxVgprs, stage, spirvVersion } = flags;
  const file = displayName(path);
  const folders = [dirname(path), ...(flags.include ?? [])];
  const included = new Map<string, string | undefined>();
  const findInclude = includeFinder(folders, (candidate) => {
    beforeRead?.(candidate);
    if (!included.has(candidate)) included.set(candidate, readTextIfThere(candidate));
    return included.get(candidate);
  });
  const source = { file, stage, spirvVersion, findInclude, defines: flags.define };
  const input = await translateSource(bytes, sourceTools(flags.tools), source);

  const sources: SourceText[] = isSpirv(bytes) ? [] : [{ file, text: decodeText(bytes, file) }];
  for (const [name, text] of included) if (text !== undefined) sources.push({ file: name, text });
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
    sources,
    readSource: (name: string) => readSource(name, folders),
  };
  return { input, options, files: [path, ...sources.map(({ file }) => file)] };
}

/** A module names its source from wherever it was built, so it is also looked for beside the module. */
function readSource(name: string, folders: readonly string[]): string | undefined {
  if (!SOURCE_NAME.test(name)) return undefined;
  const path = name.replaceAll("\\", "/");
  const candidates = [
    path,
    ...folders.flatMap((folder) => [join(folder, path), join(folder, basename(path))]),
  ];
  for (const candidate of candidates) {
    try {
      const text = readTextIfThere(candidate);
      if (text !== undefined) return text;
    } catch (error) {
      // The listing can do without the text.
      if (!(error instanceof CompileError)) throw error;
    }
  }
  return undefined;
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
