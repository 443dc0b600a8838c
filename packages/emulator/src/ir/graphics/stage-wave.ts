/** What the waves of both stages of a draw share. */
import { DataType } from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import { WaveStatus } from "../../core/scheduler.ts";
import type { LocatedScalar } from "../locations.ts";
import type { Program } from "../program.ts";
import { collectOutputs, fillInputs } from "../variables.ts";
import { Wave, Workgroup, type Environment } from "../wave.ts";

/** Takes the value of one output in each lane. A lane that never wrote it may have none. */
export type Exporter = (scalar: LocatedScalar, values: readonly (number | undefined)[]) => void;

/** A wave that starts with its inputs, and exports its outputs as it finishes. */
export class StageWave extends Wave {
  private readonly finished: () => void;

  constructor(program: Program, environment: Environment, lanes: number, finished: () => void) {
    super(program, environment, new Workgroup(program, [0, 0, 0]), 0, lanes);
    this.finished = finished;
    fillInputs(this);
  }

  override run(budget: number): number {
    const steps = super.run(budget);
    if (this.status === WaveStatus.Finished) this.finished();
    return steps;
  }

  exportOutputs(exporter: Exporter): void {
    collectOutputs(this);
    for (const { scalar, values } of this.workgroup.outputs.values()) {
      checkScalar(scalar);
      exporter(scalar, values);
    }
  }
}

/** Inputs and outputs pass as doubles, which cannot hold every 64-bit integer. */
export function checkScalar(scalar: LocatedScalar): void {
  if (scalar.bits === 64 && scalar.type !== DataType.float) throw unsupported(scalar, "a 64-bit integer");
}

export function unsupported({ location }: LocatedScalar, what: string): EmulatorError {
  return new EmulatorError("unsupported", `a draw cannot have ${what} at ${location}`);
}
