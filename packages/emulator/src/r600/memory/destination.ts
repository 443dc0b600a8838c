/** What vertex and texture fetches share: the way from four components to the channels of a GPR. */
import { Swizzle, type Fetch } from "@wavesmith/isa/r600";
import { f32ToBits } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import { unsupported } from "../faults.ts";
import type { LaneSet } from "../lanes.ts";
import { RESULT_ROWS, SPARE_ROW } from "../rows.ts";
import type { Execute, Settings, WaveState } from "../state.ts";

const ONE = f32ToBits(1);

/** The row that a select of a GPR stands for. `staging` takes a constant. */
export function selectedRow(
  { rows, settings }: WaveState,
  gpr: number,
  select: Swizzle,
  staging: number,
): number {
  if (select <= Swizzle.W) return settings.gprs.row(gpr, select);
  rows.fill(staging, constantOf(select));
  if (select === Swizzle.Masked) rows.poisonAll([staging]);
  return staging;
}

function constantOf(select: Swizzle): number {
  if (!(select in Swizzle)) throw badProgram(`there is no component select ${select}`);
  return select === Swizzle.One ? ONE : 0;
}

export function usesResult({ destinationSwizzle }: Fetch): boolean {
  return destinationSwizzle.some((select) => select <= Swizzle.W);
}

/** Has `fetchLane` fill four words for each running lane, and puts them in the result rows. */
export function fetchEachLane(
  wave: WaveState,
  poison: LaneSet,
  fetchLane: (lane: number, words: Uint32Array) => void,
): void {
  const { rows } = wave;
  const words = new Uint32Array(8);
  for (const lane of wave.runningLanes) {
    fetchLane(lane, words);
    for (let component = 0; component < 4; component++)
      rows.u32[RESULT_ROWS[component] + lane] = words[component];
  }
  for (let component = 0; component < 4; component++) rows.setPoison(RESULT_ROWS[component], poison);
}

/** Moves the result rows to the destination. */
export function prepareDestination(fetch: Fetch, { gprs }: Settings): Execute {
  if (fetch.sourceRelative || fetch.destinationRelative)
    throw unsupported("a fetch that is relative to the loop index");
  const moves = fetch.destinationSwizzle.flatMap((select, channel) =>
    select === Swizzle.Masked ? [] : [{ select, row: gprs.row(fetch.destination, channel) }],
  );
  return ({ rows, running, runningLanes }) => {
    for (const { select, row } of moves) {
      if (select > Swizzle.W) rows.fill(SPARE_ROW, constantOf(select));
      rows.copyLanes(row, select > Swizzle.W ? SPARE_ROW : RESULT_ROWS[select], running, runningLanes);
    }
  };
}
