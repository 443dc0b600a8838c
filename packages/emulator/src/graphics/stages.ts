/** What the rasteriser asks of an engine: waves that shade vertices, and waves that shade quads of fragments. */
import type { ScheduledWave } from "../core/scheduler.ts";
import type { FragmentBatch } from "./fragments.ts";

/** What the vertex stage exports. */
export class ShadedVertex {
  readonly position = [0, 0, 0, 0];
  pointSize = 1;
  readonly clipDistances: number[] = [];
  readonly cullDistances: number[] = [];
  /** Four words for each location. Only the engine gives them a meaning. */
  readonly parameters: number[] = [];
}

/** One wave's vertices, which are all of one instance. */
export interface VertexBatch {
  readonly instanceIndex: number;
  readonly vertexIndices: readonly number[];
  /** For each lane to fill in. */
  readonly results: readonly ShadedVertex[];
}

/** What a fragment shader asks of fixed function. */
export interface FragmentNeeds {
  readonly earlyTests: boolean;
  /** Whether each sample has a lane of its own. */
  readonly perSample: boolean;
  readonly interlock: "none" | "ordered" | "unordered";
}

/** A wave must have put its results in its batch by the time that it finishes. */
export interface Stages {
  readonly waveSize: number;
  readonly needs: FragmentNeeds;
  vertexWave(batch: VertexBatch): ScheduledWave;
  fragmentWave(batch: FragmentBatch): ScheduledWave;
}
