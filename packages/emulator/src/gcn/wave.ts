/** Runs one wave's instructions, with the checks that apply to all of them. */
import { EmulatorError, type FaultPlace } from "../core/error.ts";
import { WaveStatus, type ScheduledWave } from "../core/scheduler.ts";
import type { Trace } from "../core/trace.ts";
import type { Driver } from "./driver/driver.ts";
import type { Program, Step } from "./program.ts";
import { ROW, STAGING_ROWS, type WaveState } from "./state.ts";
import { Tracer } from "./tracer.ts";

export class Wave implements ScheduledWave {
  private readonly state: WaveState;
  private readonly program: Program;
  private readonly driver: Driver;
  /** The dword index of the instruction that runs, or ran last. */
  private current = 0;
  private openHazards: readonly number[] = [];
  private tracer: Tracer | undefined = undefined;

  constructor(state: WaveState, program: Program, driver: Driver) {
    this.state = state;
    this.program = program;
    this.driver = driver;
  }

  get status(): WaveStatus {
    return this.state.status;
  }

  set status(status: WaveStatus) {
    this.state.status = status;
  }

  get width(): number {
    return this.state.size;
  }

  follow(lane: number, report: Trace["report"]): void {
    this.tracer = new Tracer(this.program.listing, lane, report);
  }

  run(budget: number): number {
    const { state, program, tracer } = this;
    const tracksHazards = !program.listing.hazards.isEmpty;
    let count = 0;
    for (; count < budget && state.status === WaveStatus.Running; count++) {
      this.current = state.pc;
      const step = program.step(state.pc);
      state.pc = step.next;
      state.clock++;
      if (!state.waits.isIdle) this.checkWaits(step);
      if (tracksHazards) this.checkHazards(step);
      if (tracer) tracer.execute(step, this.current, state);
      else step.execute(state);
      for (let index = 0; index < step.issues.length; index++) {
        const { queue, first, dwords } = step.issues[index];
        state.waits.issue(queue, first, dwords, state.exec(0), state.exec(1));
      }
    }
    if (state.status === WaveStatus.Finished) this.driver.finishWave(state);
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
    const { waits } = state;
    const low = crossesLanes ? -1 : state.exec(0);
    const high = crossesLanes ? -1 : state.exec(1);
    for (const code of facts.reads)
      if (waits.holders[code] > 0) waits.check(code, false, undefined, low, high);
    for (const code of facts.writes)
      if (waits.holders[code] > 0) waits.check(code, true, issues[0]?.queue, low, high);
  }

  private checkHazards({ facts }: Step): void {
    const { hazards } = this.program.listing;
    const broken = hazards.firstViolation(this.openHazards, facts, false);
    if (broken) throw new EmulatorError("hazard", `hazard ${broken.hazard.name}: ${broken.hazard.doc}`);
    this.openHazards = hazards.advance(this.openHazards, facts);
  }
}

function hashWords(words: Int32Array, seed: number): number {
  let hash = seed;
  for (let index = 0; index < words.length; index++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[index], 0x2c1b3c6d);
  return hash;
}
