import { CHIPS, type ChipFeatures, type Generation } from "./generated/chips.ts";

export interface WaveLimits {
  /** VGPRs of this wave size in a SIMD. */
  readonly physicalVgprs: number;
  /** VGPRs are allocated in multiples of this. */
  readonly vgprGranule: number;
  /** The unit of the VGPR count in `PGM_RSRC1`. */
  readonly vgprEncodingGranule: number;
}

/** A "unit" is a compute unit, or from GFX10 a workgroup processor. */
export interface ChipLimits {
  readonly waveSizes: readonly (32 | 64)[];
  readonly wave32: WaveLimits | undefined;
  readonly wave64: WaveLimits;
  /** Ordinary SGPRs that an instruction can name; VCC is not among them. */
  readonly addressableSgprs: number;
  readonly physicalSgprs: number;
  /** SGPRs are allocated in multiples of this. `PGM_RSRC1` always counts them in eights. */
  readonly sgprGranule: number;
  readonly addressableVgprs: number;
  readonly ldsBytesPerWorkgroup: number;
  readonly ldsBytesPerUnit: number;
  /** LDS is allocated in multiples of this many bytes. */
  readonly ldsGranule: number;
  /** The unit of the LDS size in `PGM_RSRC2`. */
  readonly ldsEncodingGranule: number;
  readonly simdsPerUnit: number;
  readonly maxWavesPerSimd: number;
  /** SGPRs and literals that one vector instruction may read. 64-bit shifts may read only one. */
  readonly constantBusLimit: number;
  /** Separate address registers that an image instruction can safely have. */
  readonly maxNsaAddresses: number;
}

export interface Chip extends ChipLimits {
  /** LLVM's processor name. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly generation: Generation;
  readonly elfMachine: number;
  readonly features: ChipFeatures;
}

/** A generation stands for what all of its chips have; a chip adds its optional instructions. */
export type Target = Generation | Chip;

/** The chip with this name or alias, in either case. */
export function findChip(name: string): Chip | undefined {
  const wanted = name.toLowerCase();
  return CHIPS.find((chip) => chip.name === wanted || chip.aliases.includes(wanted));
}
