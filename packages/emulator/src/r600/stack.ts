/** The control-flow stack: which lanes are active, and which wait for an else, a pop or the end of a loop. */
import type { LaneSet } from "./lanes.ts";

interface Entry {
  readonly isLoop: boolean;
  /** The lanes that were active before it was pushed. */
  readonly saved: LaneSet;
  broken: LaneSet;
  continued: LaneSet;
}

/** `checkStack` has made sure that pushes, pops and loops nest. */
export class BranchStack {
  active: LaneSet;
  private readonly entries: Entry[] = [];

  constructor(active: LaneSet) {
    this.active = active;
  }

  push(): void {
    this.entries.push({ isLoop: false, saved: this.active, broken: 0n, continued: 0n });
  }

  pop(count: number): void {
    for (let left = count; left > 0; left--) this.active = this.entries.pop()!.saved & ~this.parked();
  }

  turnToOtherLanes(): void {
    this.active = this.entries.at(-1)!.saved & ~this.active & ~this.parked();
  }

  startLoop(): void {
    this.entries.push({ isLoop: true, saved: this.active, broken: 0n, continued: 0n });
  }

  /** Whether any lane goes round again. If none does, the loop is popped. */
  endIteration(): boolean {
    const loop = this.entries.at(-1)!;
    this.active |= loop.continued;
    loop.continued = 0n;
    if (this.active !== 0n) return true;
    this.active = this.entries.pop()!.saved;
    return false;
  }

  park(lanes: LaneSet, how: "broken" | "continued"): void {
    this.innermostLoop()![how] |= lanes;
    this.active &= ~lanes;
  }

  /** If no lane has more to do in this iteration, drops the pushes within the loop and says so. */
  abandonIteration(): boolean {
    const loop = this.innermostLoop()!;
    if ((loop.saved & ~this.parked()) !== 0n) return false;
    this.entries.length = this.entries.indexOf(loop) + 1;
    return true;
  }

  private innermostLoop(): Entry | undefined {
    return this.entries.findLast(({ isLoop }) => isLoop);
  }

  private parked(): LaneSet {
    const loop = this.innermostLoop();
    return loop ? loop.broken | loop.continued : 0n;
  }
}
