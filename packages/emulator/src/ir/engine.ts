import { Stage, type Shader } from "@wavesmith/ir";
import { LARGEST_WORKGROUP, type Dispatch, type Engine, type RunStatistics } from "../core/engine.ts";
import { EmulatorError } from "../core/error.ts";
import { runWorkgroups } from "../core/scheduler.ts";
import { boundEnvironment } from "./bound-environment.ts";
import { Program } from "./program.ts";
import { createWaves } from "./wave.ts";

export interface IrEngineOptions {
  /** 64 by default. */
  readonly waveSize?: 32 | 64;
}

/** Interprets a valid compute shader, before or after any pass. The shader must not change meanwhile. */
export class IrEngine implements Engine {
  private readonly program: Program;

  constructor(shader: Shader, { waveSize = 64 }: IrEngineOptions = {}) {
    if (shader.stage !== Stage.compute) {
      throw new EmulatorError("unsupported", `a ${Stage[shader.stage]} shader cannot be dispatched`);
    }
    this.program = new Program(shader, waveSize);
  }

  dispatch(dispatch: Dispatch): RunStatistics {
    const environment = boundEnvironment(dispatch);
    const invocations = workgroupInvocations(this.program.shader);
    return runWorkgroups(dispatch, (id) => createWaves(this.program, environment, id, invocations));
  }
}

export function workgroupInvocations({ workgroupSize: [width, height, depth] }: Shader): number {
  const invocations = width * height * depth;
  if (invocations <= LARGEST_WORKGROUP) return invocations;
  throw new EmulatorError(
    "limit",
    `a workgroup of ${invocations} invocations passes the limit of ${LARGEST_WORKGROUP}`,
  );
}
