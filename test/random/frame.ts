/** The draw that every random fragment program runs in. */
import { BufferView, DEFAULT_SAMPLER, Image, ImageView } from "@wavesmith/emulator";
import type { Dispatch, Draw, GpuBuffer } from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";
import { texelFormats } from "@wavesmith/numerics";
import { Random } from "./random.ts";

export const FRAME_SIDE = 16;
export const COLOUR_TARGETS = 2;
export const TEXTURE = { binding: 9, side: 16, levels: 5 };
export const SMOOTH_SLOT = 0;
export const FLAT_SLOT = 1;

export const VERTEX_SHADER = parseShader(`shader vertex
  var @corner input f32x4 slot=0
  var @numbers input f32x4 slot=1
  var @position output f32x4 built_in=position
  var @smooth output f32x4 slot=${SMOOTH_SLOT}
  var @flat output u32x4 slot=${FLAT_SLOT} interpolation=flat
  %corner = deref_var @corner
  %numbers = deref_var @numbers
  %position = deref_var @position
  %smooth = deref_var @smooth
  %flat = deref_var @flat
  %place = load_deref %corner
  %values = load_deref %numbers
  store_deref %place, %position
  store_deref %values, %smooth
  store_deref %values, %flat`);

/** Half of the frame, so that the quads along the diagonal have helper lanes. */
const CORNERS = [
  [-1, -1, 0, 1],
  [-1, 1, 0, 1],
  [1, -1, 0, 1],
];

const format = (name: string) => texelFormats().get(name)!;

/** Adds a triangle, a texture and empty colour targets to a dispatch's buffers. */
export function seededDraw(dispatch: Dispatch): { draw: Draw; targets: GpuBuffer[] } {
  const { memory, bindings, seed = 0 } = dispatch;
  const random = new Random(seed);
  const floats = (values: number[]): BufferView => {
    const buffer = memory.allocate(4 * values.length, "vertices");
    new Float32Array(buffer.bytes.buffer).set(values);
    return new BufferView(buffer);
  };
  // Small whole numbers at the corners interpolate exactly, in whatever order the terms are added.
  const attributes = [CORNERS.flat(), CORNERS.flat().map(() => random.between(1, 200))];

  const { binding, side, levels } = TEXTURE;
  const texture = new Image(memory, {
    type: "2d",
    format: format("R8G8B8A8_UNORM"),
    width: side,
    height: side,
    levels,
  });
  texture.buffer.bytes.forEach((_, at, bytes) => (bytes[at] = random.word()));
  bindings.bind(0, binding, { image: new ImageView(texture), sampler: DEFAULT_SAMPLER });

  const size = { width: FRAME_SIDE, height: FRAME_SIDE };
  const colourFormat = format("R32G32B32A32_UINT");
  const targets = Array.from({ length: COLOUR_TARGETS }, (_, location) =>
    memory.allocate(FRAME_SIDE * FRAME_SIDE * colourFormat.bytes, `colour target ${location}`),
  );
  const colors = targets.map((buffer, location) => ({
    location,
    view: new ImageView(new Image(buffer, { type: "2d", format: colourFormat, ...size })),
  }));
  const vertexInputs = attributes.map((values, location) => ({
    location,
    buffer: floats(values),
    format: format("R32G32B32A32_SFLOAT"),
  }));
  return {
    draw: {
      ...dispatch,
      topology: "triangle_list",
      count: CORNERS.length,
      vertexInputs,
      framebuffer: { ...size, colors },
    },
    targets,
  };
}
