/** A parsed script. Names are already resolved: a command points at its pipeline, a binding at its buffers. */
import type { SpecializationValue, SpirvVersion } from "@wavesmith/compiler";
import type {
  Blend,
  DepthTest,
  ImageType,
  Sampler,
  StencilFace,
  Topology,
  Viewport,
} from "@wavesmith/emulator";
import type { TexelFormat } from "@wavesmith/numerics";
import type { DataType, Value } from "./data-type.ts";

export interface Script {
  readonly requirements: Requirement[];
  readonly buffers: Map<string, Buffer>;
  readonly samplers: Map<string, Sampler>;
  readonly shaders: Map<string, ShaderSource>;
  readonly pipelines: Map<string, Pipeline>;
  readonly virtualFiles: Map<string, InlineText>;
  readonly commands: Command[];
}

/** Everything that can go wrong later remembers its line. */
export interface Located {
  readonly line: number;
}

export interface Requirement extends Located {
  readonly kind: "feature" | "extension";
  readonly name: string;
}

/** Text that starts just after `line`. */
export interface InlineText extends Located {
  readonly text: string;
}

export const SHADER_FORMATS = ["GLSL", "SPIRV-ASM", "SPIRV-HEX", "SPIRV-BIN"] as const;

export const STAGES = ["compute", "vertex", "fragment"] as const;
export type ShaderStage = (typeof STAGES)[number];

export interface ShaderSource extends Located {
  readonly name: string;
  readonly stage: ShaderStage | "multi";
  readonly format: (typeof SHADER_FORMATS)[number];
  readonly spirvVersion: SpirvVersion | undefined;
  readonly source: InlineText | { readonly path: string };
}

export type Initializer =
  | { readonly kind: "data"; readonly values: readonly Value[] }
  | { readonly kind: "series"; readonly start: Value; readonly step: Value }
  | { readonly kind: "file"; readonly encoding: "TEXT" | "BINARY" | "PNG"; readonly path: string };

export interface ImageShape {
  type: ImageType;
  width: number;
  height: number;
  depth: number;
  levels: number;
  samples: number;
}

export interface Buffer extends Located {
  readonly name: string;
  readonly type: DataType;
  /** A plain buffer is one row. A width of 0 leaves the size to a file, or to the first copy into it. */
  readonly shape: ImageShape;
  readonly initializer: Initializer | undefined;
}

export interface BoundBuffer {
  readonly buffer: Buffer;
  readonly offset: number;
  /** Undefined for the rest of the buffer. */
  readonly range: number | undefined;
}

/** One descriptor for each of `buffers`, or of `samplers` when there are no buffers. */
export interface Binding extends Located {
  readonly set: number;
  readonly binding: number;
  readonly kind: "buffer" | "texel-buffer" | "image" | "sampler";
  readonly buffers: readonly BoundBuffer[];
  readonly samplers: readonly Sampler[];
  readonly baseLevel: number;
}

export interface AttachedShader {
  readonly shader: ShaderSource;
  readonly stage: ShaderStage;
  readonly entryPoint: string;
  readonly specialization: ReadonlyMap<number, SpecializationValue>;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rectangle extends Size {
  readonly x: number;
  readonly y: number;
}

/** A mip level of a buffer that is drawn into. */
export interface Attachment extends Located {
  readonly buffer: Buffer;
  readonly level: number;
}

export interface VertexData {
  readonly buffer: Buffer;
  readonly rate: "vertex" | "instance";
  readonly format: TexelFormat;
  readonly offset: number;
  readonly stride: number;
}

/** What only a graphics pipeline uses. Colour attachments and vertex data are kept by location. */
export interface GraphicsState {
  size: Size;
  viewport: Viewport | undefined;
  readonly colors: Map<number, Attachment>;
  /** One for each of the first multisampled colour attachments, in the order that they were bound. */
  readonly resolves: Attachment[];
  depthStencil: Attachment | undefined;
  readonly vertexData: Map<number, VertexData>;
  indexData: Buffer | undefined;
  depth: DepthTest & { readonly test: boolean; readonly clamp: boolean };
  stencil: { readonly test: boolean; readonly front: StencilFace; readonly back: StencilFace };
  blend: Blend | undefined;
}

export interface Pipeline extends Located {
  readonly name: string;
  readonly type: "compute" | "graphics";
  readonly shaders: Map<ShaderStage, AttachedShader>;
  readonly graphics: GraphicsState;
  /** A later binding replaces an earlier one at the same place. */
  bindings: Binding[];
  pushConstants: Buffer | undefined;
  subgroupSize: number | "MIN" | "MAX" | undefined;
}

export const COMPARATORS = ["EQ", "NE", "LT", "LE", "GT", "GE"] as const;
export type Comparator = (typeof COMPARATORS)[number];

export const BUFFER_MEASURES = ["EQ_BUFFER", "RMSE_BUFFER", "EQ_HISTOGRAM_EMD_BUFFER"] as const;

export interface Tolerance {
  readonly amount: number;
  readonly percent: boolean;
}

export interface ValueExpectation extends Located {
  readonly kind: "expect-values";
  readonly buffer: Buffer;
  /** In bytes. */
  readonly offset: number;
  readonly comparator: Comparator;
  readonly tolerances: readonly Tolerance[];
  readonly values: readonly Value[];
}

export interface ColorExpectation extends Located {
  readonly kind: "expect-color";
  readonly buffer: Buffer;
  readonly area: Rectangle;
  /** Three or four components, from 0 to 255. */
  readonly color: readonly number[];
  readonly tolerances: readonly Tolerance[];
}

export interface BufferExpectation extends Located {
  readonly kind: "expect-buffer";
  readonly buffer: Buffer;
  readonly wanted: Buffer;
  readonly measure: (typeof BUFFER_MEASURES)[number];
  readonly tolerance: number;
}

export interface Run extends Located {
  readonly kind: "run";
  readonly pipeline: Pipeline;
  readonly workgroups: readonly [number, number, number];
}

/** DRAW_RECT, or DRAW_GRID if it has cells. */
export interface DrawArea extends Located {
  readonly kind: "draw-area";
  readonly pipeline: Pipeline;
  /** In pixels. */
  readonly area: Rectangle;
  readonly cells: { readonly columns: number; readonly rows: number } | undefined;
}

export interface DrawArray extends Located {
  readonly kind: "draw-array";
  readonly pipeline: Pipeline;
  readonly topology: Topology;
  readonly indexed: boolean;
  readonly start: number;
  /** Undefined for the rest of the vertices or indices. */
  readonly count: number | undefined;
  readonly firstInstance: number;
  readonly instanceCount: number;
}

export interface ClearValues {
  /** Four components, from 0 to 255. */
  readonly color: readonly number[];
  readonly depth: number;
  readonly stencil: number;
}

export interface SetClearValues extends Located {
  readonly kind: "set-clear-values";
  readonly pipeline: Pipeline;
  readonly values: Partial<ClearValues>;
}

export interface Clear extends Located {
  readonly kind: "clear";
  readonly pipeline: Pipeline;
}

export interface Copy extends Located {
  readonly kind: "copy";
  readonly from: Buffer;
  readonly to: Buffer;
}

export interface Repeat extends Located {
  readonly kind: "repeat";
  readonly count: number;
  readonly commands: readonly Command[];
}

export type Command =
  | Run
  | DrawArea
  | DrawArray
  | SetClearValues
  | Clear
  | Copy
  | Repeat
  | ValueExpectation
  | ColorExpectation
  | BufferExpectation;
