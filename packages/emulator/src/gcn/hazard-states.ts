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

/** What one instruction turns each state into, as far as it has met them. It mostly meets the same one again. */
export class HazardTransitions {
  private readonly states: HazardStates;
  private readonly facts: InstructionFacts;
  private readonly known = new Map<HazardState, HazardState>();
  private lastBefore: HazardState | undefined = undefined;
  private lastAfter: HazardState;

  constructor(states: HazardStates, facts: InstructionFacts) {
    this.states = states;
    this.facts = facts;
    this.lastAfter = states.none;
  }

  after(state: HazardState): HazardState {
    if (state !== this.lastBefore) {
      if (!this.known.has(state)) this.known.set(state, this.states.after(state, this.facts));
      this.lastBefore = state;
      this.lastAfter = this.known.get(state)!;
    }
    return this.lastAfter;
  }
}
