/** Follows one lane through a run. */
import type { Triple } from "./engine.ts";
import { EmulatorError, type FaultPlace } from "./error.ts";
import type { ScheduledWave } from "./scheduler.ts";

export interface Trace {
  /** In a draw, the first number counts the waves of each stage as they start. */
  readonly workgroup: Triple;
  /** The invocation's index in its workgroup, or in a draw the lane of its wave. */
  readonly lane: number;
  /** Called after each instruction. */
  readonly report: (step: TracedStep) => void;
}

export interface TracedStep extends FaultPlace {
  /** False for a vector instruction that the wave ran with this lane switched off. */
  readonly isActive: boolean;
  /** What the instruction wrote. For a store or an export, what it sent. */
  readonly values: readonly TracedValue[];
}

export interface TracedValue {
  /** A register, or empty for the result of an IR instruction. */
  readonly name: string;
  /** Undefined if it stems from a register that was never written. */
  readonly word: number | undefined;
}

/** Attaches the trace to whichever wave of a workgroup has its lane, if one does. */
export function followLane(
  id: Triple,
  waves: readonly ScheduledWave[],
  { workgroup, lane, report }: Trace,
): void {
  if (id.some((coordinate, axis) => coordinate !== workgroup[axis])) return;
  let first = 0;
  for (const wave of waves) {
    if (!wave.follow || wave.width === undefined) {
      throw new EmulatorError("unsupported", "code for this target cannot be traced");
    }
    if (lane < first + wave.width) return wave.follow(lane - first, report);
    first += wave.width;
  }
}
