import {
  Bindings,
  BufferView,
  Image,
  ImageView,
  IrGraphicsEngine,
  Memory,
  type Draw,
} from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";
import { texelFormats } from "@wavesmith/numerics";

export const format = (name: string) => texelFormats().get(name)!;

export function attachment(name: string, width: number, height: number, samples = 1) {
  return new ImageView(new Image(new Memory(), { type: "2d", format: format(name), width, height, samples }));
}

export function bufferOf(data: ArrayBufferView) {
  const buffer = new Memory().allocate(data.byteLength);
  buffer.bytes.set(new Uint8Array(data.buffer));
  return new BufferView(buffer);
}

export const bytesOf = (view: ImageView) => [...view.image.buffer.bytes];
export const floatsOf = (view: ImageView) => [...new Float32Array(view.image.buffer.bytes.buffer)];

/** Each is x, y, z and w, and then a value that the vertex shader passes on in slot 0. */
export type Vertices = readonly (readonly number[])[];

/** A triangle over the whole frame. */
export const cover = (value = 1, z = 0): Vertices => [
  [-1, -1, z, 1, value],
  [-1, 3, z, 1, value],
  [3, -1, z, 1, value],
];

export interface Scene extends Partial<Draw> {
  readonly vertices: Vertices;
  /** More of the vertex shader, which has the vertex's %value. */
  readonly vertex?: string;
  /** The fragment shader, which has the smooth %value. Its %result goes to location 0. */
  readonly fragment?: string;
  readonly header?: string;
  readonly size?: readonly [width: number, height: number];
  readonly samples?: number;
  readonly waveSize?: 32 | 64;
}

/** Draws to a frame of floats that starts at zero, and gives its samples. */
export function draw(scene: Scene): number[] {
  const { vertices, fragment = "%result = fmul %value, 1.0", size: [width, height] = [4, 1] } = scene;
  const vertexShader = parseShader(`shader vertex
    %position = load_input:32x4 0 slot=0 data_type=float
    %value = load_input:32 0 slot=1 data_type=float
    store_output %position, 0 built_in=position data_type=float
    store_output %value, 0 slot=0 data_type=float
    ${scene.vertex ?? ""}`);
  const fragmentShader = parseShader(`shader fragment ${scene.header ?? ""}
    var @value input f32 slot=0
    var @data ssbo {[stride 4]u32 at 0} set=0 binding=0
    %input = deref_var @value
    %value = load_deref %input
    ${fragment}
    ${fragment.includes("%result =") ? "store_output %result, 0 slot=0 data_type=float" : ""}`);
  const data = bufferOf(Float32Array.from(vertices.flat()));
  const view = attachment("R32_SFLOAT", width, height, scene.samples);
  new IrGraphicsEngine(vertexShader, fragmentShader, scene).draw({
    memory: new Memory(),
    bindings: new Bindings(),
    topology: "triangle_list",
    count: vertices.length,
    vertexInputs: [
      { location: 0, buffer: data, format: format("R32G32B32A32_SFLOAT"), stride: 20 },
      { location: 1, buffer: new BufferView(data.buffer, 16), format: format("R32_SFLOAT"), stride: 20 },
    ],
    framebuffer: { width, height, colors: [{ location: 0, view }] },
    ...scene,
  });
  return floatsOf(view);
}

/** The sum of the values of all fragments at each pixel, which shows gaps and double hits. */
export function accumulate(scene: Scene): number[] {
  const [width, height] = scene.size ?? [4, 1];
  const view = attachment("R32_SFLOAT", width, height, scene.samples);
  const add = { source: "one", destination: "one", op: "add" } as const;
  const colors = [{ location: 0, view, blend: { color: add, alpha: add } }];
  draw({ ...scene, framebuffer: { width, height, colors } });
  return floatsOf(view);
}
