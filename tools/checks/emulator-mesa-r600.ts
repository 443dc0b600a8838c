/**
 * Runs what Mesa's r600 compiler makes of the shaders in emulator/r600 on each class, and compares the results with
 * the IR interpreter's for the same GLSL. `--record` renews the set that the tests replay.
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readShader, type StageName } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { IrEngine, IrGraphicsEngine } from "@wavesmith/emulator";
import type { Shader } from "@wavesmith/ir";
import {
  dispatchScene,
  drawScene,
  firstMistake,
  type Recording,
} from "../../packages/emulator/test/r600/scene.ts";
import { compileWithMesa, MESA_CHIPS, type MesaChip } from "../support/mesa-r600.ts";
import { ROOT } from "../support/workspace.ts";
import { mesaBinary } from "./emulator/mesa-binary.ts";

const FOLDER = join(ROOT, "tools/checks/emulator/r600");
const RECORDED = join(ROOT, "packages/emulator/test/recorded/mesa-r600.json");
const NEED_EVERGREEN = ["gathers.frag", "memory.comp"];

const BLOCK = "layout(std140, binding = 0) uniform Block { vec4 table[8]; ivec4 counts; };\n";
const FRAGMENT_INTERFACE = `layout(location = 0) in vec4 smoothValue;
layout(location = 1) noperspective in vec4 linearValue;
layout(location = 2) flat in ivec4 flatValue;
layout(location = 0) out vec4 colour;
`;
const HEADERS = {
  vulkan: "#version 450\n#define VERTEX_INDEX gl_VertexIndex\n",
  openGl4: "#version 450\n#define VERTEX_INDEX gl_VertexID\n",
  openGl3: `#version 330
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_shading_language_420pack : require
#define VERTEX_INDEX gl_VertexID
`,
};

const tools = sourceTools();

function source(name: string, header: string): string {
  return (
    header +
    BLOCK +
    (name.endsWith(".frag") ? FRAGMENT_INTERFACE : "") +
    readFileSync(join(FOLDER, name), "utf8")
  );
}

async function read(file: string, stage: StageName): Promise<Shader> {
  return readShader(await tools.compileGlsl(source(file, HEADERS.vulkan), { file, stage }), { raw: true });
}

const isOld = (chip: MesaChip): boolean => chip.startsWith("rv");
const base64 = ({ buffer }: ArrayBufferView): string => Buffer.from(buffer).toString("base64");
const vertexShader = await read("scene.vert", "vertex");

async function record(name: string): Promise<Recording> {
  const isCompute = name.endsWith(".comp");
  const samplers = source(name, "").match(/(?<=uniform )u?sampler\w+/g) ?? [];
  const expected = isCompute
    ? dispatchScene(new IrEngine(await read(name, "compute")))
    : drawScene(new IrGraphicsEngine(vertexShader, await read(name, "fragment")), samplers);
  const programs = MESA_CHIPS.filter((chip) => !(isOld(chip) && NEED_EVERGREEN.includes(name))).map(
    (chip) => {
      const header = isOld(chip) ? HEADERS.openGl3 : HEADERS.openGl4;
      const sources = isCompute
        ? { comp: source(name, header) }
        : { vert: source("scene.vert", header), frag: source(name, header) };
      return compileWithMesa(chip, sources).map((shader) => ({
        ...mesaBinary(chip, shader, samplers.length),
        code: base64(shader.code),
      }));
    },
  );
  return { name, samplers, expected: base64(Float32Array.from(expected)), programs };
}

const recordings: Recording[] = [];
for (const name of readdirSync(FOLDER).filter((file) => !file.endsWith(".vert"))) {
  const recording = await record(name);
  recordings.push(recording);
  for (const stages of recording.programs) {
    let mistake: string | undefined;
    try {
      mistake = firstMistake(recording, stages);
    } catch (error) {
      mistake = String(error);
    }
    console.log(`${name} on ${stages[0].target}: ${mistake ?? "ok"}`);
    if (mistake !== undefined) process.exitCode = 1;
  }
}
if (process.argv.includes("--record") && !process.exitCode) {
  writeFileSync(RECORDED, `[\n${recordings.map((recording) => JSON.stringify(recording)).join(",\n")}\n]\n`);
}
