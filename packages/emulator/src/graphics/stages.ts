/** What the rasteriser asks of an engine: waves that shade vertices, and waves that shade quads of fragments. */
import type { GroupJob, ScheduledWave } from "../core/scheduler.ts";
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

/** A point or a triangle on its way to the rasteriser. */
export interface AssembledPrimitive {
  /** Its number in its instance. */
  readonly id: number;
  /** Indices into its batch's vertices, from the provoking one. A primitive with none is not drawn. */
  corners: readonly number[];
}

/** Whole primitives with all their vertices, for hardware whose vertex waves see primitives. */
export interface VertexGroup extends VertexBatch {
  readonly primitives: readonly AssembledPrimitive[];
}

export interface Grouping {
  /** The most vertices in a group. */
  readonly vertices: number;
  /** Whether primitives may have a vertex in common. */
  readonly sharesVertices: boolean;
}

/** What a fragment shader asks of fixed function. */
export interface FragmentNeeds {
  readonly earlyTests: boolean;
  /** Whether each sample has a lane of its own. */
  readonly perSample: boolean;
  readonly interlock: "none" | "ordered" | "unordered";
  /** It writes no memory, so its waves need not interleave. */
  readonly isPure?: boolean;
}

interface FragmentStage {
  readonly waveSize: number;
  readonly needs: FragmentNeeds;
  fragmentWave(batch: FragmentBatch): ScheduledWave;
}

/** A wave must have put its results in its batch by the time that it finishes. */
export interface Stages extends FragmentStage {
  vertexWave(batch: VertexBatch): ScheduledWave;
}

/** Like `Stages`, with vertices shaded a group at a time. One that two groups need is shaded in both. */
export interface GroupedStages extends FragmentStage {
  readonly grouping: Grouping;
  vertexGroup(group: VertexGroup): GroupJob;
}
