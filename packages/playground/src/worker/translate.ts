/** From what the user has open to what the compiler takes. */
import {
  CompileError,
  describeError,
  glslError,
  prepareGlsl,
  translateSource,
  type AnalyseOptions,
  type GlslJob,
  type SourceText,
  type SourceTools,
} from "@wavesmith/compiler";
import { baseName } from "@wavesmith/views";
import { toUint8Array } from "js-base64";
import type { Problem } from "../protocol.ts";
import type { ShaderSource } from "../state.ts";

export interface GlslangResult {
  /** Undefined if there is an error. */
  readonly spirv: Uint8Array | undefined;
  readonly log: readonly string[];
}

export type GlslangRunner = (job: GlslJob) => Promise<GlslangResult>;

export interface Translation {
  /** Undefined if there is an error. */
  readonly input: Uint8Array | string | undefined;
  readonly options: AnalyseOptions;
  readonly problems: readonly Problem[];
}

export async function translate(shader: ShaderSource, runGlslang: GlslangRunner): Promise<Translation> {
  if ("spirv" in shader)
    return { input: toUint8Array(shader.spirv), options: { file: shader.file }, problems: [] };

  const [{ file, text }] = shader.files;
  const options = { file, sources: shader.files };
  // Opened files have no folders.
  const findInclude = (name: string): SourceText | undefined =>
    shader.files.find((each) => each.file === baseName(name));
  let problems: Problem[] = [];
  const tools: SourceTools = {
    async compileGlsl(glsl, glslOptions) {
      const job = prepareGlsl(glsl, glslOptions);
      if (job.stage === "task") throw new CompileError("unsupported", "task shaders are not supported");
      const { spirv, log } = await runGlslang(job);
      problems = problemsIn(log, job);
      if (!spirv) throw glslError(log.join("\n"), job);
      return spirv;
    },
    assembleSpirv() {
      throw new CompileError("unsupported", "this is SPIR-V assembly; open what spirv-as makes of it");
    },
  };
  try {
    const defines = parseDefines(shader.defines ?? "");
    const input = await translateSource(new TextEncoder().encode(text), tools, {
      file,
      findInclude,
      defines,
    });
    return { input, options, problems };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    if (!problems.some(({ severity }) => severity === "error")) problems.push(problemOf(error));
    return { input: undefined, options, problems };
  }
}

/** `-D` is allowed before each, for what is pasted from a build script. */
function parseDefines(text: string): Record<string, string> {
  const words = text.split(/\s+/).map((word) => word.replace(/^-D/, ""));
  const entries = words.filter(Boolean).map((word) => {
    const [, name, value = "1"] = /^([A-Za-z_]\w*)(?:=(.*))?$/.exec(word) ?? [];
    if (!name) throw new CompileError("invalid", `a macro must be NAME or NAME=VALUE, not ${word}`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

export function problemOf(error: unknown): Problem {
  if (!(error instanceof CompileError)) return { severity: "error", message: describeError(error) };
  const { file, line } = error.position ?? {};
  return { severity: "error", message: error.message, ...(line ? { file, line } : {}) };
}

/** Every error and warning that has a line. */
function problemsIn(log: readonly string[], job: GlslJob): Problem[] {
  return log.flatMap((entry) => {
    const [, level, rest] = /^(ERROR|WARNING): (.*?:\d+: .*)/.exec(entry) ?? [];
    if (!level || rest.includes("compilation terminated")) return [];
    return {
      ...problemOf(glslError(`ERROR: ${rest}`, job)),
      severity: level === "ERROR" ? "error" : "warning",
    };
  });
}
