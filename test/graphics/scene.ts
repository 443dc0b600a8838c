/** One scene with every kind of resource, which any pair of shaders can draw on the interpreter or on a chip. */
import { compile, readShader, resolveR600Target, type R600Target } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import {
  Bindings,
  BufferView,
  clearDepthStencil,
  DEFAULT_SAMPLER,
  GcnGraphicsEngine,
  Image,
  ImageView,
  IrGraphicsEngine,
  Memory,
  TexelBufferView,
  type Draw,
  type GraphicsEngine,
  type ImageDescription,
  type Resource,
  type Sampler,
} from "@wavesmith/emulator";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";
import type { PipelineState, R600Binary, ShaderBinary } from "@wavesmith/isa";
import { f32FromBits, texelFormats } from "@wavesmith/numerics";
import { Random } from "../random/random.ts";
import type { Configuration } from "../../tools/support/targets.ts";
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

const WIDTH = 14;
const HEIGHT = 10;
const VERTICES = 150;
const format = (name: string) => texelFormats().get(name)!;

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

function vertexSource({ extensions = [], vertexHeader = "", vertex = "" }: Feature): string {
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

/** Most features share their vertex shader. */
const vertexBinaries = new Map<string, ShaderBinary>();

function engineFor(feature: Feature, modules: Modules, { target, waveSize }: Configuration): GraphicsEngine {
  if (target === "ir") {
    const [vertex, fragment] = [modules.vertex, modules.fragment].map((spirv) =>
      readShader(spirv, { raw: true }),
    );
    return new IrGraphicsEngine(vertex, fragment, { waveSize });
  }
  const needsId = ({ layout }: ShaderBinary | R600Binary) =>
    layout.attributes?.some(({ varying }) => varying === "primitive-id");
  if (resolveR600Target({ target })) {
    const options = { target: target as R600Target, validate: true };
    const fragment = compile(modules.fragment, options).binary;
    const pipeline = { exportPrimitiveId: needsId(fragment) };
    return new R600GraphicsEngine(compile(modules.vertex, { ...options, pipeline }).binary, fragment);
  }
  const { maxVgprs, colorExports } = feature;
  const build = (spirv: Uint8Array, pipeline: PipelineState) =>
    compile(spirv, { target, waveSize, maxVgprs, pipeline, validate: true }).binary;
  const fragment = build(modules.fragment, { colorExports });
  const exportPrimitiveId = needsId(fragment);
  const key = JSON.stringify([vertexSource(feature), target, waveSize, maxVgprs, exportPrimitiveId]);
  if (!vertexBinaries.has(key))
    vertexBinaries.set(key, build(modules.vertex, { instanceInputs: [3], exportPrimitiveId }));
  return new GcnGraphicsEngine(vertexBinaries.get(key)!, fragment);
}

class Scene {
  readonly memory = new Memory();
  readonly random = new Random(1);

  buffer(data: ArrayBufferView): BufferView {
    const buffer = this.memory.allocate(data.byteLength);
    buffer.bytes.set(new Uint8Array(data.buffer));
    return new BufferView(buffer);
  }

  floats(count: number): Float32Array {
    return Float32Array.from({ length: count }, () => this.random.fraction());
  }

  noise(bytes: number): Uint8Array {
    const noise = new Uint8Array(bytes);
    for (let at = 0; at < bytes; at++) noise[at] = 256 * this.random.fraction();
    return noise;
  }

  image(name: string, shape: Partial<ImageDescription>): ImageView {
    const description = { type: "2d", width: WIDTH, height: HEIGHT, ...shape, format: format(name) } as const;
    return new ImageView(new Image(this.memory, description));
  }

  texture(shape: Partial<ImageDescription>, name = "R8G8B8A8_UNORM"): Resource {
    const image = this.image(name, shape);
    image.image.buffer.bytes.set(this.noise(image.image.buffer.size));
    return { image, sampler: SAMPLER };
  }

  /** Triangles in perspective that overlap, face both ways and reach past the frame. */
  positions(): Float32Array {
    const corners = Array.from({ length: VERTICES }, () => {
      const w = 1 + this.random.fraction() / 2;
      return [
        2.4 * this.random.fraction() - 1.2,
        2.4 * this.random.fraction() - 1.2,
        this.random.fraction(),
        1,
      ].map((value) => value * w);
    });
    return Float32Array.from(corners.flat());
  }

  textures(): Resource[][] {
    const square = { width: 16, height: 16, levels: 5 };
    const single = [
      this.texture({ ...square, type: "1d", height: 1 }),
      this.texture({ ...square, type: "1d", height: 1, layers: 3 }),
      this.texture({ ...square, width: 32 }),
      this.texture({ ...square, layers: 3 }),
      this.texture({ type: "3d", width: 8, height: 4, depth: 6, levels: 3 }),
      this.texture({ type: "cube", width: 8, height: 8, levels: 4 }),
      this.texture({ type: "cube", width: 8, height: 8, levels: 4, layers: 12 }),
      this.texture(square, "D16_UNORM"),
      this.texture({ type: "cube", width: 4, height: 4 }, "D16_UNORM"),
      this.texture({ samples: 4 }),
      { texelBuffer: new TexelBufferView(this.buffer(this.noise(512)), format("R16G16_SNORM")) },
      { ...this.texture(square, "R8G8B8A8_SINT"), sampler: DEFAULT_SAMPLER },
    ];
    return single.map((resource) => [resource]);
  }
}

const SAMPLER: Sampler = {
  ...DEFAULT_SAMPLER,
  magFilter: "linear",
  minFilter: "linear",
  mipFilter: "linear",
  addressModes: ["repeat", "mirrored_repeat", "clamp_to_edge"],
  compareOp: "less",
};
const STENCIL = {
  compareOp: "always",
  failOp: "keep",
  passOp: "replace",
  depthFailOp: "increment_and_wrap",
  compareMask: 0xff,
  writeMask: 0xff,
  reference: 3,
} as const;

/** All that the draw can change, as numbers, by name. */
export type Outcome = Record<string, number[]>;

export function drawFeature(
  feature: Feature,
  modules: Modules,
  configuration: Configuration,
  seed = 0,
): Outcome {
  const scene = new Scene();
  const { samples } = feature;
  const words = scene.buffer(new Uint32Array(4 * WIDTH * HEIGHT));
  const counts = scene.image("R32_UINT", {});
  const resources = [
    [{ buffer: words }],
    [{ buffer: scene.buffer(scene.floats(64)) }],
    ...scene.textures(),
    [{ image: counts }],
    [4, 8, 16, 32].map((width) => scene.texture({ width, height: 4, levels: 3 })),
    [scene.texture({ samples })],
  ];
  const bindings = new Bindings();
  resources.forEach((elements, binding) => bindings.bind(0, binding, ...elements));
  const first = scene.image(feature.format ?? "R32G32B32A32_SFLOAT", { samples });
  const third = scene.image("R32G32B32A32_SFLOAT", { samples });
  const depthStencil = scene.image("D32_SFLOAT_S8_UINT", { samples });
  clearDepthStencil(depthStencil, 1, 0);
  const colors = [first, third].map((view, index) => ({ location: 2 * index, view }));
  engineFor(feature, modules, configuration).draw({
    memory: scene.memory,
    bindings,
    seed,
    pushConstants: new Uint8Array(scene.floats(4).buffer),
    framebuffer: { width: WIDTH, height: HEIGHT, colors, depthStencil },
    topology: "triangle_list",
    count: 18,
    vertexInputs: [
      { location: 0, buffer: scene.buffer(scene.positions()), format: format("R32G32B32A32_SFLOAT") },
      { location: 1, buffer: scene.buffer(scene.noise(4 * VERTICES)), format: format("B8G8R8A8_UNORM") },
      { location: 2, buffer: scene.buffer(scene.noise(800)), format: format("R16G16_SINT"), stride: 8 },
      {
        location: 3,
        buffer: scene.buffer(scene.floats(16)),
        format: format("R32G32_SFLOAT"),
        rate: "instance",
      },
    ],
    depthTest: { compareOp: "less_or_equal", write: true },
    stencilTest: { front: STENCIL, back: { ...STENCIL, reference: 5 } },
    ...feature.draw,
    indices: feature.draw?.indices && {
      ...feature.draw.indices,
      buffer: scene.buffer(Uint16Array.from({ length: 64 }, () => 20 * scene.random.fraction())),
    },
  });
  const { bytes, view } = depthStencil.image.buffer;
  const texels = Array.from(
    { length: bytes.length / depthStencil.image.format.bytes },
    (_, at) => at * depthStencil.image.format.bytes,
  );
  return {
    colour: componentsOf(first),
    third: componentsOf(third),
    depth: texels.map((at) => view.getFloat32(at, true)),
    stencil: texels.map((at) => bytes[at + 4]),
    words: [...new Uint32Array(words.buffer.bytes.buffer)],
    counts: [...new Uint32Array(counts.image.buffer.bytes.buffer)],
  };
}

function componentsOf(view: ImageView): number[] {
  const { buffer, format } = view.image;
  const words = new Uint32Array(4);
  const components: number[] = [];
  for (let offset = 0; offset < buffer.size; offset += format.bytes) {
    view.read(offset, words);
    for (const word of words) components.push(format.sampledType === "float" ? f32FromBits(word) : word | 0);
  }
  return components;
}

/** The first place where two outcomes differ. Only colours and depths may be inexact. */
export function difference(
  found: Outcome,
  wanted: Outcome,
  { tolerance = 2e-4 }: Feature,
): string | undefined {
  for (const [name, values] of Object.entries(wanted)) {
    const margin = ["colour", "third", "depth"].includes(name) ? tolerance : 0;
    const at = values.findIndex(
      (value, index) =>
        !Object.is(value, found[name][index]) &&
        !(Math.abs(value - found[name][index]) <= margin * Math.max(1, Math.abs(value))),
    );
    if (at >= 0) return `${name}[${at}] is ${found[name][at]}, but ${values[at]} on the interpreter`;
  }
  return undefined;
}
