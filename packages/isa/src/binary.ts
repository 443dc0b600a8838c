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
);

export interface ArgumentLayout {
  /** The high half of every address that is passed in 32 bits. */
  readonly addressHigh: number;
  readonly userArguments: readonly UserArgument[];
  readonly descriptors: readonly DescriptorRange[];
  readonly pushConstantBytes: number;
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
  readonly stage: "compute";
  readonly waveSize: 32 | 64;
  readonly code: Uint8Array;
  /** The values to program, by register name: `COMPUTE_PGM_RSRC1` and so on. */
  readonly registers: Readonly<Record<string, number>>;
  readonly layout: ArgumentLayout;
  readonly sourceMap: readonly SourceMapEntry[];
}
