import type { Bindings } from "../resources/bindings.ts";
import type { Memory } from "../resources/memory.ts";
import type { Trace } from "./trace.ts";

/** Three sizes or coordinates: x, y and z. */
export type Triple = readonly [number, number, number];

export const DEFAULT_STEP_LIMIT = 50_000_000;
/** In invocations. */
export const LARGEST_WORKGROUP = 1024;

/** One run of a compute program. */
export interface Dispatch {
  readonly memory: Memory;
  readonly bindings: Bindings;
  readonly pushConstants?: Uint8Array;
  readonly workgroups: Triple;
  /** Chooses the order in which waves interleave; 0 by default. */
  readonly seed?: number;
  /** The most instructions that all waves together may run; `DEFAULT_STEP_LIMIT` by default. */
  readonly stepLimit?: number;
  /** Makes GCN and RDNA's approximate instructions as wrong as they may be: too large for an even seed, else too small. */
  readonly inexact?: boolean;
  readonly trace?: Trace;
  /** Is told now and then how much has run so far. */
  readonly onProgress?: (soFar: RunStatistics) => void;
}

export interface RunStatistics {
  /** Instructions run, each counted once for its whole wave. */
  readonly steps: number;
  readonly waves: number;
}

/** A loaded program, which can run any number of times. Faults are thrown as `EmulatorError`. */
export interface Engine {
  dispatch(dispatch: Dispatch): RunStatistics;
}
