import { dirname } from "node:path";
import { compile, type CompiledShader, type CompileOptions } from "../compile.ts";
import type { AnyCompiledShader, R600CompiledShader } from "../compile.ts";
import type { R600Target, UntypedChoice } from "../target.ts";
import { fileError } from "../errors.ts";
import { prepareGlsl } from "../glsl/job.ts";
import type { GlslOptions, SourceTools } from "../tools.ts";
import { includeFinder } from "./includes.ts";

export const TOOL_CHOICES = ["auto", "native", "wasm"] as const;

/** `native` is the programs on PATH, `wasm` the builds that we depend on, and `auto` the first that is there. */
export type ToolChoice = (typeof TOOL_CHOICES)[number];

/** Nothing is loaded until it is used. */
export function sourceTools(choice: ToolChoice = "auto"): SourceTools {
  const native = choice === "wasm" ? undefined : () => import("./native.ts");
  const wasm = (program: string, file: string): Promise<typeof import("./wasm.ts")> => {
    if (choice === "native") throw fileError("unsupported", `${program} is not on PATH`, file);
    return import("./wasm.ts");
  };
  return {
    async compileGlsl(text, options) {
      const { includeFolders = [], findInclude = includeFinder(includeFolders) } = options;
      const job = prepareGlsl(text, { ...options, findInclude });
      const spirv = (await native?.())?.runGlslang(job);
      return job.names.restoreIn(spirv ?? (await (await wasm("glslangValidator", job.file)).runGlslang(job)));
    },
    async assembleSpirv(text, { file = "shader", spirvVersion = "1.3" }) {
      const spirv = (await native?.())?.runAssembler(text, file, spirvVersion);
      return spirv ?? (await wasm("spirv-as", file)).runAssembler(text, file, spirvVersion);
    },
  };
}

export interface CompileGlslOptions extends CompileOptions, GlslOptions {
  readonly tools?: ToolChoice;
}

/** `compile`, for GLSL. `#include` also looks beside `file`. */
export function compileGlsl(
  text: string,
  options: CompileGlslOptions & UntypedChoice,
): Promise<CompiledShader>;
export function compileGlsl(
  text: string,
  options: CompileGlslOptions & { readonly target: R600Target },
): Promise<R600CompiledShader>;
export function compileGlsl(text: string, options?: CompileGlslOptions): Promise<CompiledShader>;
export async function compileGlsl(
  text: string,
  options: CompileGlslOptions = {},
): Promise<AnyCompiledShader> {
  const { file, includeFolders = [] } = options;
  const folders = file === undefined ? includeFolders : [dirname(file), ...includeFolders];
  const spirv = await sourceTools(options.tools).compileGlsl(text, { ...options, includeFolders: folders });
  return compile(spirv, options);
}
