/** What a back end hands to a driver, or to the emulator: code, register values and where arguments go. */

export type DescriptorKind = "buffer" | "texel-buffer" | "image" | "sampler";

/** Where one binding's descriptors lie in their set. A combined image sampler has one entry for each half. */
export interface DescriptorRange {
  readonly set: number;
  readonly binding: number;
  readonly kind: DescriptorKind;
  readonly count: number;
  /** Bytes from the start of the set to the first descriptor. */
  readonly offset: number;
  /** Bytes from one array element to the next. */
  readonly stride: number;
}

/** A value that the driver puts in user SGPRs, from `sgpr` upwards. */
export type UserArgument = { readonly sgpr: number } & (
  | /** Two SGPRs: the first two words of a swizzled buffer descriptor for scratch memory. */
    { readonly kind: "scratch" }
    /** One SGPR: the low half of the set's address. */
  | { readonly kind: "descriptor-set"; readonly set: number }
  /** One SGPR: the low half of the address of an array that holds each set's low address half. */
  | { readonly kind: "descriptor-set-table" }
  /** One SGPR: the low half of the push constants' address. */
  | { readonly kind: "push-constants" }
  /** One SGPR: the word of push constants at byte `offset`. */
  | { readonly kind: "push-constant-word"; readonly offset: number }
  /** Three SGPRs: the size of the dispatch in workgroups. */
  | { readonly kind: "workgroup-count" }
  /** One SGPR: the low half of the address of an array of buffer descriptors, one for each of `vertexInputs`. */
  | { readonly kind: "vertex-buffers" }
  /** One SGPR each. The hardware's vertex and instance ids count from zero, and the shader adds the bases. */
  | { readonly kind: "base-vertex" | "base-instance" | "draw-index" | "view-index" }
  /** Two SGPRs: an address, `offset` bytes after which lies the attribute ring's descriptor. */
  | { readonly kind: "attribute-ring"; readonly offset: number }
  /** One SGPR: the low half of the address of each sample's x and y in its pixel, as floats. */
  | { readonly kind: "sample-positions" }
);

/** What passes from the vertex stage to the fragment stage in one parameter: a location, or a built-in. Distances come in fours. */
export type Varying =
  number | "layer" | "viewport" | "primitive-id" | "point-coord" | `${"clip" | "cull"}-${0 | 1}`;

/** A fragment shader's input. A driver links it to a vertex shader's parameter through `SPI_PS_INPUT_CNTL`. */
export interface FragmentAttribute {
  readonly varying: Varying;
  /** `per-vertex` keeps the three vertices' words as they are, where `interpolated` takes differences. */
  readonly mode: "interpolated" | "flat" | "per-vertex";
}

export interface ArgumentLayout {
  /** The high half of every address that is passed in 32 bits. */
  readonly addressHigh: number;
  readonly userArguments: readonly UserArgument[];
  readonly descriptors: readonly DescriptorRange[];
  readonly pushConstantBytes: number;
  /** Of a vertex shader: the location whose format, stride and address each vertex buffer descriptor gives. */
  readonly vertexInputs?: readonly number[];
  /** Of a vertex shader: what each parameter holds, by its number. */
  readonly parameters?: readonly Varying[];
  /** Of a fragment shader: its inputs, by attribute number. */
  readonly attributes?: readonly FragmentAttribute[];
}

/** The instructions from byte `offset` up to the next entry came from this place in the source. */
export interface SourceMapEntry {
  readonly offset: number;
  readonly file: string;
  /** 0 where the source is unknown. */
  readonly line: number;
}

export interface ShaderBinary {
  /** The chip's LLVM name, such as `gfx1030`. */
  readonly target: string;
  readonly stage: "compute" | "vertex" | "fragment";
  readonly waveSize: 32 | 64;
  readonly code: Uint8Array;
  /** If constant data follows the instructions in `code`, the byte at which they end. */
  readonly dataOffset?: number;
  /** The values to program, by register name: `COMPUTE_PGM_RSRC1` and so on. */
  readonly registers: Readonly<Record<string, number>>;
  readonly layout: ArgumentLayout;
  readonly sourceMap: readonly SourceMapEntry[];
}

/** How a colour is exported. A driver picks the narrowest that loses nothing of its target's format. */
export type ColorExport =
  "none" | "r32" | "rg32" | "ra32" | "rgba32" | "float16" | "unorm16" | "snorm16" | "uint16" | "sint16";

/** The little that graphics code must know about its pipeline. A lone shader compiles with none of it. */
export interface PipelineState {
  /** The locations of vertex inputs that advance once for each instance. */
  readonly instanceInputs?: readonly number[];
  /** Whether the fragment shader reads the primitive's id, which the vertex shader must then pass on. */
  readonly exportPrimitiveId?: boolean;
  /** Whether the primitives are points. Only barycentric coordinates differ for them. */
  readonly drawsPoints?: boolean;
  /** By location; `rgba32` by default. */
  readonly colorExports?: Readonly<Record<number, ColorExport>>;
}
