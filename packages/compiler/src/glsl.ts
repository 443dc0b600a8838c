/** What is settled about GLSL before glslang sees it, and how its answers are read. */
import { CompileError } from "@wavesmith/ir";
import { fileError } from "./errors.ts";
import type { GlslOptions, SpirvVersion, StageName } from "./tools.ts";

/** glslang's name for each stage, which is also its file extension. */
export const STAGE_EXTENSIONS: Readonly<Record<StageName, string>> = {
  compute: "comp",
  vertex: "vert",
  fragment: "frag",
  task: "task",
};

const OTHER_STAGES = /\.(geom|tesc|tese|mesh|rgen|rint|rahit|rchit|rmiss|rcall)(\.glsl)?$/;

export interface GlslJob {
  readonly text: string;
  readonly file: string;
  readonly stage: StageName;
  readonly spirvVersion: SpirvVersion;
  readonly includeFolders: readonly string[];
}

export function prepareGlsl(source: string, options: GlslOptions): GlslJob {
  const { file = "shader", defines = {}, includeFolders = [] } = options;
  const stage = options.stage ?? findStage(source, file);
  const spirvVersion = options.spirvVersion ?? (stage === "task" ? "1.4" : "1.3");
  return {
    text: withDefines(source.replace(/^\uFEFF/, ""), defines),
    file,
    stage,
    spirvVersion,
    includeFolders,
  };
}

function findStage(text: string, file: string): StageName {
  const stages = Object.keys(STAGE_EXTENSIONS) as StageName[];
  const pragma = /^[ \t]*#[ \t]*pragma[ \t]+shader_stage[ \t]*\([ \t]*(\w+)/m.exec(text)?.[1];
  const extension = /\.(\w+?)(\.glsl)?$/.exec(file)?.[1];
  const stage = stages.find((name) => (pragma ? name === pragma : STAGE_EXTENSIONS[name] === extension));
  if (stage) return stage;
  const other = pragma ?? OTHER_STAGES.exec(file)?.[1];
  if (other) throw fileError("unsupported", `${other} shaders are not supported`, file);
  if (/\blocal_size_[xyz]/.test(text)) return "compute";
  if (!/^[ \t]*#[ \t]*version\b/m.test(text)) {
    throw fileError(
      "invalid",
      "this is not SPIR-V, SPIR-V assembly, text IR, or GLSL with a #version line",
      file,
    );
  }
  throw fileError(
    "invalid",
    "cannot tell the stage; name the file .comp, .vert or .frag, or give a stage",
    file,
  );
}

/** Macros go after the `#version` line, and the lines that follow keep their numbers. */
function withDefines(text: string, defines: Readonly<Record<string, string>>): string {
  const macros = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`);
  if (macros.length === 0) return text;
  const lines = text.split("\n");
  const after = lines.findIndex((line) => /^\s*#\s*version\b/.test(line)) + 1;
  return lines.toSpliced(after, 0, ...macros, `#line ${after + 1}`).join("\n");
}

/** The first mistake in glslang's log. `loggedAs` is what the log calls the main file. */
export function glslError(log: string, file: string, loggedAs: string): CompileError {
  const placed = /^ERROR: (.*?):(\d+): (?:'' : +)?(.*)/m.exec(log);
  if (!placed) return fileError("invalid", /^ERROR: (.*)/m.exec(log)?.[1] ?? log.trim(), file);
  const [, name, line, message] = placed;
  const position = { file: name === loggedAs || name === "0" ? file : name, line: Number(line), column: 0 };
  const kind = message.includes("extension not supported") ? "unsupported" : "invalid";
  return new CompileError(kind, message.trim(), position);
}
