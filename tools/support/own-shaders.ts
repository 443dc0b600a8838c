/** The GLSL of the examples and the test cases, as SPIR-V. */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { StageName } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { findFiles, ROOT } from "./workspace.ts";

const STAGES: Readonly<Record<string, StageName>> = { vert: "vertex", frag: "fragment", comp: "compute" };

export interface OwnShader {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export async function ownShaders(): Promise<OwnShader[]> {
  const examples = findFiles(join(ROOT, "examples"), /\.(vert|frag|comp)$/).map((file) => ({
    name: basename(file),
    stage: STAGES[file.slice(-4)],
    text: readFileSync(file, "utf8"),
  }));
  const cases = findFiles(join(ROOT, "test/cases"), /\.amber$/).flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/^SHADER (\S+) (\S+) GLSL.*\n([^]*?)^END/gm)].map(
      ([, stage, name, text]) => ({ name: `${basename(file)}.${name}`, stage: stage as StageName, text }),
    ),
  );
  const tools = sourceTools("wasm");
  const shaders: OwnShader[] = [];
  for (const { name, stage, text } of [...examples, ...cases])
    shaders.push({ name, bytes: await tools.compileGlsl(text, { stage }) });
  return shaders;
}
