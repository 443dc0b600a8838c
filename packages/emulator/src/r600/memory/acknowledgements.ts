/** A write to a RAT is not sure to have landed until WAIT_ACK says so. This finds the reads that come too soon. */
import { EmulatorError } from "../../core/error.ts";
import type { WaveState } from "../state.ts";

/** One lane's part of a MEM_RAT. */
interface Write {
  readonly wave: WaveState;
  readonly lane: number;
  /** How many barriers its wave had passed. */
  readonly barriers: number;
}

/** One MEM_RAT. */
interface Batch {
  readonly isMarked: boolean;
  readonly addresses: readonly number[];
}

export class WriteTracker {
  private readonly writes = new Map<number, Write>();
  /** For each wave, oldest first. */
  private readonly batches = new Map<WaveState, Batch[]>();

  /** `addresses` has, for each lane that wrote, the first byte of each element. */
  issue(
    wave: WaveState,
    isMarked: boolean,
    addresses: readonly (readonly [lane: number, address: number])[],
  ): void {
    for (const [lane, address] of addresses)
      this.writes.set(address, { wave, lane, barriers: wave.barriers });
    const batches = this.batches.get(wave) ?? [];
    this.batches.set(wave, batches);
    batches.push({ isMarked, addresses: addresses.map(([, address]) => address) });
  }

  /** Writes land in order, so one that asked for an acknowledgement vouches for those before it. */
  wait(wave: WaveState, stillOutstanding: number): void {
    const batches = this.batches.get(wave) ?? [];
    const acknowledged = batches.filter(({ isMarked }) => isMarked).at(-1 - stillOutstanding);
    if (acknowledged) this.land(wave, batches.splice(0, batches.indexOf(acknowledged) + 1));
  }

  finish(wave: WaveState): void {
    this.land(wave, this.batches.get(wave) ?? []);
    this.batches.delete(wave);
  }

  /** A lane must see its own writes, and those from before a barrier. Any other read is a race that the shader chose. */
  checkRead(wave: WaveState, lane: number, address: number): void {
    const write = this.writes.get(address);
    if (!write) return;
    const isOwn = write.wave === wave && write.lane === lane;
    if (!isOwn && write.barriers === wave.barriers) return;
    const reason = `memory is read before ${isOwn ? "the lane's own write" : "a write from before the barrier"} is acknowledged; that needs a marked write and WAIT_ACK`;
    throw new EmulatorError("missing-wait", reason, { lane });
  }

  private land(wave: WaveState, batches: readonly Batch[]): void {
    for (const { addresses } of batches) {
      for (const address of addresses)
        if (this.writes.get(address)?.wave === wave) this.writes.delete(address);
    }
  }
}
