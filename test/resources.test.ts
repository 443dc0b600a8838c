/** Every way to reach an image or a buffer gives the same results in machine code as in the unoptimised IR. */
import { describe, expect, test } from "@jest/globals";
import { compile, readShader } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import {
  Bindings,
  BufferView,
  DEFAULT_SAMPLER,
  GcnEngine,
  Image,
  ImageView,
  IrEngine,
  Memory,
  TexelBufferView,
} from "@wavesmith/emulator";
import type { Engine, GpuBuffer, ImageDescription, Resource } from "@wavesmith/emulator";
import { R600Engine } from "@wavesmith/emulator/r600";
import { texelFormats } from "@wavesmith/numerics";
import { GENERATIONS } from "../tools/support/targets.ts";

const R600_TARGETS = ["cypress", "cayman"] as const;
const tools = sourceTools("wasm");

type Shape = Omit<ImageDescription, "format">;
type Bind = (memory: Memory) => [Resource, GpuBuffer];

const D1: Shape = { type: "1d", width: 16, levels: 3 };
const D2: Shape = { type: "2d", width: 16, height: 8, levels: 3 };
const D3: Shape = { type: "3d", width: 8, height: 8, depth: 4, levels: 2 };
const CUBE: Shape = { type: "cube", width: 16, height: 16, layers: 6, levels: 4 };
const MULTISAMPLED: Shape = { type: "2d", width: 8, height: 8, samples: 4 };
const layered = (shape: Shape) => ({ ...shape, layers: shape.type === "cube" ? 12 : 4 });

function filled(buffer: GpuBuffer, format: string) {
  for (let word = 0; word < buffer.size / 4; word++) {
    const value = (word * 37) % 101;
    if (format.endsWith("SFLOAT")) buffer.view.setFloat32(4 * word, value / 100, true);
    else buffer.view.setUint32(4 * word, value, true);
  }
  return buffer;
}

const image =
  (shape: Shape, format = "R32G32B32A32_SFLOAT"): Bind =>
  (memory) => {
    const made = new Image(memory, { ...shape, format: texelFormats().get(format)! });
    const filters = {
      minFilter: "linear",
      magFilter: "linear",
      mipFilter: "linear",
      compareOp: "less",
    } as const;
    return [
      { image: new ImageView(made), sampler: { ...DEFAULT_SAMPLER, ...filters } },
      filled(made.buffer, format),
    ];
  };

const texels =
  (format: string): Bind =>
  (memory) => {
    const buffer = filled(memory.allocate(768), format);
    return [
      { texelBuffer: new TexelBufferView(new BufferView(buffer), texelFormats().get(format)!) },
      buffer,
    ];
  };

const buffer: Bind = (memory) => {
  const made = filled(memory.allocate(40_000), "R32_UINT");
  return [{ buffer: new BufferView(made) }, made];
};

/** A declaration, what is bound to it, and vec4 expressions of the float coordinates `p` and the texel `t`. */
const CASES: [string, Bind, string[]][] = [
  [
    "uniform sampler1D r",
    image(D1),
    ["textureLod(r, p.x, p.w)", "textureGrad(r, p.x, p.y, p.z)", "texelFetch(r, t.x, 1)"],
  ],
  [
    "uniform sampler1DArray r",
    image(layered(D1)),
    ["textureLod(r, vec2(p.x, 3 * p.y), 0)", "textureSize(r, 1).xyxy", "texelFetch(r, t.xz, 0)"],
  ],
  [
    "uniform sampler2D r",
    image(D2),
    [
      "textureLodOffset(r, p.xy, p.w, ivec2(-2, 3))",
      "textureGradOffset(r, p.xy, p.zw / 4, p.wx / 4, ivec2(1, -1))",
      "textureProjLod(r, vec3(p.xy, 2), 0).wywy",
      "textureGather(r, p.xy, 2) + textureGatherOffset(r, p.xy, t.xy - 3, 1)",
      "texelFetchOffset(r, t.xy, 0, ivec2(4, 0)) + textureSize(r, t.z % 3).xyxy + textureQueryLevels(r)",
    ],
  ],
  [
    "uniform sampler2DShadow r",
    image(D2, "R32_SFLOAT"),
    ["vec4(textureLod(r, p.xyz, 1))", "textureGather(r, p.xy, p.z)"],
  ],
  [
    "uniform sampler2DArray r",
    image(layered(D2)),
    ["textureGrad(r, vec3(p.xy, 4 * p.z), p.zw / 4, p.wx / 4)", "textureSize(r, 0).xyzz"],
  ],
  [
    "uniform sampler3D r",
    image(D3),
    ["textureGrad(r, p.xyz, p.zwx / 4, p.wxy / 4)", "texelFetch(r, t.xyz, 0) + textureSize(r, 1).xyzz"],
  ],
  [
    "uniform samplerCube r",
    image(CUBE),
    ["textureLod(r, p.xyz - 0.5, p.w)", "textureGrad(r, p.xyz - 0.5, p.zwx / 9, p.wxy / 9)"],
  ],
  [
    "uniform samplerCubeArray r",
    image(layered(CUBE)),
    ["textureLod(r, vec4(p.xyz - 0.5, t.z % 2), 1)", "textureSize(r, 1).xyzz"],
  ],
  ["uniform sampler2DMS r", image(MULTISAMPLED), ["texelFetch(r, t.xy, t.z) + textureSamples(r)"]],
  ["uniform samplerBuffer r", texels("R32G32B32_SFLOAT"), ["texelFetch(r, t.x + t.y).zyzy + textureSize(r)"]],
  [
    "layout(r32ui) uniform uimageBuffer r",
    texels("R32_UINT"),
    ["vec4(imageAtomicCompSwap(r, int(id), 37u, 5u) + imageSize(r))"],
  ],
  [
    "layout(r32ui) uniform uimage1DArray r",
    image(layered(D1), "R32_UINT"),
    ["vec4(imageAtomicAdd(r, ivec2(id % 16u, id / 16u), id))"],
  ],
  [
    "layout(r32ui) uniform uimage2D r",
    image(D2, "R32_UINT"),
    ["vec4(imageAtomicCompSwap(r, t.xy, 74u, id))"],
  ],
  [
    "layout(rgba32f) uniform imageCubeArray r",
    image(layered(CUBE)),
    ["(imageStore(r, ivec3(t.xy, 7), p), imageLoad(r, t.xyz) + imageSize(r).z)"],
  ],
  [
    "layout(rgba32f) uniform image2DMSArray r",
    image(layered(MULTISAMPLED)),
    ["(imageStore(r, ivec3(t.xy, 1), t.z, p), imageLoad(r, ivec3(t.xy, 2), t.z))"],
  ],
  ["buffer R { uint r[]; }", buffer, ["vec4(r[id + 9000u], r[9001], r[r[3] + 2000u], r.length())"]],
  [
    "uniform R { uvec4 r[2048]; }",
    buffer,
    ["vec4(r[id] + r[2047] + r[r[0].y] + push[id % 32u] + push[r[0].x + 1u])"],
  ],
];

function source(declaration: string, expressions: string[]) {
  return `#version 450
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer Results { vec4 results[]; };
    layout(set = 2, binding = 3) ${declaration};
    layout(push_constant) uniform Push { uint push[32]; };
    void main() {
      uint id = gl_LocalInvocationIndex;
      ivec3 t = ivec3(id % 8u, id / 8u, id % 4u);
      vec4 p = vec4((id * uvec4(7, 13, 29, 5) + uvec4(1, 20, 43, 0)) % 61u) / 64 + vec4(3, 5, 7, 0) / 1024;
      ${expressions.map((expression, i) => `results[${64 * i} + id] = ${expression};`).join("\n")}
    }`;
}

function run(engine: Engine, bind: Bind, count: number) {
  const memory = new Memory();
  const results = memory.allocate(16 * 64 * count);
  const [resource, storage] = bind(memory);
  const bindings = new Bindings().bind(0, 0, { buffer: new BufferView(results) }).bind(2, 3, resource);
  const pushConstants = new Uint8Array(Uint32Array.from({ length: 32 }, (_, i) => i * i).buffer);
  engine.dispatch({ memory, bindings, pushConstants, workgroups: [1, 1, 1] });
  return { values: new Float32Array(results.bytes.slice().buffer), storage: storage.bytes };
}

describe.each(CASES)("%s", (declaration, bind, expressions) => {
  test("agrees with the IR on every generation", async () => {
    const spirv = await tools.compileGlsl(source(declaration, expressions), { stage: "compute" });
    const expected = run(
      new IrEngine(readShader(spirv, { raw: true }), { waveSize: 64 }),
      bind,
      expressions.length,
    );
    expect(new Set(expected.values).size).toBeGreaterThan(8);
    const engines = new Map<string, Engine>(
      GENERATIONS.map((target) => [target, new GcnEngine(compile(spirv, { target, validate: true }).binary)]),
    );
    for (const target of R600_TARGETS) {
      const build = () => compile(spirv, { target, validate: true }).binary;
      if (declaration.includes("image2DMS")) expect(build).toThrow("a write to a multisampled image");
      else engines.set(target, new R600Engine(build()));
    }
    for (const [target, engine] of engines) {
      const actual = run(engine, bind, expressions.length);
      const differing = expected.values.findIndex((value, i) => !(Math.abs(value - actual.values[i]) < 0.01));
      const fault =
        differing < 0
          ? "none"
          : `${expressions[differing >> 8]}: ${actual.values[differing]}, not ${expected.values[differing]}`;
      const sameMemory = Buffer.compare(actual.storage, expected.storage) === 0;
      expect({ target, fault, sameMemory }).toEqual({ target, fault: "none", sameMemory: true });
    }
  });
});
