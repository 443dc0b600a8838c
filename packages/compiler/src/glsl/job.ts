/** What is settled about GLSL before glslang sees it, and how its answers are read. */
import { CompileError, MAX_NESTING } from "@wavesmith/ir";
import { fileError } from "../errors.ts";
import type { GlslOptions, SpirvVersion, StageName } from "../tools.ts";
import { FileNames } from "./file-names.ts";
import { IncludeExpander, withoutComments } from "./includes.ts";
import { lineDirectiveBias, VERSION_LINE } from "./version.ts";

/** glslang's name for each stage, which is also its file extension. */
export const STAGE_EXTENSIONS: Readonly<Record<StageName, string>> = {
  compute: "comp",
  vertex: "vert",
  fragment: "frag",
  task: "task",
};

const OTHER_STAGES = /\.(geom|tesc|tese|mesh|rgen|rint|rahit|rchit|rmiss|rcall)(\.glsl)?$/i;

const INCLUDE = /^[ \t]*#[ \t]*include\b/m;

export interface GlslJob {
  /** What glslang is to read, with the macros and the included files in it. */
  readonly text: string;
  readonly file: string;
  readonly stage: StageName;
  readonly spirvVersion: SpirvVersion;
  readonly names: FileNames;
  /** The message for each `#error` that stands for a failed `#include`. */
  readonly failures: ReadonlyMap<string, string>;
}

export function prepareGlsl(source: string, options: GlslOptions): GlslJob {
  const { file = "shader", defines = {}, findInclude = () => undefined } = options;
  const written = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const code = withoutComments(written);
  const bias = lineDirectiveBias(code);
  const names = new FileNames(bias);
  const expander = new IncludeExpander(findInclude, names, Object.keys(defines));
  const macros = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`);

  // Nothing may come before the `#version` line, and the lines after it must keep their numbers.
  const lines = code.split("\n");
  const headLength = lines.findIndex((line) => VERSION_LINE.test(line)) + 1;
  const head = [...lines.slice(0, headLength), ...macros];
  const body = lines.slice(headLength).join("\n");
  let text = written;
  if (INCLUDE.test(body)) {
    const expanded = expander.expand({ file, text: body }, headLength + 1);
    text = [...head, "#extension GL_GOOGLE_cpp_style_line_directive : enable", expanded].join("\n");
  } else if (macros.length > 0) text = [...head, `#line ${headLength + 1 - bias}`, body].join("\n");

  const stage = options.stage ?? findStage(text === written ? code : text, file);
  const spirvVersion = options.spirvVersion ?? (stage === "task" ? "1.4" : "1.3");
  return { text, file, stage, spirvVersion, names, failures: expander.failures };
}

function findStage(text: string, file: string): StageName {
  const stages = Object.keys(STAGE_EXTENSIONS) as StageName[];
  const pragma = /^[ \t]*#[ \t]*pragma[ \t]+shader_stage[ \t]*\([ \t]*(\w+)/m.exec(text)?.[1];
  const extension = /\.(\w+?)(\.glsl)?$/.exec(file.toLowerCase())?.[1];
  const stage = stages.find((name) => (pragma ? name === pragma : STAGE_EXTENSIONS[name] === extension));
  if (stage) return stage;
  const other = pragma ?? OTHER_STAGES.exec(file)?.[1];
  if (other) throw fileError("unsupported", `${other} shaders are not supported`, file);
  if (/\blocal_size_[xyz]/.test(text)) return "compute";
  if (!VERSION_LINE.test(text)) {
    throw fileError(
      "invalid",
      "this is not SPIR-V, SPIR-V assembly, text IR, or GLSL with a #version line",
      file,
    );
  }
  throw fileError(
    "invalid",
    "cannot tell the stage; name the file .comp, .vert or .frag, or give --stage",
    file,
  );
}

/** The first mistake in glslang's log. */
export function glslError(log: string, { file, names, failures }: GlslJob): CompileError {
  const placed = /^ERROR: (.*?):(\d+): (?:'' : +)?(.*)/m.exec(log);
  if (!placed) return fileError("invalid", /^ERROR: (.*)/m.exec(log)?.[1] ?? log.trim(), file);
  const [, name, line, logged] = placed;
  const position = { file: name === "0" ? file : names.fileOf(name), line: Number(line), column: 0 };
  const message = failures.get(logged.replace("'#error' :", "").trim()) ?? logged.trim();
  // glslang's parser has a stack of fixed size, which only nesting far past our own limit fills.
  if (message === "memory exhausted") {
    const limit = MAX_NESTING.toLocaleString("en");
    return new CompileError("limit", `the nesting is past the limit of ${limit} levels`, position);
  }
  return new CompileError(
    message.includes("extension not supported") ? "unsupported" : "invalid",
    message,
    position,
  );
}
