/** Runs instructions as a wave would, and reports what each did to one lane. */
import { isVgpr, SizeRule, Unit } from "@wavesmith/isa";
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
    const { reads, writes, info, instruction } = facts;
    const isVector = info.unit === Unit.Valu || reads.some(isVgpr) || writes.some(isVgpr);
    const isActive = !isVector || crossesLanes || state.isActive(this.lane);
    execute(state);
    const shown = new Set(writes.length > 0 ? writes : reads.filter(isVgpr));
    // Of a mask that a vector instruction made, only this lane's bit matters.
    const maskIndex = isVector ? info.definitions.findIndex(({ size }) => size === SizeRule.LaneMask) : -1;
    const mask = instruction.definitions[maskIndex];
    const hasMask = shown.delete(mask);
    if (hasMask && state.halves === 2) shown.delete(mask + 1);
    const values = [...shown]
      .filter((code) => isActive || !isVgpr(code))
      .map((code) => this.read(code, state));
    if (hasMask) values.push(this.readBit(mask, state));
    if (!this.places.has(index)) this.places.set(index, this.listing.place(index));
    this.report({ ...this.places.get(index), isActive, values });
  }

  private readBit(mask: number, state: WaveState): TracedValue {
    const { lane } = this;
    const code = mask + (lane >> 5);
    const isDefined = ((state.scalarPoison[code] >>> lane) & 1) === 0;
    const name = `${registerName(code)}[${lane & 31}]`;
    return { name, word: isDefined ? (state.scalars[code] >>> lane) & 1 : undefined };
  }

  private read(code: number, state: WaveState): TracedValue {
    const name = registerName(code);
    if (!isVgpr(code))
      return { name, word: state.scalarPoison[code] === -1 ? undefined : state.scalars[code] >>> 0 };
    const index = rowOf(code) + this.lane;
    return { name, word: state.isPoisoned(index) ? undefined : state.u32[index] };
  }
}
