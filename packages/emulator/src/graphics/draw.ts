/** What a draw is given. Names and meanings are Vulkan's. */
import type { TexelFormat } from "@wavesmith/numerics";
import type { Dispatch, RunStatistics } from "../core/engine.ts";
import type { BufferView } from "../resources/bindings.ts";
import type { ImageView } from "../resources/image.ts";
import type { CompareOp } from "../resources/sampler.ts";

export type Topology = "point_list" | "triangle_list" | "triangle_strip" | "triangle_fan";

export interface VertexInput {
  readonly location: number;
  /** Starts at the first element. Elements beyond its range read as zero. */
  readonly buffer: BufferView;
  readonly format: TexelFormat;
  /** The format's size by default. */
  readonly stride?: number;
  /** `vertex` by default. */
  readonly rate?: "vertex" | "instance";
}

export interface IndexInput {
  readonly buffer: BufferView;
  readonly bits: 16 | 32;
  /** Added to each index; 0 by default. */
  readonly vertexOffset?: number;
}

export type BlendFactor =
  | "zero"
  | "one"
  | "src_alpha_saturate"
  | `${"" | "one_minus_"}${"src" | "dst" | "constant"}_${"color" | "alpha"}`;
export type BlendOp = "add" | "subtract" | "reverse_subtract" | "min" | "max";

export interface BlendEquation {
  readonly source: BlendFactor;
  readonly destination: BlendFactor;
  readonly op: BlendOp;
}

export interface Blend {
  readonly color: BlendEquation;
  readonly alpha: BlendEquation;
  /** Zeros by default. */
  readonly constants?: readonly [number, number, number, number];
}

/** An attachment is the first slice of its view's base level. */
export interface ColorAttachment {
  readonly location: number;
  readonly view: ImageView;
  readonly blend?: Blend;
  /** Takes the mean of each pixel's samples when the draw ends; of an integer format, the first sample. */
  readonly resolve?: ImageView;
}

/** Every attachment is at least this large, and all have one sample or all have four. */
export interface Framebuffer {
  readonly width: number;
  readonly height: number;
  readonly colors: readonly ColorAttachment[];
  readonly depthStencil?: ImageView;
}

export interface Viewport {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** 0 by default. */
  readonly minDepth?: number;
  /** 1 by default. */
  readonly maxDepth?: number;
}

export interface DepthTest {
  readonly compareOp: CompareOp;
  readonly write: boolean;
}

export type StencilOp =
  "keep" | "zero" | "replace" | "invert" | `${"increment" | "decrement"}_and_${"clamp" | "wrap"}`;

export interface StencilFace {
  readonly compareOp: CompareOp;
  readonly failOp: StencilOp;
  readonly passOp: StencilOp;
  readonly depthFailOp: StencilOp;
  readonly compareMask: number;
  readonly writeMask: number;
  readonly reference: number;
}

/** Polygons are filled and never culled, and counter-clockwise ones face the front. */
export interface Draw extends Omit<Dispatch, "workgroups"> {
  readonly framebuffer: Framebuffer;
  readonly topology: Topology;
  /** Of vertices, or of indices if there are any. */
  readonly count: number;
  /** The first vertex or index; 0 by default. */
  readonly first?: number;
  /** 1 by default. */
  readonly instanceCount?: number;
  /** 0 by default. */
  readonly firstInstance?: number;
  readonly vertexInputs?: readonly VertexInput[];
  readonly indices?: IndexInput;
  /** The whole framebuffer by default. */
  readonly viewport?: Viewport;
  /** Off by default, and without a depth attachment. */
  readonly depthTest?: DepthTest;
  /** Clamps depth to the viewport's range, in place of clipping at the near and far planes. */
  readonly depthClamp?: boolean;
  /** Off by default, and without a stencil attachment. */
  readonly stencilTest?: { readonly front: StencilFace; readonly back: StencilFace };
}

/** A loaded pair of vertex and fragment shaders. Faults are thrown as `EmulatorError`. */
export interface GraphicsEngine {
  draw(draw: Draw): RunStatistics;
}
