/** Sets of a wave's lanes. Lane 0 is the lowest bit. */
export type LaneSet = bigint;

export const MOST_LANES = 64;

const SINGLE_LANES = Array.from({ length: MOST_LANES }, (_, lane) => 1n << BigInt(lane));
const FIRST_OF_EACH_QUAD = 0x1111111111111111n;

export const ALL_LANES = firstLanes(MOST_LANES);

export function firstLanes(count: number): LaneSet {
  return (1n << BigInt(count)) - 1n;
}

export function onlyLane(lane: number): LaneSet {
  return SINGLE_LANES[lane];
}

export function hasLane(set: LaneSet, lane: number): boolean {
  return set !== 0n && (set & SINGLE_LANES[lane]) !== 0n;
}

/** The lanes below `count` that pass a test. */
export function lanesWhere(count: number, passes: (lane: number) => boolean): LaneSet {
  let low = 0;
  let high = 0;
  for (let lane = 0; lane < count; lane++) {
    if (!passes(lane)) continue;
    if (lane < 32) low |= 1 << lane;
    else high |= 1 << lane;
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

export function listLanes(set: LaneSet): number[] {
  const lanes: number[] = [];
  for (const first of [0, 32]) {
    const word = Number(BigInt.asUintN(32, set >> BigInt(first)));
    for (let bit = 0; bit < 32; bit++) if ((word >>> bit) & 1) lanes.push(first + bit);
  }
  return lanes;
}

/** Every lane of the quads that the set touches. */
export function wholeQuads(set: LaneSet): LaneSet {
  return ((set | (set >> 1n) | (set >> 2n) | (set >> 3n)) & FIRST_OF_EACH_QUAD) * 0xfn;
}
