/** Runs one wave's instructions, with the checks that apply to all of them. */
import { WaitCounter } from "@wavesmith/isa";
import type { FaultPlace } from "../core/error.ts";
import { hashWords } from "../core/fingerprint.ts";
import { WaveStatus, type ScheduledWave } from "../core/scheduler.ts";
import type { Trace } from "../core/trace.ts";
import type { HazardState } from "./hazard-states.ts";
import type { Program, Step } from "./program.ts";
import { ROW, STAGING_ROWS, type WaveState } from "./state.ts";
import { Tracer } from "./tracer.ts";

export class Wave implements ScheduledWave {
  status = WaveStatus.Running;
  /** It joins the spare states when the wave finishes. */
  readonly state: WaveState;
  private readonly program: Program;
  private readonly spareStates: WaveState[];
  /** The dword index of the instruction that runs, or ran last. */
  private current = 0;
  private openHazards: HazardState;
  private tracer: Tracer | undefined = undefined;

  constructor(state: WaveState, program: Program, spareStates: WaveState[]) {
    this.state = state;
    this.program = program;
    this.spareStates = spareStates;
    this.openHazards = program.listing.hazards.none;
  }

  get width(): number {
    return this.state.size;
  }

  follow(lane: number, report: Trace["report"]): void {
    this.tracer = new Tracer(this.program.listing, lane, report);
  }

  run(budget: number): number {
    const count = this.runSteps(budget);
    const { state } = this;
    this.status = state.status === WaveStatus.Yielding ? WaveStatus.Running : state.status;
    if (this.status === WaveStatus.Finished) {
      state.port.finish(state);
      this.spareStates.push(state);
    }
    return count;
  }

  private runSteps(budget: number): number {
    const { state, program, tracer } = this;
    const { waits } = state;
    const tracksHazards = !program.listing.hazards.isEmpty;
    let count = 0;
    for (state.status = WaveStatus.Running; count < budget && state.status === WaveStatus.Running; count++) {
      this.current = state.pc;
      const step = program.step(state.pc);
      state.pc = step.next;
      state.clock++;
      if (step.exportWait !== undefined) waits.retire(WaitCounter.Exp, step.exportWait);
      if (waits.holdsAny(step.registers)) this.checkWaits(step);
      if (tracksHazards) this.openHazards = step.hazards.after(this.openHazards);
      if (tracer) tracer.execute(step, this.current, state);
      else step.execute(state);
      for (let index = 0; index < step.issues.length; index++)
        waits.issue(step.issues[index], state.exec(0), state.exec(1));
    }
    return count;
  }

  place(): FaultPlace {
    return this.program.listing.place(this.current);
  }

  fingerprint(): number {
    const { pc, memoryChanges, scalars, i32 } = this.state;
    return hashWords(
      i32.subarray(STAGING_ROWS * ROW),
      hashWords(scalars, Math.imul(memoryChanges, 0x9e3779b1) ^ pc),
    );
  }

  private checkWaits({ facts, issues, crossesLanes }: Step): void {
    const { state } = this;
    const low = crossesLanes ? -1 : state.exec(0);
    const high = crossesLanes ? -1 : state.exec(1);
    for (const code of facts.reads) state.waits.check(code, false, undefined, low, high);
    for (const code of facts.writes) state.waits.check(code, true, issues[0]?.queue, low, high);
  }
}
