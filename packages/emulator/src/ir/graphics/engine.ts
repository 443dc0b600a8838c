import type { Shader } from "@wavesmith/ir";
import type { RunStatistics } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";
import type { Draw, GraphicsEngine } from "../../graphics/draw.ts";
import type { IrEngineOptions } from "../engine.ts";
import { Program } from "../program.ts";

/** Interprets a valid vertex shader and fragment shader. */
export class IrGraphicsEngine implements GraphicsEngine {
  readonly programs: readonly Program[];

  constructor(vertex: Shader, fragment: Shader, { waveSize = 64 }: IrEngineOptions = {}) {
    this.programs = [new Program(vertex, waveSize), new Program(fragment, waveSize)];
  }

  draw({ topology }: Draw): RunStatistics {
    throw new EmulatorError("unsupported", `the interpreter cannot draw a ${topology}`);
  }
}
