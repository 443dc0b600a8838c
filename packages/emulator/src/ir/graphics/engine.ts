import { Stage, type Shader } from "@wavesmith/ir";
import type { RunStatistics } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";
import type { Draw, GraphicsEngine } from "../../graphics/draw.ts";
import { rasterise } from "../../graphics/rasteriser.ts";
import type { FragmentNeeds } from "../../graphics/stages.ts";
import { boundEnvironment } from "../bound-environment.ts";
import type { IrEngineOptions } from "../engine.ts";
import { Program } from "../program.ts";
import { fragmentNeeds, fragmentWave } from "./fragment.ts";
import { vertexWave } from "./vertex.ts";

/** Interprets a valid vertex shader and fragment shader, before or after any pass. They must not change meanwhile. */
export class IrGraphicsEngine implements GraphicsEngine {
  private readonly vertex: Program;
  private readonly fragment: Program;
  private readonly needs: FragmentNeeds;

  constructor(vertex: Shader, fragment: Shader, { waveSize = 64 }: IrEngineOptions = {}) {
    if (vertex.stage !== Stage.vertex || fragment.stage !== Stage.fragment) {
      const given = `${Stage[vertex.stage]} and ${Stage[fragment.stage]}`;
      throw new EmulatorError("unsupported", `a draw takes vertex and fragment shaders, not ${given}`);
    }
    this.vertex = new Program(vertex, waveSize);
    this.fragment = new Program(fragment, waveSize);
    this.needs = fragmentNeeds(fragment);
  }

  draw(draw: Draw): RunStatistics {
    const resources = boundEnvironment({ ...draw, workgroups: [1, 1, 1] });
    return rasterise(draw, {
      waveSize: this.vertex.waveSize,
      needs: this.needs,
      vertexWave: (batch) => vertexWave(this.vertex, resources, draw, batch),
      fragmentWave: (batch) => fragmentWave(this.fragment, resources, batch),
    });
  }
}
