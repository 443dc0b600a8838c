/** The immediate of s_waitcnt. */
import type { Generation } from "./generated/chips.ts";
import { STORE_COUNT_FIELDS, WAIT_COUNTS_FIELDS } from "./generated/immediates.ts";
import { fieldLimit, readField, valueOn, writeField } from "./symbols.ts";

/** How many operations may stay outstanding. A counter at its limit, or above, is not waited for. */
export interface WaitCounts {
  vm: number;
  exp: number;
  lgkm: number;
}

export function packWaitCounts(generation: Generation, counts: WaitCounts): number {
  const { vmcnt, expcnt, lgkmcnt } = valueOn(WAIT_COUNTS_FIELDS, generation);
  const { vm, exp, lgkm } = waitCountLimits(generation);
  return (
    writeField(vmcnt, 0, Math.min(counts.vm, vm)) |
    writeField(expcnt, 0, Math.min(counts.exp, exp)) |
    writeField(lgkmcnt, 0, Math.min(counts.lgkm, lgkm))
  );
}

export function unpackWaitCounts(generation: Generation, immediate: number): WaitCounts {
  const { vmcnt, expcnt, lgkmcnt } = valueOn(WAIT_COUNTS_FIELDS, generation);
  return {
    vm: readField(vmcnt, immediate),
    exp: readField(expcnt, immediate),
    lgkm: readField(lgkmcnt, immediate),
  };
}

const limits: Readonly<WaitCounts & { vs: number }>[] = [];

/** The largest value of each counter. `vs` is 0 where stores have no counter of their own. */
export function waitCountLimits(generation: Generation): Readonly<WaitCounts & { vs: number }> {
  return (limits[generation] ??= findLimits(generation));
}

function findLimits(generation: Generation): Readonly<WaitCounts & { vs: number }> {
  const { vscnt = [] } = valueOn(STORE_COUNT_FIELDS, generation);
  const { vm, exp, lgkm } = unpackWaitCounts(generation, 0xffff);
  return Object.freeze({ vm, exp, lgkm, vs: fieldLimit(vscnt) });
}
