/** Runs scripts that are files. */
import { dirname, isAbsolute, join } from "node:path";
import { CompileError, decodeText, describeError, type SourceTools } from "@wavesmith/compiler";
import { readInputFile, sourceTools } from "@wavesmith/compiler/node";
import { MEMORY_LIMIT } from "@wavesmith/emulator";
import type { Picture, ScriptHost } from "../host.ts";
import { runScript, type RunOptions, type ScriptResult } from "../run/run.ts";

export interface RunFileOptions extends Omit<RunOptions, "host" | "file"> {
  readonly tools?: SourceTools;
}

/** A host for a script whose files are named from `folder`. */
export function folderHost(folder: string, tools: SourceTools = sourceTools()): ScriptHost {
  const locate = (path: string): string => (isAbsolute(path) ? path : join(folder, path));
  return {
    tools: {
      assembleSpirv: (text, options) => tools.assembleSpirv(text, options),
      compileGlsl: (text, options) =>
        tools.compileGlsl(text, { ...options, includeFolders: [dirname(locate(options.file ?? "shader"))] }),
    },
    readFile: (path) => readInputFile(locate(path)),
    readPng: (path) => readPng(locate(path)),
  };
}

export async function runScriptFile(file: string, options: RunFileOptions = {}): Promise<ScriptResult> {
  let text: string;
  try {
    text = decodeText(await readInputFile(file), file);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return { status: "fail", message: describeError(error, file), steps: 0 };
  }
  return runScript(text, { ...options, file, host: folderHost(dirname(file), options.tools) });
}

export async function encodePng({ width, height, data }: Picture): Promise<Uint8Array> {
  const { PNG } = await import("pngjs");
  const png = new PNG({ width, height });
  png.data.set(data);
  return PNG.sync.write(png);
}

async function readPng(file: string): Promise<Picture> {
  const bytes = Buffer.from(await readInputFile(file));
  const position = { file, line: 0, column: 0 };
  // A small file can unpack to a huge picture, so its header is judged first.
  const hasHeader = bytes.length >= 24 && bytes.toString("latin1", 12, 16) === "IHDR";
  if (hasHeader && bytes.readUInt32BE(16) * bytes.readUInt32BE(20) * 4 > MEMORY_LIMIT) {
    throw new CompileError("limit", "the picture passes the limit of 1 GiB of emulated memory", position);
  }
  const { PNG } = await import("pngjs");
  try {
    return PNG.sync.read(bytes);
  } catch (error) {
    throw new CompileError("invalid", `not a valid PNG file (${(error as Error).message})`, position);
  }
}
