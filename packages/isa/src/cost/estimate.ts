/** Estimates what machine code costs to run, whichever compiler made it. */
import type { Chip } from "../chip.ts";
import { Pipe } from "../generated/costs.ts";
import { Unit } from "../generated/vocabulary.ts";
import { instructionSet } from "../tables.ts";
import { weighBlocks } from "./flow.ts";
import { Timeline, type InFlight } from "./timeline.ts";

export interface CostEstimate {
  /** The cycles that one wave takes, with a SIMD to itself. */
  readonly latency: number;
  /** The cycles that a full SIMD spends for every 64 invocations. */
  readonly inverseThroughput: number;
  /** The runs of vector memory instructions, and of scalar ones. A lone instruction is a run too. */
  readonly vmemClauses: number;
  readonly smemClauses: number;
}

export interface CostOptions {
  readonly chip: Chip;
  readonly waveSize: 32 | 64;
  readonly wavesPerSimd: number;
}

export function estimateCost(code: Uint8Array, { chip, waveSize, wavesPerSimd }: CostOptions): CostEstimate {
  const instructions = instructionSet(chip);
  const timeline = new Timeline(chip, waveSize);
  const pipeCycles = new Map<Pipe, number>();
  const leftInFlight: InFlight[] = [];
  let latency = 0;
  let vmemClauses = 0;
  let smemClauses = 0;
  for (const block of weighBlocks(code, chip)) {
    const waysIn = block.predecessors.filter(({ order }) => order < block.order);
    timeline.enter(waysIn.map(({ order }) => leftInFlight[order]));
    const start = timeline.now;
    let lastUnit: Unit | undefined;
    for (const instruction of block.instructions) {
      const { pipe, busy } = timeline.issue(instruction);
      if (pipe !== Pipe.None) pipeCycles.set(pipe, (pipeCycles.get(pipe) ?? 0) + busy * block.frequency);
      const { unit } = instructions[instruction.opcode]!;
      if (unit !== lastUnit && (unit === Unit.Vmem || unit === Unit.Flat)) vmemClauses++;
      if (unit !== lastUnit && unit === Unit.Smem) smemClauses++;
      lastUnit = unit;
    }
    leftInFlight.push(timeline.inFlight);
    latency += (timeline.now - start) * block.frequency;
  }

  // Waves hide each other's stalls, until the busiest pipe is never idle.
  const cyclesPerWave = Math.max(latency / wavesPerSimd, ...pipeCycles.values());
  return {
    latency: Math.round(latency),
    inverseThroughput: Math.round((cyclesPerWave * 64) / waveSize),
    vmemClauses,
    smemClauses,
  };
}
