/**
 * RADV's vertex and fragment machine code must draw in the emulator what plain arithmetic says it should.
 * This checks input registers, interpolation, exports, whole-quad mode and ordering against another compiler.
 */
import {
  Bindings,
  BufferView,
  DEFAULT_SAMPLER,
  GcnGraphicsEngine,
  Image,
  ImageView,
  Memory,
  type Draw,
} from "@wavesmith/emulator";
import { ExportFormat, type ShaderBinary } from "@wavesmith/isa";
import { texelFormats } from "@wavesmith/numerics";
import {
  fragmentBinary,
  vertexBinary,
  type FragmentShape,
} from "../../packages/emulator/test/graphics/binaries.ts";
import { faultOf } from "../../packages/emulator/test/harness.ts";
import { compileGlsl, compileWithRadv, RADV_TARGETS } from "./emulator/radv.ts";

const SIDE = 16;
const LEVELS = 5;
const SEEDS = [0, 1, 2];
/** The peer gives every vertex input 16 bytes of one buffer. */
const VERTEX_STRIDE = 512;
const VEC4 = texelFormats().get("R32G32B32A32_SFLOAT")!;

const VERTEX_SHADER = `#version 450
  layout(location = 0) in vec2 position;
  layout(location = 0) flat out uint layer;
  layout(location = 1) out vec2 uv;
  void main() {
    layer = gl_InstanceIndex + 1;
    uv = position * 0.5 + 0.5;
    gl_Position = vec4(position, 0, 1);
  }`;

interface Case {
  readonly name: string;
  readonly glsl: string;
  /** RADV reports no register values, so these are read from its listing. */
  readonly shape: Omit<FragmentShape, "target" | "waveSize">;
  readonly layers?: number;
  /** The red of a pixel, which starts at -1. */
  readonly red: (x: number, y: number) => number;
  /** The pixel's word of the buffer, which starts at 7. */
  readonly word?: (x: number, y: number) => number;
}

const BUFFER = "layout(set = 0, binding = 0) coherent buffer Words { uint words[]; };";
const isQuadCorner = (x: number, y: number): boolean => x % 2 === 0 && y % 2 === 0;

/** Enough layers take a packer's wave ids right round. */
function interlockCase(layers: number): Case {
  return {
    name: `an interlock over ${layers} layers`,
    glsl: `#extension GL_ARB_fragment_shader_interlock : require
      layout(pixel_interlock_ordered) in;
      layout(location = 0) flat in uint layer;
      ${BUFFER}
      void main() {
        uvec2 at = uvec2(gl_FragCoord.xy);
        if (layer == 5) discard;
        beginInvocationInterlockARB();
        words[at.y * ${SIDE} + at.x] = words[at.y * ${SIDE} + at.x] * 3 + layer;
        endInvocationInterlockARB();
        colour = vec4(layer);
      }`,
    shape: {
      inputs: { perspectiveCenter: 1, fixedPosition: 1 },
      attributes: [{ varying: 0, mode: "flat" }],
      control: { ordered: 1, kills: 1 },
      sets: ["buffer"],
    },
    layers,
    red: () => layers,
    word() {
      let word = 7;
      for (let layer = 1; layer <= layers; layer++)
        if (layer !== 5) word = (Math.imul(word, 3) + layer) >>> 0;
      return word;
    },
  };
}

const CASES: Case[] = [
  interlockCase(9),
  interlockCase(1030),
  {
    name: "a derivative after demote",
    glsl: `#extension GL_EXT_demote_to_helper_invocation : require
      ${BUFFER}
      void main() {
        uvec2 at = uvec2(gl_FragCoord.xy);
        if ((at.x & 1) == 0 && (at.y & 1) == 0) demote;
        float v = float(at.x * at.x + 5 * at.y);
        words[at.y * ${SIDE} + at.x] = uint(dFdxFine(v)) * 100 + uint(dFdyFine(v));
        colour = vec4(1);
      }`,
    shape: { inputs: { perspectiveCenter: 1, fixedPosition: 1 }, control: { kills: 1 }, sets: ["buffer"] },
    red: (x, y) => (isQuadCorner(x, y) ? -1 : 1),
    word: (x, y) => (isQuadCorner(x, y) ? 7 : 100 * (2 * (x & ~1) + 1) + 5),
  },
  {
    name: "a mipmapped sample",
    glsl: `layout(location = 1) in vec2 uv;
      layout(set = 0, binding = 0) uniform texture2D image;
      layout(set = 1, binding = 0) uniform sampler filtering;
      void main() { colour = texture(sampler2D(image, filtering), vec2(4 * uv.x * uv.x + uv.x, uv.y)); }`,
    shape: {
      inputs: { perspectiveCenter: 1 },
      attributes: [{ varying: 1, mode: "interpolated" }],
      sets: ["image", "sampler"],
    },
    // Each level holds its own number, so the colour is the level of detail.
    red(x) {
      const u = (column: number): number => 4 * ((column + 0.5) / SIDE) ** 2 + (column + 0.5) / SIDE;
      return Math.log2(SIDE * (u(x | 1) - u(x & ~1)));
    },
  },
  {
    name: "a position, a facing and a packed depth export",
    glsl: `#extension GL_ARB_shader_stencil_export : require
      void main() {
        colour = vec4(gl_FragCoord.x + 100 * gl_FragCoord.y * gl_FragCoord.w + (gl_FrontFacing ? 0.25 : 0));
        gl_SampleMask[0] = int(gl_FragCoord.x) & 1;
        gl_FragStencilRefARB = 2;
      }`,
    shape: {
      inputs: { perspectiveCenter: 1, position: 0b1011, frontFace: 1 },
      control: { exportsMask: 1, exportsStencil: 1 },
      depthFormat: ExportFormat.Uint16,
    },
    red: (x, y) => (x & 1 ? x + 0.5 + 100 * (y + 0.5) + (x + y >= SIDE - 1 ? 0.25 : 0) : -1),
  },
];

/** Two triangles, whose shared edge leaves helper lanes. Only the second faces the front. */
function geometry(memory: Memory): Pick<Draw, "topology" | "count" | "vertexInputs"> {
  const corners = [-1, -1, 1, -1, -1, 1, -1, 1, 1, 1, 1, -1];
  const buffer = memory.allocate(6 * VERTEX_STRIDE);
  corners.forEach((value, at) =>
    buffer.view.setFloat32((at >> 1) * VERTEX_STRIDE + 4 * (at & 1), value, true),
  );
  const input = { location: 0, buffer: new BufferView(buffer), format: VEC4, stride: VERTEX_STRIDE };
  return { topology: "triangle_list", count: 6, vertexInputs: [input] };
}

function problemWith(
  tested: Case,
  vertex: ShaderBinary,
  fragment: ShaderBinary,
  seed: number,
): string | undefined {
  const memory = new Memory();
  const square = { type: "2d", format: VEC4, width: SIDE, height: SIDE } as const;
  const frame = new Image(memory, square);
  const colours = new Float32Array(frame.buffer.bytes.buffer).fill(-1);
  const buffer = memory.allocate(4 * SIDE * SIDE);
  const words = new Uint32Array(buffer.bytes.buffer).fill(7);
  const texture = new Image(memory, { ...square, levels: LEVELS });
  texture.levels.forEach(({ offset, size }, level) =>
    new Float32Array(texture.buffer.bytes.buffer, offset, size / 4).fill(level),
  );
  const bindings = new Bindings()
    .bind(0, 0, { buffer: new BufferView(buffer), image: new ImageView(texture) })
    .bind(1, 0, { sampler: { ...DEFAULT_SAMPLER, mipFilter: "linear" } });
  const framebuffer = { width: SIDE, height: SIDE, colors: [{ location: 0, view: new ImageView(frame) }] };
  const draw = { ...geometry(memory), memory, bindings, framebuffer, seed, instanceCount: tested.layers };
  const fault = faultOf(() => new GcnGraphicsEngine(vertex, fragment).draw(draw));
  if (fault) return fault.message;

  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)];
    const [red, word] = [tested.red(x, y), tested.word?.(x, y) ?? 7];
    if (Math.abs(colours[4 * pixel] - red) < 1e-3 && words[pixel] === word) continue;
    return `pixel ${x}, ${y} has red ${colours[4 * pixel]} and word ${words[pixel]}, not ${red} and ${word}`;
  }
  return undefined;
}

const vertexPath = compileGlsl("vertex", VERTEX_SHADER, "vert");
const fragmentPaths = CASES.map(({ glsl }, index) =>
  compileGlsl(
    `fragment${index}`,
    `#version 450\n${glsl.replace("void main", "layout(location = 0) out vec4 colour; $&")}`,
    "frag",
  ),
);
let draws = 0;
for (const [target, waveSize] of RADV_TARGETS) {
  // An unlinked vertex shader also exports the primitive's id, which GFX10.1 passes through LDS.
  const vertex = vertexBinary(compileWithRadv(vertexPath, target, waveSize).code, {
    target,
    waveSize,
    parameters: [0, 1, "primitive-id"],
    passthrough: target !== "gfx1010",
  });
  for (const [index, tested] of CASES.entries()) {
    if (tested.shape.control?.ordered && target === "gfx803") continue;
    const { code } = compileWithRadv(fragmentPaths[index], target, waveSize);
    const fragment = fragmentBinary(code, { ...tested.shape, target, waveSize });
    for (const seed of (tested.layers ?? 1) > 100 ? [0] : SEEDS) {
      const problem = problemWith(tested, vertex, fragment, seed);
      draws++;
      if (problem === undefined) continue;
      console.error(`${tested.name} on ${target} wave${waveSize}, seed ${seed}: ${problem}`);
      process.exitCode = 1;
      break;
    }
  }
}
console.log(`${draws} draws of ${CASES.length} cases compared on ${RADV_TARGETS.length} targets`);
