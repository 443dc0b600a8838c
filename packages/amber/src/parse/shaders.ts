/** SHADER. */
import { SPIRV_VERSIONS, type SpirvVersion } from "@wavesmith/compiler";
import { SHADER_FORMATS, STAGES, type Script, type ShaderSource, type ShaderStage } from "../script.ts";
import type { Reader } from "./reader.ts";

const OTHER_STAGES = [
  "geometry",
  "tessellation_evaluation",
  "tessellation_control",
  "ray_generation",
  "any_hit",
  "closest_hit",
  "miss",
  "intersection",
  "callable",
];

const TARGET_ENVIRONMENTS = new Map<string, SpirvVersion>([
  ...SPIRV_VERSIONS.map((version) => [`spv${version}`, version] as const),
  ["vulkan1.0", "1.0"],
  ["vulkan1.1", "1.3"],
  ["vulkan1.1spv1.4", "1.4"],
  ["vulkan1.2", "1.5"],
  ["vulkan1.3", "1.6"],
  ["vulkan1.4", "1.6"],
]);

/** It stands on no line of the script, so its code is on line 0. */
const PASSTHROUGH = `#version 450
layout(location = 0) in vec4 position;
#line 0
void main() { gl_Position = position; }
`;

export function parseStage(reader: Reader): ShaderStage {
  const otherStage = reader.acceptOneOf(OTHER_STAGES);
  return otherStage ? reader.unsupported(`${otherStage} shaders`) : reader.oneOf(STAGES);
}

export function parseShader(reader: Reader, script: Script): ShaderSource {
  const { line } = reader;
  const stage = reader.acceptOneOf(["multi"]) ?? parseStage(reader);
  const name = reader.newName("shader", script.shaders);
  if (stage === "vertex" && reader.accept("PASSTHROUGH")) {
    return { line, name, stage, format: "GLSL", spirvVersion: "1.0", source: { line, text: PASSTHROUGH } };
  }
  const otherFormat = reader.acceptOneOf(["HLSL", "OPENCL-C"]);
  if (otherFormat) reader.unsupported(`${otherFormat} shaders`);
  const format = reader.oneOf(SHADER_FORMATS);
  const spirvVersion = reader.accept("TARGET_ENV")
    ? TARGET_ENVIRONMENTS.get(reader.oneOf([...TARGET_ENVIRONMENTS.keys()]))
    : undefined;
  const shader = { line, name, stage, format, spirvVersion };
  if (reader.accept("FILE")) return { ...shader, source: { path: reader.word("a file name") } };
  if (format === "SPIRV-BIN") reader.unexpected("FILE");
  if (reader.accept("VIRTUAL_FILE")) {
    return { ...shader, source: reader.declared("virtual file", script.virtualFiles) };
  }
  return { ...shader, source: reader.inlineText("SHADER") };
}
