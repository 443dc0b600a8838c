/** What the R600 back end hands to a driver, or to the emulator. docs/r600.md explains the conventions. */
import type { FragmentAttribute, SourceMapEntry, Varying } from "../binary.ts";

/**
 * The slots that one binding takes. Element n of an array takes each slot's number plus n.
 * The size of a uniform or storage buffer is programmed rounded up to a whole word.
 */
export type R600Binding = {
  readonly set: number;
  readonly binding: number;
  readonly count: number;
} & (
  | /** Constant buffer n is the fetch resource n, with a stride of 16, and below 16 also that bank of the cache. */
    { readonly kind: "uniform-buffer"; readonly constantBuffer: number }
    /** A combined image sampler has one `texture` entry and one `sampler` entry. */
  | { readonly kind: "texture" | "texel-buffer"; readonly resource: number }
  | { readonly kind: "sampler"; readonly sampler: number }
  /** A storage buffer's resource and RAT hold 32-bit words; the others' have the view's format. */
  | {
      readonly kind: "storage-buffer" | "storage-image" | "storage-texel-buffer";
      readonly resource: number;
      /** Only if the shader writes to it. */
      readonly rat?: number;
      /** With `rat`: the resource that reads that RAT's return buffer, which has an element for each lane. */
      readonly returnResource?: number;
    }
);

/** A value that the driver writes at byte `offset` of the buffer of driver constants. */
export type R600DriverConstant = { readonly offset: number } & (
  | /** Three words: the size of the dispatch in workgroups. */
    { readonly kind: "workgroup-count" }
    /** One word each. The hardware's vertex id includes its base, and its instance id does not. */
  | { readonly kind: "base-vertex" | "base-instance" | "draw-index" | "view-index" }
  /** For each of eight samples, 16 bytes apart: its x and y in the pixel, as floats. */
  | { readonly kind: "sample-positions" }
  /**
   * One word for each element of the binding, 16 bytes apart: a storage buffer's bytes, a texel buffer's texels,
   * a cube array's cubes, or the samples in an image's texel.
   */
  | {
      readonly kind: "buffer-bytes" | "texel-count" | "cube-count" | "sample-count";
      readonly set: number;
      readonly binding: number;
    }
);

/** Each stage has slots of its own. Only what the code uses is listed. */
export interface R600Layout {
  readonly bindings: readonly R600Binding[];
  readonly pushConstants?: { readonly constantBuffer: number; readonly bytes: number };
  readonly driverConstants?: {
    readonly constantBuffer: number;
    readonly bytes: number;
    readonly values: readonly R600DriverConstant[];
  };
  /** Of a vertex shader: the locations that the fetch shader loads into R1, R2 and so on. */
  readonly vertexInputs?: readonly number[];
  /** Of a vertex shader: what each parameter holds, by its number. `SPI_VS_OUT_ID_n` say the same. */
  readonly parameters?: readonly Varying[];
  /** Of a fragment shader: its inputs, by attribute number. `SPI_PS_INPUT_CNTL_n` say the same. */
  readonly attributes?: readonly FragmentAttribute[];
}

export interface R600Binary {
  /** The chip's LLVM name, such as `cypress`. */
  readonly target: string;
  readonly stage: "compute" | "vertex" | "fragment";
  /** The control-flow program, then its clauses. */
  readonly code: Uint8Array;
  /** The values to program, by register name: `SQ_PGM_RESOURCES_PS` and so on. */
  readonly registers: Readonly<Record<string, number>>;
  readonly layout: R600Layout;
  readonly sourceMap: readonly SourceMapEntry[];
}
