/** Moves a row's words between lanes, for DPP and the other cross-lane instructions. */
import { DppControl, Encoding, type MachineInstruction } from "@wavesmith/isa";
import type { WaveState } from "../state.ts";
import { unsupported, type Site } from "../step.ts";

/**
 * Gives each lane of `target` the word of lane `from[lane]` of `source`, or zero if that lane is -1 or inactive.
 * `found` gets the two halves of the mask of lanes that had a source.
 */
export function gatherRow(
  wave: WaveState,
  target: number,
  source: number,
  from: Int8Array,
  readsInactive: boolean,
  found: Int32Array,
): void {
  found.fill(0);
  for (let lane = 0; lane < wave.size; lane++) {
    const other = from[lane];
    if (other >= 0 && (readsInactive || wave.isActive(other))) {
      wave.setLane(target + lane, wave.i32[source + other], wave.isPoisoned(source + other));
      found[lane >> 5] |= 1 << lane;
    } else wave.setLane(target + lane, 0, false);
  }
}

export function laneTable(sourceOf: (lane: number) => number): Int8Array {
  return Int8Array.from({ length: 64 }, (_, lane) => sourceOf(lane));
}

/** One instruction's DPP or DPP8 modifiers. */
export class Dpp {
  /** The lanes that the instruction may write, in two halves, as of the last `gather`. */
  readonly writable = new Int32Array(2);
  private readonly from: Int8Array;
  private readonly unmasked = new Int32Array(2);
  private readonly readsInactive: boolean;
  private readonly writesWithoutSource: boolean;

  static of(site: Site): Dpp | undefined {
    const { encoding } = site.instruction;
    if (encoding === Encoding.Dpp || encoding === Encoding.Vop3Dpp) return new Dpp(site, false);
    return encoding === Encoding.Dpp8 || encoding === Encoding.Vop3Dpp8 ? new Dpp(site, true) : undefined;
  }

  private constructor(site: Site, isDpp8: boolean) {
    const { instruction } = site;
    this.from = laneTable((lane) => (isDpp8 ? dpp8Source(instruction, lane) : dppSource(site, lane)));
    this.readsInactive = instruction.fetchInactive;
    this.writesWithoutSource = isDpp8 || instruction.boundControl;
    for (let lane = 0; lane < 64; lane++) {
      const isEnabled =
        (instruction.rowMask >> (lane >> 4)) & (instruction.bankMask >> ((lane >> 2) & 3)) & 1;
      this.unmasked[lane >> 5] |= isEnabled << lane;
    }
  }

  gather(wave: WaveState, target: number, source: number): void {
    const { writable, unmasked } = this;
    gatherRow(wave, target, source, this.from, this.readsInactive, writable);
    for (let half = 0; half < 2; half++)
      writable[half] = unmasked[half] & (this.writesWithoutSource ? -1 : writable[half]);
  }
}

function dpp8Source({ laneSelect }: MachineInstruction, lane: number): number {
  return (lane & ~7) | ((laneSelect >> (3 * (lane & 7))) & 7);
}

export function quadSource(pattern: number, lane: number): number {
  return (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3);
}

function dppSource(site: Site, lane: number): number {
  const control = site.instruction.dppControl;
  if (control < DppControl.RowShiftLeft) return quadSource(control, lane);
  const amount = control & 15;
  const rowStart = lane & ~15;
  const inRow = lane & 15;
  switch (control - amount) {
    case DppControl.RowShiftLeft:
      return inRow + amount < 16 ? lane + amount : -1;
    case DppControl.RowShiftRight:
      return inRow >= amount ? lane - amount : -1;
    case DppControl.RowRotateRight:
      return rowStart | ((inRow - amount) & 15);
    case DppControl.RowShare:
      return rowStart | amount;
    case DppControl.RowXorMask:
      return lane ^ amount;
  }
  switch (control) {
    case DppControl.WaveShiftLeft:
      return lane < 63 ? lane + 1 : -1;
    case DppControl.WaveRotateLeft:
      return (lane + 1) & 63;
    case DppControl.WaveShiftRight:
      return lane - 1;
    case DppControl.WaveRotateRight:
      return (lane - 1) & 63;
    case DppControl.RowMirror:
      return lane ^ 15;
    case DppControl.RowHalfMirror:
      return lane ^ 7;
    case DppControl.RowBroadcast15:
      return rowStart - 1;
    case DppControl.RowBroadcast31:
      return lane >= 32 ? 31 : -1;
  }
  throw unsupported(site, `the DPP control 0x${control.toString(16)}`);
}
