import { BranchKind, estimateCost, Unit, type Chip, type CostEstimate } from "@wavesmith/isa";
import { sharedVgprCost, type Occupancy, type RegisterCounts } from "../abi/occupancy.ts";
import { Kind } from "../machine/value.ts";
import type { Code } from "./code.ts";

export interface ShaderStats extends CostEstimate {
  readonly instructions: number;
  readonly codeBytes: number;
  readonly waveSize: 32 | 64;
  /** What the hardware allocates: rounded up to the chip's granule. */
  readonly vgprs: number;
  readonly sgprs: number;
  readonly spilledVgprs: number;
  readonly spilledSgprs: number;
  /** For each workgroup. */
  readonly ldsBytes: number;
  /** For each wave. */
  readonly scratchBytes: number;
  readonly wavesPerSimd: number;
  readonly valu: number;
  readonly salu: number;
  readonly vmem: number;
  readonly smem: number;
  readonly branches: number;
  /** The moves and swaps that tuples, phis and split live ranges cost. */
  readonly copies: number;
}

export function gatherStatistics(code: Code, named: RegisterCounts, occupancy: Occupancy): ShaderStats {
  const { program } = code;
  const byUnit: number[] = [];
  let instructions = 0;
  let branches = 0;
  for (const block of code.blocks) {
    instructions += block.instructions.length;
    for (const { opcode } of block.instructions) {
      const { unit, branch } = program.instructions[opcode]!;
      byUnit[unit] = (byUnit[unit] ?? 0) + 1;
      if (branch !== BranchKind.None && branch !== BranchKind.End) branches++;
    }
  }
  const count = (...units: Unit[]): number => units.reduce((sum, unit) => sum + (byUnit[unit] ?? 0), 0);
  const { vgprs, sgprs } = occupancy.allocation(named);
  const counts = {
    instructions,
    codeBytes: code.bytes.length,
    waveSize: program.waveSize,
    vgprs,
    sgprs,
    spilledVgprs: program.spilled[Kind.Vector],
    spilledSgprs: program.spilled[Kind.Scalar],
    ldsBytes: occupancy.ldsBytes,
    scratchBytes: program.scratchBytes * program.waveSize,
    wavesPerSimd: occupancy.wavesPerSimd({ ...named, vgprs: vgprs + sharedVgprCost(program.sharedVgprs) }),
    valu: count(Unit.Valu, Unit.Transcendental),
    salu: count(Unit.Salu),
    vmem: count(Unit.Vmem, Unit.Flat),
    smem: count(Unit.Smem),
    branches,
    copies: code.copies,
  };
  return withEstimates(
    counts,
    code.dataOffset ? code.bytes.subarray(0, code.dataOffset) : code.bytes,
    program.chip,
  );
}

/** Estimating decodes the whole program, so it waits until a figure is read, as spreading and JSON also do. */
function withEstimates(
  counts: Omit<ShaderStats, keyof CostEstimate>,
  bytes: Uint8Array,
  chip: Chip,
): ShaderStats {
  const { waveSize, wavesPerSimd } = counts;
  let known: CostEstimate | undefined;
  const estimate = (): CostEstimate => (known ??= estimateCost(bytes, { chip, waveSize, wavesPerSimd }));
  return {
    ...counts,
    get latency(): number {
      return estimate().latency;
    },
    get inverseThroughput(): number {
      return estimate().inverseThroughput;
    },
    get vmemClauses(): number {
      return estimate().vmemClauses;
    },
    get smemClauses(): number {
      return estimate().smemClauses;
    },
  };
}
