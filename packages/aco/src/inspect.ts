/** Explains a compiled shader's use of registers to its author. None of this runs unless it is asked for. */
import type { SourcePosition } from "@wavesmith/ir";
import type { MachineInstruction } from "@wavesmith/isa";
import { sharedVgprCost, type Occupancy, type RegisterCounts } from "./abi/occupancy.ts";
import type { Code } from "./emit/code.ts";
import { Kind } from "./machine/value.ts";

export interface Inspection {
  /** For each instruction of the code, the registers that hold a value while it runs. */
  readonly live: readonly RegisterCounts[];
  readonly occupancy: OccupancyExplanation;
}

/** `hardware` means that the SIMD is full, and `workgroup` that no further whole workgroup of this size fits. */
export type OccupancyLimit = "hardware" | "vgprs" | "sgprs" | "lds" | "workgroup";

export interface OccupancyExplanation {
  readonly wavesPerSimd: number;
  /** What a SIMD of this chip can hold of any shader. */
  readonly maxWavesPerSimd: number;
  /** Each resource that would have to shrink for another wave to fit. Never empty. */
  readonly limitedBy: readonly OccupancyLimit[];
  /** The registers that the code names, before they are rounded up to the chip's granule. */
  readonly used: RegisterCounts;
  /** The next step up, and how much less of each resource reaches it. Absent if no saving would. */
  readonly gain?: OccupancyGain;
  /** Where the most VGPRs are live. */
  readonly peak: PressurePeak;
  /** Waves against VGPRs, with all else as it is. Each step holds up to and including its `vgprs`. */
  readonly curve: readonly OccupancyStep[];
}

export interface OccupancyGain {
  readonly wavesPerSimd: number;
  readonly fewerVgprs: number;
  readonly fewerSgprs: number;
  readonly fewerLdsBytes: number;
}

export interface PressurePeak {
  readonly vgprs: number;
  /** An index into the shader's instructions. */
  readonly instruction: number;
  readonly file?: string;
  readonly line?: number;
}

export interface OccupancyStep {
  readonly vgprs: number;
  readonly wavesPerSimd: number;
}

interface Usage extends RegisterCounts {
  readonly ldsBytes: number;
}

const LEAST: Usage = { vgprs: 1, sgprs: 1, ldsBytes: 0 };

/** Has the expansion of the code record each instruction's demand. */
export function prepareInspection(code: Code): void {
  code.demands = new Map();
  // A block that only turns lanes on and off is in no lane's path, but what the next one needs passes through it.
  let passing = 0;
  for (const block of code.program.blocks.toReversed()) {
    if (block.logicalPredecessors.length > 0 || block.index === 0) {
      const arriving = [...block.liveIn[Kind.Vector], ...block.phis.map(({ result }) => result)];
      passing = arriving.reduce((sum, { kind, size }) => (kind === Kind.Vector ? sum + size : sum), 0);
    } else for (const inst of block.body) inst.vgprDemand = Math.max(inst.vgprDemand, passing);
  }
}

/** The code must have been expanded after `prepareInspection`. */
export function inspect(code: Code, named: RegisterCounts, occupancy: Occupancy): Inspection {
  const { spillVgprs } = code.program;
  const live: RegisterCounts[] = [];
  let peak: PressurePeak = { vgprs: -1, instruction: 0 };
  // A prologue runs with the arguments live, which the first instruction defines.
  const [start] = code.program.blocks[0].body;
  let counts: RegisterCounts = { sgprs: start.sgprDemand, vgprs: start.vgprDemand };
  let position: SourcePosition | undefined;
  const visit = (instruction: MachineInstruction): void => {
    // Waits, hazard guards and branches come later than the demand, and change nothing that is live.
    const demand = code.demands?.get(instruction);
    if (demand) counts = { sgprs: demand.sgprs, vgprs: demand.vgprs + spillVgprs };
    position = code.positions.get(instruction) ?? position;
    const placesPeak = counts.vgprs === peak.vgprs && !peak.line && position?.line;
    if (counts.vgprs > peak.vgprs || placesPeak) {
      const place = position?.line ? { file: position.file, line: position.line } : {};
      peak = { vgprs: counts.vgprs, instruction: live.length, ...place };
    }
    live.push(counts);
  };
  for (const { instructions } of code.blocks) instructions.forEach(visit);
  return { live, occupancy: explainOccupancy(code, named, occupancy, peak) };
}

function explainOccupancy(
  { program }: Code,
  used: RegisterCounts,
  occupancy: Occupancy,
  peak: PressurePeak,
): OccupancyExplanation {
  const { addressableVgprs, maxWavesPerSimd } = program.chip;
  const wavesWith = ({ sgprs, vgprs, ldsBytes }: Usage): number => {
    const allocated = occupancy.allocation({ sgprs, vgprs }).vgprs + sharedVgprCost(program.sharedVgprs);
    return occupancy.wavesPerSimd({ sgprs, vgprs: allocated }, ldsBytes);
  };
  const usage: Usage = { vgprs: used.vgprs, sgprs: used.sgprs, ldsBytes: program.ldsBytes };
  const wavesPerSimd = wavesWith(usage);
  const gain = wavesWith(LEAST) > wavesPerSimd ? findGain(usage, wavesWith) : undefined;

  const limitedBy: OccupancyLimit[] = [];
  if (gain?.fewerVgprs) limitedBy.push("vgprs");
  if (gain?.fewerSgprs) limitedBy.push("sgprs");
  if (gain?.fewerLdsBytes) limitedBy.push("lds");
  if (!gain) limitedBy.push(wavesPerSimd >= maxWavesPerSimd ? "hardware" : "workgroup");

  const curve: OccupancyStep[] = [];
  const { sgprs, ldsBytes } = usage;
  const { vgprGranule } = occupancy.wave;
  for (let below = 0; below < addressableVgprs; below += vgprGranule) {
    const vgprs = Math.min(below + vgprGranule, addressableVgprs);
    const step = { vgprs, wavesPerSimd: wavesWith({ vgprs, sgprs, ldsBytes }) };
    if (curve.at(-1)?.wavesPerSimd === step.wavesPerSimd) curve.pop();
    curve.push(step);
  }
  return { wavesPerSimd, maxWavesPerSimd, limitedBy, used, ...(gain && { gain }), peak, curve };
}

/** Each resource limits the waves by itself, so each is searched with the others at their least. */
function findGain(usage: Usage, wavesWith: (usage: Usage) => number): OccupancyGain {
  const waves = wavesWith(usage);
  const most = (resource: keyof Usage): number => {
    let low = LEAST[resource];
    let high = usage[resource];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (wavesWith({ ...LEAST, [resource]: middle }) > waves) low = middle;
      else high = middle - 1;
    }
    return high;
  };
  const goal: Usage = { vgprs: most("vgprs"), sgprs: most("sgprs"), ldsBytes: most("ldsBytes") };
  return {
    wavesPerSimd: wavesWith(goal),
    fewerVgprs: usage.vgprs - goal.vgprs,
    fewerSgprs: usage.sgprs - goal.sgprs,
    fewerLdsBytes: usage.ldsBytes - goal.ldsBytes,
  };
}
