/** A feature is a few lines of GLSL, around which go the declarations of all that the scene binds. */
import { sourceTools } from "@wavesmith/compiler/node";
import type { Draw } from "@wavesmith/emulator";
import type { PipelineState } from "@wavesmith/isa";
import { cachingTools as tools } from "../tools.ts";

export interface Feature {
  readonly name: string;
  /** Extensions that its shaders enable. */
  readonly extensions?: readonly string[];
  /** Declarations of each shader, and then more of its `main`. */
  readonly vertexHeader?: string;
  readonly vertex?: string;
  readonly header?: string;
  readonly fragment: string;
  /** Otherwise `colour` is declared, unless the header does so. */
  readonly hasNoColour?: true;
  readonly draw?: Partial<Draw>;
  readonly samples?: 4;
  /** Of colour target 0; four floats by default. Target 2 always has those. */
  readonly format?: string;
  readonly colorExports?: PipelineState["colorExports"];
  /** How far a chip may be from the interpreter, relative to the larger of 1 and the value. */
  readonly tolerance?: number;
  readonly maxVgprs?: number;
  /** The first chip that has it. */
  readonly since?: "gfx900" | "gfx1030";
  /** The built-in glslang is too old for it. */
  readonly needsNewGlslang?: true;
}

/** A condition that holds for part of most quads, and for all of some quads and waves. */
export const SOME = "(PIXEL % 3 == 0 || gl_FragCoord.x > 8)";

/** Of the frame. */
export const WIDTH = 14;
export const HEIGHT = 10;

const RESOURCES = `
  layout(binding = 0) coherent buffer Words { uint words[]; };
  layout(binding = 1) uniform Constants { vec4 constants[16]; };
  layout(push_constant) uniform Pushed { vec4 pushed; };
  layout(binding = 2) uniform sampler1D line;
  layout(binding = 3) uniform sampler1DArray lines;
  layout(binding = 4) uniform sampler2D plane;
  layout(binding = 5) uniform sampler2DArray planes;
  layout(binding = 6) uniform sampler3D volume;
  layout(binding = 7) uniform samplerCube cube;
  layout(binding = 8) uniform samplerCubeArray cubes;
  layout(binding = 9) uniform sampler2DShadow shadow;
  layout(binding = 10) uniform samplerCubeShadow cubeShadow;
  layout(binding = 11) uniform sampler2DMS multisampled;
  layout(binding = 12) uniform samplerBuffer texels;
  layout(binding = 13) uniform isampler2D integers;
  layout(binding = 14, r32ui) coherent uniform uimage2D counts;`;
// Binding 15 has four textures, and binding 16 an input attachment. Features declare those themselves.

export function vertexSource({ extensions = [], vertexHeader = "", vertex = "" }: Feature): string {
  return `${preamble(extensions)}
    layout(location = 0) in vec4 position;
    layout(location = 1) in vec4 tint;
    layout(location = 2) in ivec2 shorts;
    layout(location = 3) in vec3 perInstance;
    layout(location = 0) out vec4 v;
    ${vertexHeader}
    void main() { gl_Position = position; v = tint; ${vertex} }`;
}

function fragmentSource({ extensions = [], header = "", fragment, hasNoColour }: Feature): string {
  return `${preamble(extensions)}
    ${header.includes("location = 0) in") ? "" : "layout(location = 0) in vec4 v;"}
    ${hasNoColour || header.includes("location = 0) out") ? "" : "layout(location = 0) out vec4 colour;"}
    #define PIXEL (uint(gl_FragCoord.y) * ${WIDTH} + uint(gl_FragCoord.x))
    ${header}
    void main() { ${fragment} }`;
}

function preamble(extensions: readonly string[]): string {
  return `#version 460\n${extensions.map((name) => `#extension ${name} : require\n`).join("")}${RESOURCES}`;
}

export interface Modules {
  readonly vertex: Uint8Array;
  readonly fragment: Uint8Array;
}

export async function translate(feature: Feature): Promise<Modules> {
  const { compileGlsl } = feature.needsNewGlslang ? sourceTools("native") : tools;
  const moduleOf = (source: string, stage: "vertex" | "fragment"): Promise<Uint8Array> =>
    compileGlsl(source, { file: stage, stage, spirvVersion: "1.3" });
  return {
    vertex: await moduleOf(vertexSource(feature), "vertex"),
    fragment: await moduleOf(fragmentSource(feature), "fragment"),
  };
}
