import type { ShaderBinary } from "@wavesmith/isa";
import type { RunStatistics } from "../../core/engine.ts";
import { badProgram } from "../../core/error.ts";
import { checkDraw } from "../../graphics/check.ts";
import type { Draw, GraphicsEngine } from "../../graphics/draw.ts";
import { rasterise } from "../../graphics/rasteriser.ts";
import { FragmentShader, FragmentStage } from "./fragment-stage.ts";
import { VertexShader, VertexStage } from "./vertex-stage.ts";

/** Draws with GCN and RDNA machine code, and checks it. It knows only what a driver would be told. */
export class GcnGraphicsEngine implements GraphicsEngine {
  private readonly vertex: VertexShader;
  private readonly fragment: FragmentShader;

  constructor(vertex: ShaderBinary, fragment: ShaderBinary) {
    if (vertex.target !== fragment.target) {
      throw badProgram(
        `the vertex shader is for ${vertex.target}, but the fragment shader for ${fragment.target}`,
      );
    }
    this.vertex = new VertexShader(vertex);
    this.fragment = new FragmentShader(fragment, vertex);
  }

  draw(draw: Draw): RunStatistics {
    checkDraw(draw);
    const vertices = new VertexStage(this.vertex, draw);
    const fragments = new FragmentStage(this.fragment, draw);
    try {
      vertices.upload();
      fragments.upload();
      return rasterise(draw, {
        grouping: this.vertex.grouping,
        vertexGroup: (group) => vertices.start(group),
        waveSize: this.fragment.listing.settings.waveSize,
        needs: this.fragment.needs,
        fragmentWave: (batch) => fragments.start(batch),
      });
    } finally {
      vertices.driver.release();
      fragments.driver.release();
    }
  }
}
