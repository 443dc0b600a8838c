/** A small draw with seeded resources and vertices, whatever the shader declares. */
import { Bindings, BufferView, Image, ImageView, Memory } from "@wavesmith/emulator";
import type { Draw, GraphicsEngine, Resource } from "@wavesmith/emulator";
import { Attribute, DataType, flatLength, Mode, Op, Stage, withoutArrays, type Shader } from "@wavesmith/ir";
import { texelFormats } from "@wavesmith/numerics";
import { seededResource } from "../../packages/emulator/src/ir/observe/seeded-resources.ts";
import { SeededValues } from "../../packages/emulator/src/ir/observe/seeded-values.ts";
import { COLOUR_TARGETS, slotsOf, SPARE_SLOT, variablesOf, type Pair } from "./pairs.ts";

const SIDE = 4;
const ELEMENTS_OF_RUNTIME_ARRAY = 16;
const FLOATS = texelFormats().get("R32G32B32A32_SFLOAT")!;

const TRIANGLE = [-1, -1, 0.25, 1, -2, 5, 1, 2, 4, -1.5, 0.5, 1.5];
const POINTS = Array.from({ length: SIDE * SIDE }, (_, pixel) =>
  [pixel % SIDE, Math.floor(pixel / SIDE)].map((at) => (2 * at + 1) / SIDE - 1).concat(0, 1),
).flat();

/** Gives the colour targets, as floats. */
export function draw(engine: GraphicsEngine, { subject }: Pair, seed: number): Float32Array[] {
  const memory = new Memory();
  const resources = seededResources(subject, seed, memory);
  const drawsPoints = subject.stage === Stage.vertex || subject.mayContain(Op.load_point_coord);
  const positions = drawsPoints ? POINTS : TRIANGLE;
  const vertexInputs = Array.from({ length: SPARE_SLOT + 1 }, (_, location) => {
    const words =
      location === SPARE_SLOT
        ? Float32Array.from(positions)
        : seededAttribute(subject, location, positions.length, seed);
    const buffer = memory.allocate(words.byteLength);
    buffer.bytes.set(new Uint8Array(words.buffer));
    return { location, buffer: new BufferView(buffer), format: FLOATS };
  });
  const colors = Array.from({ length: COLOUR_TARGETS }, (_, location) => ({
    location,
    view: new ImageView(new Image(memory, { type: "2d", format: FLOATS, width: SIDE, height: SIDE })),
  }));
  engine.draw({
    memory,
    ...resources,
    vertexInputs,
    topology: drawsPoints ? "point_list" : "triangle_list",
    count: positions.length / 4,
    framebuffer: { width: SIDE, height: SIDE, colors },
    stepLimit: 100_000,
  });
  return colors.map(({ view }) => new Float32Array(view.image.buffer.bytes.buffer));
}

function seededResources(
  shader: Shader,
  seed: number,
  memory: Memory,
): Pick<Draw, "bindings" | "pushConstants"> {
  const bindings = new Bindings();
  let pushConstants: Uint8Array | undefined;
  for (const variable of shader.variables) {
    const resource = (element: number): Resource =>
      seededResource(variable, new SeededValues(seed, `${variable.name}[${element}]`), memory);
    if (variable.mode === Mode.push_constant) pushConstants = resource(0).buffer!.buffer.bytes;
    if (!(variable.mode & (Mode.ubo | Mode.ssbo | Mode.uniform | Mode.image))) continue;
    const place = [variable.get(Attribute.set), variable.get(Attribute.binding)] as const;
    const length = flatLength(variable.type) ?? ELEMENTS_OF_RUNTIME_ARRAY;
    // In HLSL a texture and a sampler often share a binding.
    const elements = Array.from({ length }, (_, element) => {
      const earlier = bindings.elements(...place).at(element);
      const own = resource(element);
      return { ...earlier, ...own, sampler: own.sampler ?? earlier?.sampler };
    });
    bindings.bind(...place, ...elements);
  }
  return { bindings, pushConstants };
}

/** `length` words, of the kind of number that the shader reads at the location. */
function seededAttribute(
  shader: Shader,
  location: number,
  length: number,
  seed: number,
): Float32Array | Uint32Array {
  const input = variablesOf(shader, Mode.input).find((variable) => slotsOf(variable).includes(location));
  const element = input && withoutArrays(input.type);
  const values = new SeededValues(seed, `attribute ${location}`);
  if (element?.kind === "numeric" && element.base !== "float")
    return Uint32Array.from({ length }, (_, at) => values.number(DataType.uint, at));
  // Floats change little between vertices, so that samples do not all reach the smallest level.
  const float = (at: number): number => values.number(DataType.float, at);
  return Float32Array.from({ length }, (_, at) => 0.37 * float(at % 4) + float(4 + at) / 101);
}
