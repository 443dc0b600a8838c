/** Runs R600 assembly text as a compute shader, or as a fragment shader on one quad. */
import { Bindings, Memory, type Trace } from "@wavesmith/emulator";
import { R600Engine, R600GraphicsEngine } from "@wavesmith/emulator/r600";
import * as r600 from "@wavesmith/isa/r600";
import { attachment, bufferOf, floatsOf, format } from "../graphics/scene.ts";

export interface Shape {
  readonly target?: string;
  readonly gprs?: number;
  readonly stackSize?: number;
  readonly lanes?: number;
  readonly registers?: Readonly<Record<string, number>>;
  readonly trace?: Trace;
}

const UNIFORM_BUFFERS = 16;
const BINDINGS: r600.R600Binding[] = [
  { set: 0, binding: 0, count: 1, kind: "storage-buffer", resource: 18, rat: 0, returnResource: 160 },
  { set: 0, binding: 1, count: UNIFORM_BUFFERS, kind: "uniform-buffer", constantBuffer: 0 },
];

/** Stores R2.x at the lane's word. */
export const STORE = "MEM_RAT STORE_TYPED RAT0, R2.x___, R0";
export const EXPORT = "EXPORT_DONE pixel 0, R2.xxxx";
/** Reads the word that R0.x names into R2.x. */
export const loadFrom = (resource: number) =>
  `TEX\nVFETCH R2.x___, R0.x resource:${resource} type:no_offset data_format:int32 number_format:integer`;

function binaryOf(
  stage: r600.R600Binary["stage"],
  text: string,
  shape: Shape,
  registers: Record<string, number>,
): r600.R600Binary {
  const { target = "cypress", gprs = 4, stackSize = 4 } = shape;
  const chip = r600.findChip(target)!;
  const ending = chip.features.endOfProgramBit ? "NOP end_of_program" : "CF_END";
  const resources = r600.packRegister(r600.SQ_PGM_RESOURCES, chip.class, { gprs, stackSize });
  const suffix = { compute: "LS", vertex: "VS", fragment: "PS" }[stage];
  return {
    target,
    stage,
    code: r600.assemble(chip, `.unchecked\n${text}\n${ending}`),
    registers: { [`SQ_PGM_RESOURCES_${suffix}`]: resources, ...registers, ...shape.registers },
    layout: { bindings: BINDINGS, vertexInputs: [0] },
    sourceMap: [{ offset: 0, file: "shader.glsl", line: 7 }],
  };
}

/** Uniform buffer n holds 100 + n. */
function launch(words: number) {
  const results = bufferOf(new Uint32Array(words));
  const uniforms = Array.from({ length: UNIFORM_BUFFERS }, (_, index) => ({
    buffer: bufferOf(Uint32Array.of(100 + index)),
  }));
  const bindings = new Bindings().bind(0, 0, { buffer: results }).bind(0, 1, ...uniforms);
  return { memory: new Memory(), bindings, results: new Uint32Array(results.buffer.bytes.buffer) };
}

/** Gives the storage buffer, which has a word for each lane. There are 16 bytes of LDS. */
export function dispatch(text: string, shape: Shape = {}): number[] {
  const { lanes = 4, trace } = shape;
  const { evergreen } = r600.ChipClass;
  const binary = binaryOf("compute", text, shape, {
    SQ_LDS_ALLOC: r600.packRegister(r600.SQ_LDS_ALLOC, evergreen, { words: 4, waves: 2 }),
    SPI_COMPUTE_INPUT_CNTL: r600.packRegister(r600.SPI_COMPUTE_INPUT_CNTL, evergreen, {
      localId: true,
      workgroupId: true,
    }),
    SPI_COMPUTE_NUM_THREAD_X: lanes,
    SPI_COMPUTE_NUM_THREAD_Y: 1,
    SPI_COMPUTE_NUM_THREAD_Z: 1,
  });
  const { results, ...resources } = launch(lanes);
  new R600Engine(binary).dispatch({ ...resources, trace, workgroups: [1, 1, 1], stepLimit: 200_000 });
  return [...results];
}

/** The frame is the top row of a quad, so lanes 2 and 3 are helpers. R0 has the position. */
export function draw(text: string, shape: Shape = {}): number[] {
  const chipClass = r600.findChip(shape.target ?? "cypress")!.class;
  const passThrough = "CALL_FS\nEXPORT_DONE position 60, R1.xyzw\nEXPORT_DONE parameter 0, R0.____";
  const vertex = binaryOf(
    "vertex",
    passThrough,
    { target: shape.target },
    { SPI_VS_OUT_CONFIG: 0, SPI_VS_OUT_ID_0: 0, PA_CL_VS_OUT_CNTL: 0 },
  );
  const fragment = binaryOf("fragment", text, shape, {
    SPI_PS_IN_CONTROL_0: r600.packRegister(r600.SPI_PS_IN_CONTROL_0, chipClass, { position: true }),
    SPI_PS_IN_CONTROL_1: 0,
    SPI_BARYC_CNTL: 0,
    SPI_INPUT_Z: 0,
    SQ_PGM_EXPORTS_PS: r600.packRegister(r600.SQ_PGM_EXPORTS_PS, chipClass, { colours: 1 }),
    DB_SHADER_CONTROL: r600.packRegister(r600.DB_SHADER_CONTROL, chipClass, { kill: true }),
    CB_SHADER_MASK: 0xf,
  });
  const view = attachment("R32_SFLOAT", 2, 1);
  new R600GraphicsEngine(vertex, fragment).draw({
    ...launch(4),
    topology: "triangle_list",
    count: 3,
    vertexInputs: [
      {
        location: 0,
        buffer: bufferOf(Float32Array.of(-1, -1, -1, 3, 3, -1)),
        format: format("R32G32_SFLOAT"),
      },
    ],
    framebuffer: { width: 2, height: 1, colors: [{ location: 0, view }] },
  });
  return floatsOf(view);
}
