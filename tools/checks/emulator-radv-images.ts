/**
 * RADV's machine code for image accesses must fetch in the emulator what the sampler gives when asked directly.
 * This checks descriptors' fields and the order of address operands against another compiler.
 */
import {
  Bindings,
  BufferView,
  DEFAULT_SAMPLER,
  GcnEngine,
  Image,
  ImageView,
  Memory,
  TexelBufferView,
  type ImageDescription,
  type Resource,
  type Sampler,
} from "@wavesmith/emulator";
import { f32FromBits, f32ToBits, texelFormats } from "@wavesmith/numerics";
import { Random } from "../../test/random/random.ts";
import { sample, type SampleRequest } from "../../packages/emulator/src/resources/sampler.ts";
import { binaryOf, faultOf } from "../../packages/emulator/test/harness.ts";
import { compileGlsl, compileWithRadv, RADV_TARGETS, type RadvShader } from "./emulator/radv.ts";

const INVOCATIONS = 48;
const format = texelFormats().get("B8G8R8A8_UNORM")!;
const SAMPLER: Sampler = {
  ...DEFAULT_SAMPLER,
  magFilter: "linear",
  minFilter: "linear",
  mipFilter: "linear",
  addressModes: ["mirrored_repeat", "clamp_to_border", "repeat"],
  borderColor: "opaque_white",
  compareOp: "less",
};

/** Gives the four words that a lane should get from `p`, which is a vec4 of numbers from -0.5 to 1.5. */
type Model = (view: ImageView, p: number[]) => ArrayLike<number>;

interface ImageShader {
  readonly declaration: string;
  readonly description: Omit<ImageDescription, "format"> & Partial<ImageDescription>;
  /** GLSL that gives a vec4, over `image`, `p`, and `i`, which is `ivec4(abs(p) * 2)`. */
  readonly cases: Record<string, Model>;
}

const sampled =
  (request: (p: number[]) => SampleRequest): Model =>
  (view, p) => {
    const words = new Uint32Array(4);
    const { reference, gather } = request(p);
    sample(view, SAMPLER, request(p), words);
    return reference !== undefined && gather === undefined ? words.fill(words[0]) : words;
  };
const fetched =
  (place: (i: number[]) => Parameters<ImageView["texelOffset"]>): Model =>
  (view, p) => {
    const words = new Uint32Array(4);
    view.read(view.texelOffset(...place(p.map((value) => Math.trunc(Math.abs(value) * 2)))), words);
    return words;
  };
const constant =
  (...values: number[]): Model =>
  () =>
    values.map(f32ToBits);
const quarter = (values: number[]): number[] => values.map((value) => value / 4);

const SHADERS: ImageShader[] = [
  {
    declaration: "texture1DArray",
    description: { type: "1d", width: 16, layers: 3, levels: 3 },
    cases: {
      "textureLod(sampler1DArray(image, filtering), p.xy, p.z)": sampled(([x, layer, lod]) => ({
        coordinates: [x],
        layer,
        lod,
      })),
      "texelFetch(image, i.xy, i.z & 1)": fetched(([x, layer, level]) => [x, 0, layer, level & 1, 0]),
      "vec4(textureSize(image, 1), textureQueryLevels(image), 0)": constant(8, 3, 3, 0),
    },
  },
  {
    declaration: "texture2DArray",
    description: { type: "2d", width: 26, height: 8, layers: 3, levels: 3 },
    cases: {
      "textureLodOffset(sampler2DArray(image, filtering), p.xyz, p.w, ivec2(-3, 2))": sampled(
        ([x, y, layer, lod]) => ({ coordinates: [x, y], layer, lod, offset: [-3, 2] }),
      ),
      "textureGatherOffset(sampler2DArray(image, filtering), p.xyz, ivec2(1, -1), 2)": sampled(
        ([x, y, layer]) => ({ coordinates: [x, y], layer, offset: [1, -1], gather: 2 }),
      ),
      "texelFetch(image, i.xyz, i.w & 1)": fetched(([x, y, layer, level]) => [x, y, layer, level & 1, 0]),
      "vec4(textureSize(image, 1), textureQueryLevels(image))": constant(13, 4, 3, 3),
    },
  },
  {
    declaration: "texture2DArray",
    description: {
      type: "2d",
      width: 8,
      height: 8,
      layers: 2,
      levels: 3,
      format: texelFormats().get("D16_UNORM")!,
    },
    cases: {
      "vec4(textureGrad(sampler2DArrayShadow(image, filtering), p, p.yx / 4, p.wz / 4))": sampled(
        ([x, y, layer, reference]) => ({
          coordinates: [x, y],
          layer,
          reference,
          gradients: [quarter([y, x]), quarter([reference, layer])],
        }),
      ),
      "textureGather(sampler2DArrayShadow(image, filtering), p.xyz, p.w)": sampled(
        ([x, y, layer, reference]) => ({ coordinates: [x, y], layer, reference, gather: 0 }),
      ),
    },
  },
  {
    declaration: "utexture2D",
    description: { type: "2d", width: 8, height: 4, format: texelFormats().get("R8G8B8A8_UINT")! },
    cases: {
      "vec4(textureGather(usampler2D(image, filtering), p.xy, 1))": (view, p) =>
        Array.from(sampled(([x, y]) => ({ coordinates: [x, y], gather: 1 }))(view, p), f32ToBits),
    },
  },
  {
    declaration: "texture3D",
    description: { type: "3d", width: 8, height: 4, depth: 6, levels: 2 },
    cases: {
      "textureGrad(sampler3D(image, filtering), p.xyz, p.wzy / 4, p.yxw / 4)": sampled(([x, y, z, w]) => ({
        coordinates: [x, y, z],
        gradients: [quarter([w, z, y]), quarter([y, x, w])],
      })),
      "vec4(textureSize(image, 1), 0)": constant(4, 2, 3, 0),
    },
  },
  {
    declaration: "textureCubeArray",
    description: { type: "cube", width: 8, height: 8, layers: 12, levels: 3 },
    cases: {
      "textureLod(samplerCubeArray(image, filtering), vec4(p.xyz - 0.5, p.w), p.x)": sampled(
        ([x, y, z, layer]) => ({
          coordinates: [x - 0.5, y - 0.5, z - 0.5],
          layer,
          lod: x,
        }),
      ),
      "vec4(textureSize(image, 0), 0)": constant(8, 8, 2, 0),
    },
  },
  {
    declaration: "readonly image2DMSArray",
    description: { type: "2d", width: 3, height: 4, layers: 3, samples: 4 },
    cases: {
      "vec4(imageSize(image), imageSamples(image))": constant(3, 4, 3, 4),
    },
  },
  {
    declaration: "textureBuffer",
    description: { type: "1d", width: 5 },
    cases: {
      "texelFetch(image, i.x + i.y)": fetched(([x, y]) => [x + y, 0, 0, 0, 0]),
      "vec4(textureSize(image))": constant(5, 5, 5, 5),
    },
  },
];

/** Each resource has a set of its own, so that its descriptor is at offset 0 whatever RADV's sizes are. */
function glslOf({ declaration, cases }: ImageShader): string {
  const stores = Object.keys(cases).map(
    (glsl, index) => `rows[${(index + 1) * INVOCATIONS} + id] = ${glsl};`,
  );
  return `#version 450
    #extension GL_EXT_samplerless_texture_functions : require
    #extension GL_EXT_shader_image_load_formatted : require
    layout(local_size_x = ${INVOCATIONS}) in;
    layout(set = 0, binding = 0) buffer Rows { vec4 rows[]; };
    layout(set = 1, binding = 0) uniform ${declaration} image;
    layout(set = 2, binding = 0) uniform sampler filtering;
    void main() {
      uint id = gl_LocalInvocationIndex;
      vec4 p = rows[id];
      ivec4 i = ivec4(abs(p) * 2);
      ${stores.join("\n")}
    }`;
}

function problemWith(shader: ImageShader, { code, shape }: RadvShader): string | undefined {
  const random = new Random(1);
  const memory = new Memory();
  const view = new ImageView(new Image(memory, { format, ...shader.description }));
  view.image.buffer.bytes.set(view.image.buffer.bytes.map(() => random.below(256)));
  const cases = Object.entries(shader.cases);
  const buffer = memory.allocate(16 * INVOCATIONS * (cases.length + 1));
  const rows = new Float32Array(buffer.bytes.buffer);
  rows.set(Array.from({ length: 4 * INVOCATIONS }, () => 2 * random.fraction() - 0.5));

  const isTexelBuffer = shader.declaration === "textureBuffer";
  const image = isTexelBuffer
    ? { texelBuffer: new TexelBufferView(new BufferView(view.image.buffer), format) }
    : { image: view };
  const resources: Resource[] = [{ buffer: new BufferView(buffer) }, image, { sampler: SAMPLER }];
  const kinds = ["buffer", isTexelBuffer ? "texel-buffer" : "image", "sampler"] as const;
  const bindings = new Bindings();
  resources.forEach((resource, set) => bindings.bind(set, 0, resource));
  const layout = {
    ...shape.layout,
    userArguments: kinds.map((_, set) => ({ kind: "descriptor-set", set, sgpr: 2 + set }) as const),
    descriptors: kinds.map((kind, set) => ({ set, binding: 0, kind, count: 1, offset: 0, stride: 64 })),
  };
  const engine = new GcnEngine(
    binaryOf(code, { ...shape, size: [INVOCATIONS], inputs: { userSgprs: 5 }, layout }),
  );
  const fault = faultOf(() => engine.dispatch({ memory, bindings, workgroups: [1, 1, 1] }));
  if (fault) return fault.message;

  const row = (index: number): number[] => [...rows.subarray(4 * index, 4 * index + 4)];
  for (const [index, [glsl, model]] of cases.entries()) {
    for (let id = 0; id < INVOCATIONS; id++) {
      const wanted = Array.from(model(view, row(id)), f32FromBits);
      const found = row((index + 1) * INVOCATIONS + id);
      if (wanted.every((value, component) => Math.abs(value - found[component]) < 1e-4)) continue;
      return `${glsl} gives ${found.join(" ")} for p = ${row(id).join(" ")}, but the sampler ${wanted.join(" ")}`;
    }
  }
  return undefined;
}

for (const [index, shader] of SHADERS.entries()) {
  const path = compileGlsl(`image${index}`, glslOf(shader));
  for (const [target, waveSize] of RADV_TARGETS) {
    const problem = problemWith(shader, compileWithRadv(path, target, waveSize));
    if (problem === undefined) continue;
    console.error(`${shader.declaration} on ${target} wave${waveSize}: ${problem}`);
    process.exitCode = 1;
  }
}
const accesses = SHADERS.flatMap(({ cases }) => Object.keys(cases)).length;
console.log(`${accesses} image accesses compared on ${RADV_TARGETS.length} targets`);
