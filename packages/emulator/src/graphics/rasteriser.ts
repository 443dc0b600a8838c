/** Takes a draw from its vertices to the frame, with an engine's waves for the two programmable stages. */
import type { RunStatistics } from "../core/engine.ts";
import { runWaves, type GroupJob, type WaveJob } from "../core/scheduler.ts";
import { resolve } from "./attachments.ts";
import { writeColor } from "./blend.ts";
import { checkDraw, sampleCount } from "./check.ts";
import { DepthStencilTests } from "./depth-stencil.ts";
import type { Draw } from "./draw.ts";
import { FragmentBatch, overlapsAny } from "./fragments.ts";
import { setUp, type Primitive, type Screen } from "./primitive.ts";
import { pixelX, pixelY, quadOfSample, scan, tileOf, type Quad } from "./quads.ts";
import { SAMPLE_PLACES, type PixelPlace } from "./samples.ts";
import { ShadedVertex, type AssembledPrimitive, type GroupedStages, type Stages } from "./stages.ts";
import { assemble, groupPrimitives, vertexIndices } from "./vertices.ts";

/** Vertices, and the primitives that are made of them. */
interface Mesh {
  readonly results: readonly ShadedVertex[];
  readonly primitives: Iterable<AssembledPrimitive>;
}

export function rasterise(draw: Draw, stages: Stages | GroupedStages): RunStatistics {
  checkDraw(draw);
  const rasteriser = new Rasteriser(draw, stages);
  const vertexJobs = "grouping" in stages ? rasteriser.groupJobs(stages) : rasteriser.vertexJobs(stages);
  const afterVertices = runWaves(draw, vertexJobs);
  const settings = { ...draw, areIndependent: stages.needs.isPure };
  const statistics = runWaves(settings, rasteriser.fragmentJobs(), afterVertices);
  const { width, height, colors } = draw.framebuffer;
  for (const color of colors) if (color.resolve) resolve(color.view, color.resolve, width, height);
  return statistics;
}

class Rasteriser {
  private readonly draw: Draw;
  private readonly stages: Stages | GroupedStages;
  private readonly screen: Screen;
  private readonly places: readonly PixelPlace[];
  private readonly tests: DepthStencilTests;
  /** In the order that they are drawn. */
  private readonly meshes: Mesh[] = [];
  /** The batches that have not reached the frame, oldest first. */
  private readonly inFlight: FragmentBatch[] = [];

  constructor(draw: Draw, stages: Stages | GroupedStages) {
    const { width, height } = draw.framebuffer;
    const { minDepth = 0, maxDepth = 1 } = draw.viewport ?? {};
    const viewport = { x: 0, y: 0, width, height, ...draw.viewport, minDepth, maxDepth };
    this.draw = draw;
    this.stages = stages;
    this.screen = {
      viewport,
      frame: { left: 0, top: 0, right: width, bottom: height },
      clipsDepth: !draw.depthClamp,
    };
    this.places = SAMPLE_PLACES[sampleCount(draw.framebuffer)];
    this.tests = new DepthStencilTests(draw, viewport, this.places);
  }

  *vertexJobs(stages: Stages): Generator<WaveJob> {
    const { instanceCount = 1, firstInstance = 0 } = this.draw;
    const indices = vertexIndices(this.draw);
    for (let instance = 0; instance < instanceCount; instance++) {
      const vertices = indices.map(() => new ShadedVertex());
      this.meshes.push({ results: vertices, primitives: assemble(this.draw.topology, vertices.length) });
      for (let start = 0; start < indices.length; start += stages.waveSize) {
        const end = start + stages.waveSize;
        const wave = stages.vertexWave({
          instanceIndex: firstInstance + instance,
          vertexIndices: indices.slice(start, end),
          results: vertices.slice(start, end),
        });
        yield { wave };
      }
    }
  }

  *groupJobs(stages: GroupedStages): Generator<GroupJob> {
    const { topology, instanceCount = 1, firstInstance = 0 } = this.draw;
    const groups = groupPrimitives(topology, vertexIndices(this.draw), stages.grouping);
    for (let instance = 0; instance < instanceCount; instance++) {
      for (const { vertexIndices, primitives } of groups) {
        const group = {
          instanceIndex: firstInstance + instance,
          vertexIndices,
          results: vertexIndices.map(() => new ShadedVertex()),
          primitives: primitives.map((primitive) => ({ ...primitive })),
        };
        this.meshes.push(group);
        yield stages.vertexGroup(group);
      }
    }
  }

  *fragmentJobs(): Generator<WaveJob> {
    const { waveSize, needs } = this.stages;
    let quads: Quad[] = [];
    for (const quad of this.quadsToShade()) {
      const isFull = 4 * quads.length === waveSize;
      if (isFull || (needs.interlock !== "none" && !mayShareOrderedWave(quad, quads))) {
        yield this.launch(quads);
        quads = [];
      }
      quads.push(quad);
    }
    if (quads.length > 0) yield this.launch(quads);
  }

  private *primitives(): Generator<Primitive> {
    for (const { results, primitives } of this.meshes) {
      for (const { id, corners } of primitives) {
        const own = corners.map((index) => results[index]);
        const primitive = own.length > 0 && setUp(id, own, this.screen);
        if (primitive) yield primitive;
      }
    }
  }

  private *quadsToShade(): Generator<Quad> {
    const { earlyTests, perSample } = this.stages.needs;
    for (const quad of scan(this.primitives(), this.places)) {
      const { live } = quad;
      if (earlyTests)
        for (let lane = 0; lane < 4; lane++) live[lane] = this.tests.apply(quad, lane, live[lane]);
      const parts = perSample ? this.places.map((_, sample) => quadOfSample(quad, sample)) : [quad];
      for (const part of parts) if (part.live.some(Boolean)) yield part;
    }
  }

  private launch(quads: readonly Quad[]): WaveJob {
    const { interlock } = this.stages.needs;
    const batch = new FragmentBatch(quads, this.places);
    if (interlock !== "none") batch.follow(this.inFlight, interlock);
    this.inFlight.push(batch);
    return { wave: this.stages.fragmentWave(batch), finished: () => this.retire(batch) };
  }

  /** Waves finish in any order, but their results reach the frame in the order of their launch. */
  private retire(batch: FragmentBatch): void {
    batch.leaveSection();
    batch.isShaded = true;
    while (this.inFlight[0]?.isShaded) {
      const oldest = this.inFlight.shift()!;
      for (let lane = 0; lane < 4 * oldest.quads.length; lane++) this.merge(oldest, lane);
    }
  }

  private merge(batch: FragmentBatch, lane: number): void {
    const quad = batch.quadOf(lane);
    let mask = quad.live[lane & 3] & batch.sampleMasks[lane];
    if (!this.stages.needs.earlyTests)
      mask = this.tests.apply(quad, lane, mask, batch.depths?.[lane], batch.stencils?.[lane]);
    for (const attachment of this.draw.framebuffer.colors) {
      const words = batch.colors[attachment.location];
      for (let sample = 0; words && mask >> sample !== 0; sample++) {
        if (!(mask & (1 << sample))) continue;
        const offset = attachment.view.texelOffset(pixelX(quad, lane), pixelY(quad, lane), 0, 0, sample);
        writeColor(attachment, offset, words, 4 * lane);
      }
    }
  }
}

/** Lanes of one wave cannot wait for each other, and hardware orders the waves of each tile apart. */
function mayShareOrderedWave(quad: Quad, quads: readonly Quad[]): boolean {
  return quads.length === 0 || (tileOf(quad) === tileOf(quads[0]) && !overlapsAny(quad, quads));
}
