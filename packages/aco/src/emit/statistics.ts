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

const NO_INSTRUCTIONS = Object.values(Unit)
  .filter((unit) => typeof unit === "number")
  .map(() => 0);

const ESTIMATE = Symbol("estimate");

/** All statistics share these getters, and so have one shape. */
const ESTIMATED = (["latency", "inverseThroughput", "vmemClauses", "smemClauses"] as const).map((name) => ({
  name,
  getter: {
    enumerable: true,
    configurable: true,
    get(this: { [ESTIMATE](): CostEstimate }): number {
      return this[ESTIMATE]()[name];
    },
  },
}));

export function gatherStatistics(code: Code, named: RegisterCounts, occupancy: Occupancy): ShaderStats {
  const { program, opcodes, bytes, dataOffset } = code;
  const byUnit = NO_INSTRUCTIONS.slice();
  let branches = 0;
  for (let i = 0; i < opcodes.length; i++) {
    const { unit, branch } = program.instructions[opcodes[i]]!;
    byUnit[unit]++;
    if (branch !== BranchKind.None && branch !== BranchKind.End) branches++;
  }
  const { vgprs, sgprs } = occupancy.allocation(named);
  const counts = {
    instructions: opcodes.length,
    codeBytes: bytes.length,
    waveSize: program.waveSize,
    vgprs,
    sgprs,
    spilledVgprs: program.spilled[Kind.Vector],
    spilledSgprs: program.spilled[Kind.Scalar],
    ldsBytes: occupancy.ldsBytes,
    scratchBytes: program.scratchBytes * program.waveSize,
    wavesPerSimd: occupancy.wavesPerSimd({
      sgprs: named.sgprs,
      vgprs: vgprs + sharedVgprCost(program.sharedVgprs),
    }),
    valu: byUnit[Unit.Valu] + byUnit[Unit.Transcendental],
    salu: byUnit[Unit.Salu],
    vmem: byUnit[Unit.Vmem] + byUnit[Unit.Flat],
    smem: byUnit[Unit.Smem],
    branches,
    copies: code.copies,
  };
  return withEstimates(counts, dataOffset ? bytes.subarray(0, dataOffset) : bytes, program.chip);
}

/** Estimating decodes the whole program, so it waits until a figure is read, as spreading and JSON also do. */
function withEstimates(
  counts: Omit<ShaderStats, keyof CostEstimate>,
  bytes: Uint8Array,
  chip: Chip,
): ShaderStats {
  const { waveSize, wavesPerSimd } = counts;
  let known: CostEstimate | undefined;
  const value = (): CostEstimate => (known ??= estimateCost(bytes, { chip, waveSize, wavesPerSimd }));
  Object.defineProperty(counts, ESTIMATE, { value });
  for (const { name, getter } of ESTIMATED) Object.defineProperty(counts, name, getter);
  return counts as ShaderStats;
}
