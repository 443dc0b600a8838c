/** The figures of defs/amd/costs.yaml, for one generation and wave size. */
import type { Generation } from "../generated/chips.ts";
import { COST_CLASSES, COSTS, Pipe } from "../generated/costs.ts";
import type { Opcode } from "../generated/opcode.ts";

export interface GenerationCosts {
  readonly overlapsInstructions: boolean;
  readonly classes: readonly (readonly [
    pipe: Pipe,
    busy: number,
    latency: number,
    indexedLatency: number,
    twoPasses: boolean,
  ])[];
}

/** In cycles, for a whole wave. */
export interface Cost {
  readonly pipe: Pipe;
  /** Until the wave can issue its next instruction. */
  readonly issue: number;
  /** Until the pipe can take another. */
  readonly busy: number;
  /** Until the result can be used. */
  readonly latency: number;
  /** The latency of a scalar buffer load whose offset is in a register. */
  readonly indexedLatency: number;
}

const FIRST_LETTER = "a".charCodeAt(0);

export class CostTable {
  /** Whether independent instructions can hide an ALU's latency. */
  readonly overlapsInstructions: boolean;
  private readonly classes: readonly Cost[];

  constructor(generation: Generation, waveSize: number) {
    const { overlapsInstructions, classes } = COSTS[generation];
    this.overlapsInstructions = overlapsInstructions;
    this.classes = classes.map(([pipe, busy, latency, indexedLatency, twoPasses]) => {
      const passes = twoPasses && waveSize === 64 ? 2 : 1;
      const secondPass = (passes - 1) * busy;
      return {
        pipe,
        issue: overlapsInstructions ? Math.min(busy, 1) + secondPass : busy,
        busy: busy + secondPass,
        latency: latency + secondPass,
        indexedLatency: indexedLatency + secondPass,
      };
    });
  }

  of(opcode: Opcode): Cost {
    return this.classes[COST_CLASSES.charCodeAt(opcode) - FIRST_LETTER];
  }
}

const tables: CostTable[] = [];

export function costTable(generation: Generation, waveSize: number): CostTable {
  return (tables[2 * generation + Number(waveSize === 64)] ??= new CostTable(generation, waveSize));
}
