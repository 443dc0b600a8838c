/** Runs instructions as a wave would, and reports what each did to one lane. */
import { isVgpr, Unit } from "@wavesmith/isa";
import type { FaultPlace } from "../core/error.ts";
import type { Trace, TracedValue } from "../core/trace.ts";
import type { Listing, Step } from "./program.ts";
import { registerName, rowOf, type WaveState } from "./state.ts";

export class Tracer {
  private readonly listing: Listing;
  private readonly lane: number;
  private readonly report: Trace["report"];
  private readonly places = new Map<number, FaultPlace>();

  constructor(listing: Listing, lane: number, report: Trace["report"]) {
    this.listing = listing;
    this.lane = lane;
    this.report = report;
  }

  /** `index` is the instruction's dword index. */
  execute({ facts, execute, crossesLanes }: Step, index: number, state: WaveState): void {
    const { reads, writes, info } = facts;
    const isVector = info.unit === Unit.Valu || reads.some(isVgpr) || writes.some(isVgpr);
    const isActive = !isVector || crossesLanes || state.isActive(this.lane);
    execute(state);
    const shown = new Set(writes.length > 0 ? writes : reads.filter(isVgpr));
    const values = [...shown]
      .filter((code) => isActive || !isVgpr(code))
      .map((code) => this.read(code, state));
    if (!this.places.has(index)) this.places.set(index, this.listing.place(index));
    this.report({ ...this.places.get(index), isActive, values });
  }

  private read(code: number, state: WaveState): TracedValue {
    const name = registerName(code);
    if (!isVgpr(code))
      return { name, word: state.scalarPoison[code] === -1 ? undefined : state.scalars[code] >>> 0 };
    const index = rowOf(code) + this.lane;
    return { name, word: state.isPoisoned(index) ? undefined : state.u32[index] };
  }
}
