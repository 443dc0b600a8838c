/** Runs steps as a wave would, and reports those that one lane takes. */
import type { Instr } from "@wavesmith/ir";
import type { FaultPlace } from "../core/error.ts";
import type { Trace, TracedValue } from "../core/trace.ts";
import type { Wave } from "./wave.ts";

export class Tracer {
  private readonly lane: number;
  private readonly report: Trace["report"];
  private readonly places = new Map<number, FaultPlace>();

  constructor(lane: number, report: Trace["report"]) {
    this.lane = lane;
    this.report = report;
  }

  execute(step: number, wave: Wave): void {
    const { program } = wave;
    const takesPart = wave.lanes.includes(this.lane);
    program.steps[step](wave);
    const instr = program.origins[step];
    // An if or a loop has a step at each way in and out, and the instructions that follow show which was taken.
    if (!takesPart || !instr || instr.bodies.length > 0) return;
    if (!this.places.has(step)) this.places.set(step, program.placeOf(step));
    this.report({ ...this.places.get(step), isActive: true, values: this.resultOf(instr, wave) });
  }

  private resultOf(instr: Instr, { program, words }: Wave): TracedValue[] {
    if (instr.bits === 0) return [];
    const register = program.register(instr);
    return Array.from({ length: register.components }, (_, component) => {
      const low = register.low(words, this.lane, component);
      return register.bits === 64 ? [low, register.high(words, this.lane, component)] : [low];
    })
      .flat()
      .map((word) => ({ name: "", word }));
  }
}
