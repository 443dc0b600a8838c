import type { Op } from "@wavesmith/ir";
import { Random } from "./random.ts";

/** What a program may hold besides 32-bit integer code, and how likely each is in a mixed batch. */
const LIKELIHOODS = {
  branches: 0.9,
  loops: 0.8,
  floats: 0.6,
  /** 8- and 16-bit integers. */
  narrow: 0.5,
  halves: 0.5,
  /** 64-bit integers, and with `floats` doubles. */
  wide: 0.5,
  arrays: 0.5,
  shared: 0.5,
  /** Vector and narrow accesses, and reading back what was stored. */
  buffers: 0.6,
  pointers: 0.3,
  /** Arrays of buffers, with an index that may differ between lanes. */
  descriptors: 0.2,
  atomics: 0.4,
  subgroups: 0.5,
  "vector-pressure": 0.06,
  "scalar-pressure": 0.06,
  varyings: 0.6,
  textures: 0.4,
  /** Differences across the quad, and with `textures` an implicit level of detail. */
  derivatives: 0.6,
  demote: 0.4,
  discard: 0.4,
};

export type Feature = keyof typeof LIKELIHOODS;

export const ALL_FEATURES = Object.keys(LIKELIHOODS) as Feature[];

export type ProgramStage = "compute" | "fragment";

/** Which lanes of a fragment shader share a wave, and whether helpers take part, is not specified. */
export const FOREIGN_FEATURES: Readonly<Record<ProgramStage, readonly Feature[]>> = {
  compute: ["varyings", "textures", "derivatives", "demote", "discard"],
  fragment: ["shared", "subgroups"],
};

/** The kind of program to write, and what its target cannot do. */
export interface Dialect {
  readonly stage: ProgramStage;
  readonly lackedFeatures?: readonly Feature[];
  readonly lackedOps?: readonly Op[];
  readonly lackedHalfOps?: readonly Op[];
  /** Ops whose results it leaves open for an infinity or a NaN, as SPIR-V does. */
  readonly finiteOnlyOps?: readonly Op[];
  /** Of 32-bit floats. */
  readonly flushesDenormals?: boolean;
  /** Inputs then come from uniform buffers. */
  readonly lacksStorageBuffers?: boolean;
}

export const COMPUTE: Dialect = { stage: "compute" };

/** Some of the allowed features. Programs that each use a few find more than ones that all use everything. */
export function mixedFeatures(seed: number, allowed: readonly Feature[] = ALL_FEATURES): Feature[] {
  const random = new Random(~seed);
  return ALL_FEATURES.filter((feature) => random.chance(LIKELIHOODS[feature]) && allowed.includes(feature));
}
