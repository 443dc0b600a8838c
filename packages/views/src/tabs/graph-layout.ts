/**
 * Lays out a control-flow graph in the order of the code, a block to a row. A wave mostly runs straight down, so this
 * reads like the source: blocks that a branch can skip are indented, and the branch passes them on the left.
 * Branches back pass on the right. All the branches to one block share a lane.
 */
import type { BasicBlock } from "@wavesmith/compiler";
import { largest } from "../parts/numbers.ts";

export interface GraphLayout {
  /** By block: how many lanes lie to its left. */
  readonly indents: readonly number[];
  /** By the block that the branches lead to. */
  readonly forwardLanes: ReadonlyMap<number, number>;
  /** Likewise; lane 0 is the nearest to the blocks. */
  readonly backLanes: ReadonlyMap<number, number>;
}

/** The rows from `start` up to `end`, which the branches to `target` pass. */
interface Span {
  readonly target: number;
  start: number;
  end: number;
}

export function layOutGraph(blocks: readonly BasicBlock[]): GraphLayout {
  const forward = new Map<number, Span>();
  const back = new Map<number, Span>();
  blocks.forEach(({ successors }, source) => {
    for (const { block: target } of successors) {
      if (target <= source) back.set(target, { target, start: target, end: source + 1 });
      else if (target > source + 1 && !forward.has(target)) {
        forward.set(target, { target, start: source + 1, end: target });
      }
    }
  });
  const lengthOf = ({ start, end }: Span): number => end - start;
  const shortestFirst = (a: Span, b: Span): number => lengthOf(a) - lengthOf(b);
  const left = assignLanes([...forward.values()].sort(shortestFirst).reverse(), blocks.length);
  const right = assignLanes([...back.values()].sort(shortestFirst), blocks.length);
  return { indents: left.depths, forwardLanes: left.lanes, backLanes: right.lanes };
}

/** Each span takes the first lane beyond those in use on any of its rows. */
function assignLanes(spans: readonly Span[], rows: number): { lanes: Map<number, number>; depths: number[] } {
  const depths = new Array<number>(rows).fill(0);
  const lanes = new Map<number, number>();
  for (const { target, start, end } of spans) {
    const lane = largest(depths.slice(start, end));
    lanes.set(target, lane);
    depths.fill(lane + 1, start, end);
  }
  return { lanes, depths };
}
