/** The resources and the triangles that Mesa's code runs on, and that the interpreter runs the same shaders on. */
import { Bindings, BufferView, DEFAULT_SAMPLER, Image, ImageView, Memory } from "@wavesmith/emulator";
import type { Engine, GraphicsEngine, ImageDescription, Resource } from "@wavesmith/emulator";
import { R600Engine, R600GraphicsEngine } from "@wavesmith/emulator/r600";
import type { R600Binary } from "@wavesmith/isa/r600";
import { attachment, bufferOf, floatsOf, format } from "../graphics/scene.ts";

export interface Recording {
  readonly name: string;
  /** The GLSL types of the samplers, from binding 1 on. */
  readonly samplers: readonly string[];
  /** What the interpreter gives, as floats in Base64. */
  readonly expected: string;
  /** For each chip, its stages in order, with their code in Base64. */
  readonly programs: readonly (readonly (Omit<R600Binary, "code"> & { code: string })[])[];
}

const SIDE = 8;
const COLOUR = { format: format("R8G8B8A8_UNORM"), width: SIDE, levels: 4 };
const TEXTURES: Record<string, ImageDescription> = {
  sampler1DArray: { ...COLOUR, type: "1d", layers: 3 },
  sampler2D: { ...COLOUR, type: "2d", height: SIDE },
  usampler2D: { type: "2d", format: format("R8_UINT"), width: SIDE, height: SIDE },
  sampler2DArray: { ...COLOUR, type: "2d", height: SIDE, layers: 3 },
  sampler2DShadow: { ...COLOUR, type: "2d", height: SIDE, format: format("D16_UNORM") },
  sampler3D: { ...COLOUR, type: "3d", height: SIDE, depth: SIDE },
  samplerCube: { ...COLOUR, type: "cube", height: SIDE },
  samplerCubeArray: { ...COLOUR, type: "cube", height: SIDE, layers: 12 },
};
const SAMPLER = {
  ...DEFAULT_SAMPLER,
  magFilter: "linear",
  minFilter: "linear",
  mipFilter: "linear",
  compareOp: "less",
} as const;

/** One triangle of each winding, with perspective. */
const CORNERS = [
  [-1, -1, 0.25, 1],
  [-2, 2, 1, 2],
  [1.5, -1.5, 0, 1.5],
  [1, 1, 0.5, 1],
  [-2, 2, 1, 2],
  [1.5, -1.5, 0, 1.5],
];
/** Mesa's first constant buffer says how to scale and shift the window's y. */
const UNFLIPPED_WINDOW = new Uint8Array(Float32Array.of(1, 0, 1, 0).buffer);

const fractions = (count: number, step: number) =>
  Float32Array.from({ length: count }, (_, at) => ((at + 1) * step) % 1);

function launch() {
  const block = new Float32Array(36);
  block.set(fractions(32, 0.618));
  new Int32Array(block.buffer).set([5, 3, 100_003, 0], 32);
  return {
    memory: new Memory(),
    bindings: new Bindings().bind(0, 0, { buffer: bufferOf(block) }),
    pushConstants: UNFLIPPED_WINDOW,
  };
}

function texture(type: string): Resource {
  const image = new Image(new Memory(), TEXTURES[type]);
  image.buffer.bytes.set(
    fractions(image.buffer.size, Math.SQRT2).map((fraction, at) => 256 * fraction + at * at),
  );
  return { image: new ImageView(image), sampler: SAMPLER };
}

/** Gives the frame. */
export function drawScene(engine: GraphicsEngine, samplers: readonly string[]): number[] {
  const { bindings, ...rest } = launch();
  samplers.forEach((type, index) => bindings.bind(0, 1 + index, texture(type)));
  const view = attachment("R32G32B32A32_SFLOAT", SIDE, SIDE);
  engine.draw({
    ...rest,
    bindings,
    topology: "triangle_list",
    count: CORNERS.length,
    vertexInputs: [Float32Array.from(CORNERS.flat()), fractions(4 * CORNERS.length, 0.37)].map(
      (data, location) => ({
        location,
        buffer: bufferOf(data),
        format: format("R32G32B32A32_SFLOAT"),
      }),
    ),
    framebuffer: { width: SIDE, height: SIDE, colors: [{ location: 0, view }] },
  });
  return floatsOf(view);
}

/** Gives the words of the storage buffer. */
export function dispatchScene(engine: Engine): number[] {
  const { bindings, memory } = launch();
  const results = memory.allocate(800);
  bindings.bind(0, 1, { buffer: new BufferView(results) });
  bindings.bind(0, 2, ...[11, 22, 33].map((word) => ({ buffer: bufferOf(Uint32Array.of(0, word, 0, 0)) })));
  engine.dispatch({ memory, bindings, workgroups: [2, 1, 1] });
  return [...new Uint32Array(results.bytes.buffer)];
}

/** The first number of a run that is not the interpreter's, within a float's precision over a long sum. */
export function firstMistake(
  { samplers, expected }: Recording,
  stages: Recording["programs"][number],
): string | undefined {
  const [first, second] = stages.map((stage) => ({ ...stage, code: Buffer.from(stage.code, "base64") }));
  const actual = second
    ? drawScene(new R600GraphicsEngine(first, second), samplers)
    : dispatchScene(new R600Engine(first));
  const wanted = new Float32Array(Uint8Array.from(Buffer.from(expected, "base64")).buffer);
  const at = wanted.findIndex(
    (value, index) => !(Math.abs(actual[index] - value) <= 1e-4 + 1e-6 * Math.abs(value)),
  );
  return at < 0 ? undefined : `number ${at} should be ${wanted[at]}, but is ${actual[at]}`;
}
