/** Recognises the shading languages that need a compiler of their own, and says how to run it. */
import { VERSION_LINE } from "./glsl/version.ts";
import type { StageName } from "./tools.ts";

interface Language {
  readonly name: string;
  readonly extension: RegExp;
  /** Something that only its sources hold, for input that has no telling name. */
  readonly mark: RegExp;
  /** Asks for line information too. The files are quoted for a shell. */
  readonly command: (input: string, output: string, stage: StageName) => string;
}

const HLSL_PROFILES: Readonly<Record<StageName, string>> = {
  compute: "cs_6_0",
  vertex: "vs_6_0",
  fragment: "ps_6_0",
  task: "as_6_5",
};

const LANGUAGES: readonly Language[] = [
  {
    name: "WGSL",
    extension: /\.wgsl$/i,
    mark: /@(compute|vertex|fragment)\b/,
    command: (input, output) => `naga -g ${input} ${output}`,
  },
  {
    name: "Slang",
    extension: /\.slang$/i,
    mark: /\[shader\("/,
    command: (input, output) => `slangc ${input} -target spirv -g -o ${output}`,
  },
  {
    name: "HLSL",
    extension: /\.(hlsl|fx)$/i,
    mark: /\[numthreads\s*\(|:\s*SV_(Position|Target|DispatchThreadID)/i,
    command: (input, output, stage) =>
      `dxc -spirv -T ${HLSL_PROFILES[stage]} -E main -fspv-debug=line ${input} -Fo ${output}`,
  },
];

/** What to tell someone who gave this text, if it is in such a language. */
export function otherLanguageHint(text: string, file = "", stage?: StageName): string | undefined {
  const language =
    LANGUAGES.find(({ extension }) => extension.test(file)) ??
    (VERSION_LINE.test(text) ? undefined : LANGUAGES.find(({ mark }) => mark.test(text)));
  if (!language) return undefined;
  const input = file === "" || file.startsWith("<") ? `shader.${language.name.toLowerCase()}` : file;
  const output = `${input.replace(language.extension, "")}.spv`;
  const command = language.command(shellWord(input), shellWord(output), stage ?? hlslStage(text));
  return `turn this into SPIR-V first: ${command}; then give wavesmith that file, or pipe it in as -`;
}

function hlslStage(text: string): StageName {
  if (/\bDispatchMesh\b/.test(text)) return "task";
  if (/\[numthreads/i.test(text)) return "compute";
  if (/\bSV_(Target|Depth)/i.test(text)) return "fragment";
  return /\bSV_Position\b/i.test(text) ? "vertex" : "compute";
}

function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
