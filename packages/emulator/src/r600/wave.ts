/** Runs one wave's steps for the scheduler. */
import { ALU_OPS, Swizzle } from "@wavesmith/isa/r600";
import type { FaultPlace } from "../core/error.ts";
import { hashWords } from "../core/fingerprint.ts";
import { WaveStatus, type ScheduledWave } from "../core/scheduler.ts";
import type { Trace, TracedValue } from "../core/trace.ts";
import { hasLane } from "./lanes.ts";
import type { Listing, Step, Subject } from "./listing.ts";
import { CHANNELS, PREVIOUS_ROWS, rowName } from "./rows.ts";
import type { Settings, WaveState } from "./state.ts";

export class Wave implements ScheduledWave {
  private readonly state: WaveState;
  private readonly listing: Listing;
  /** The step that runs, or ran last. */
  private current: Step;
  private afterStep: ((step: Step) => void) | undefined = undefined;

  constructor(state: WaveState, listing: Listing) {
    this.state = state;
    this.listing = listing;
    this.current = listing.steps[0];
  }

  get status(): WaveStatus {
    return this.state.status;
  }

  set status(status: WaveStatus) {
    this.state.status = status;
  }

  get width(): number {
    return this.state.rows.width;
  }

  run(budget: number): number {
    const { state } = this;
    const { steps } = this.listing;
    let count = 0;
    while (count < budget && state.status === WaveStatus.Running) {
      const step = (this.current = steps[state.pc++]);
      step.execute(state);
      if (step.isEnding) continue;
      count++;
      this.afterStep?.(step);
    }
    return count;
  }

  place(): FaultPlace {
    return this.listing.place(this.current.address, this.current.subject);
  }

  fingerprint(): number {
    const { pc, memoryChanges, rows } = this.state;
    return hashWords(rows.i32, Math.imul(memoryChanges, 0x9e3779b1) ^ pc);
  }

  follow(lane: number, report: Trace["report"]): void {
    const { state } = this;
    const { rows, settings } = state;
    const read = (row: number): TracedValue => ({
      name: rowName(row),
      word: hasLane(rows.poison(row), lane) ? undefined : rows.u32[row + lane],
    });
    this.afterStep = ({ subject }) => {
      const isFlow = "kind" in subject && subject.kind === "flow";
      const isActive = hasLane(isFlow ? state.stack.active : state.running, lane);
      report({ ...this.place(), isActive, values: isActive ? shownRows(subject, settings).map(read) : [] });
    };
  }
}

/** What a step wrote, or sent. */
function shownRows(subject: Subject, { gprs }: Settings): number[] {
  if ("slots" in subject) {
    return subject.slots.flatMap((instruction, slot) => {
      if (!instruction || ALU_OPS[instruction.op].result === undefined) return [];
      const { write, relative, gpr, channel } = instruction;
      return write && !relative ? gprs.aluRow(gpr, channel) : PREVIOUS_ROWS[slot];
    });
  }
  if ("destination" in subject) {
    const written = CHANNELS.filter((channel) => subject.destinationSwizzle[channel] !== Swizzle.Masked);
    return written.map((channel) => gprs.row(subject.destination, channel));
  }
  if (subject.kind === "export")
    return subject.swizzle
      .filter((select) => select <= Swizzle.W)
      .map((channel) => gprs.row(subject.gpr, channel));
  if (subject.kind === "rat")
    return CHANNELS.filter((channel) => subject.componentMask & (1 << channel)).map((channel) =>
      gprs.row(subject.gpr, channel),
    );
  return [];
}
