/** Runs and checks the machine code of R600, R700, Evergreen and Cayman. It knows only what a driver would be told. */
import type { R600Binary } from "@wavesmith/isa/r600";
import type { Dispatch, Engine, RunStatistics } from "../core/engine.ts";
import { badProgram } from "../core/error.ts";
import { runWorkgroups } from "../core/scheduler.ts";
import { checkDraw, sampleCount } from "../graphics/check.ts";
import type { Draw, GraphicsEngine } from "../graphics/draw.ts";
import { rasterise } from "../graphics/rasteriser.ts";
import { SAMPLE_PLACES } from "../graphics/samples.ts";
import { baseVertex } from "../graphics/vertices.ts";
import { Listing } from "./listing.ts";
import { samplePositionWords, Slots } from "./memory/slots.ts";
import { ComputeStage } from "./stages/compute.ts";
import { FragmentStage } from "./stages/fragment.ts";
import { VertexStage } from "./stages/vertex.ts";
import { Wave } from "./wave.ts";

export class R600Engine implements Engine {
  private readonly stage: ComputeStage;

  constructor(binary: R600Binary) {
    this.stage = new ComputeStage(new Listing(binary, "compute"));
  }

  dispatch(dispatch: Dispatch): RunStatistics {
    const { listing } = this.stage;
    const slots = new Slots(listing.settings.chip, listing.binary.layout, dispatch, {
      "workgroup-count": dispatch.workgroups,
    });
    return runWorkgroups(dispatch, (id) =>
      this.stage.startWorkgroup(id, slots).map((state) => new Wave(state, listing)),
    );
  }
}

export class R600GraphicsEngine implements GraphicsEngine {
  private readonly vertex: VertexStage;
  private readonly fragment: FragmentStage;

  constructor(vertex: R600Binary, fragment: R600Binary) {
    if (vertex.target !== fragment.target)
      throw badProgram(
        `the vertex shader is for ${vertex.target}, but the fragment shader for ${fragment.target}`,
      );
    this.vertex = new VertexStage(new Listing(vertex, "vertex"));
    this.fragment = new FragmentStage(new Listing(fragment, "fragment"), this.vertex.semantics);
  }

  draw(draw: Draw): RunStatistics {
    checkDraw(draw);
    const { vertex, fragment } = this;
    const { chip } = vertex.listing.settings;
    const values = {
      "base-vertex": [baseVertex(draw)],
      "base-instance": [draw.firstInstance ?? 0],
      "sample-positions": samplePositionWords(SAMPLE_PLACES[sampleCount(draw.framebuffer)]),
    };
    const [vertexSlots, fragmentSlots] = [vertex, fragment].map(
      ({ listing }) => new Slots(chip, listing.binary.layout, draw, values),
    );
    return rasterise(draw, {
      waveSize: chip.waveSize,
      needs: fragment.needs,
      vertexWave: (batch) => new Wave(vertex.start(batch, draw, vertexSlots), vertex.listing),
      fragmentWave: (batch) => new Wave(fragment.start(batch, fragmentSlots), fragment.listing),
    });
  }
}
