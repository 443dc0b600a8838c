/** One scene with every kind of resource, which any pair of shaders can draw on the interpreter or on a chip. */
import {
  Bindings,
  BufferView,
  clearDepthStencil,
  DEFAULT_SAMPLER,
  Image,
  ImageView,
  Memory,
  TexelBufferView,
  type GraphicsEngine,
  type ImageDescription,
  type Resource,
  type Sampler,
} from "@wavesmith/emulator";
import { f32FromBits, texelFormats } from "@wavesmith/numerics";
import { Random } from "../random/random.ts";
import { HEIGHT, WIDTH, type Feature } from "./feature.ts";

const VERTICES = 150;
const format = (name: string) => texelFormats().get(name)!;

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

export function drawFeature(feature: Feature, engine: GraphicsEngine, seed = 0): Outcome {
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
  engine.draw({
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
