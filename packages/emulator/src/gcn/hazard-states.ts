/** The hazard tracker's states, each made once, so that an instruction can remember what it does to them. */
import type { HazardTracker, InstructionFacts } from "@wavesmith/isa";
import { EmulatorError } from "../core/error.ts";

/** The open hazards. Equal states are the same object. */
export type HazardState = readonly number[];

export class HazardStates {
  readonly none: HazardState = [];
  private readonly tracker: HazardTracker;
  private readonly known = new Map([["", this.none]]);

  constructor(tracker: HazardTracker) {
    this.tracker = tracker;
  }

  get isEmpty(): boolean {
    return this.tracker.isEmpty;
  }

  /** Throws if the instruction completes a hazard. */
  after(state: HazardState, facts: InstructionFacts): HazardState {
    const broken = this.tracker.firstViolation(state, facts, false);
    if (broken) throw new EmulatorError("hazard", `hazard ${broken.hazard.name}: ${broken.hazard.doc}`);
    const next = this.tracker.advance(state, facts).sort((left, right) => left - right);
    const key = next.join();
    if (!this.known.has(key)) this.known.set(key, next);
    return this.known.get(key)!;
  }
}
