/** How many registers the allocator may hand out, given those that are kept above them. */
import { alignUp, CompileError } from "@wavesmith/ir";
import { Generation } from "@wavesmith/isa";
import type { Arguments } from "../abi/arguments.ts";
import { sharedVgprCost, type Occupancy, type RegisterCounts } from "../abi/occupancy.ts";
import type { Program } from "../machine/program.ts";
import { Kind } from "../machine/value.ts";
import { spill } from "./spill.ts";

/** Aligning scalar tuples can waste this many registers, however they are packed. */
const ALIGNMENT_SLACK = 3;
/** Expansion may take a spare pair of SGPRs, aligned; before GFX9, also four for the scratch descriptor. */
const SPARE_SGPRS = 3;
const SPARE_SGPRS_WITH_DESCRIPTOR = 9;
/** The share of a SIMD's wave slots below which no wave is given up to overlap loads. */
const FEWEST_WAVES_BY_CHOICE = 0.8;

export class RegisterBudget {
  private readonly program: Program;
  private readonly occupancy: Occupancy;
  private readonly args: Arguments;
  private readonly limit: RegisterCounts;
  private mostWaves = Infinity;

  constructor(program: Program, occupancy: Occupancy, args: Arguments, maxVgprs = Infinity) {
    this.program = program;
    this.occupancy = occupancy;
    this.args = args;
    const { sgprs, vgprs } = occupancy.registerLimit;
    const { vgprGranule } = occupancy.wave;
    if (maxVgprs < vgprGranule) {
      throw new CompileError(
        "limit",
        `a limit of ${maxVgprs} VGPRs is below the ${vgprGranule} that ${program.chip.name} allocates at least`,
      );
    }
    this.limit = { sgprs, vgprs: Math.min(vgprs, Math.floor(maxVgprs / vgprGranule) * vgprGranule) };
  }

  /** SGPRs go first, since they spill into VGPRs. */
  spillToLimit(): void {
    spill(this.program, Kind.Scalar, this.limit.sgprs - this.reserved.sgprs);
    if (this.reserved.vgprs >= this.limit.vgprs) {
      throw new CompileError(
        "limit",
        `spilled SGPRs and cross-lane code would fill all of the ${this.limit.vgprs} VGPRs that the shader may use`,
      );
    }
    spill(this.program, Kind.Vector, this.limit.vgprs - this.reserved.vgprs);
  }

  /** The most registers that still run as many waves as the program's demand allows. */
  atSameOccupancy(): RegisterCounts {
    const { occupancy, limit, reserved, needed } = this;
    const allowed = occupancy.registersFor(this.waves);
    return {
      sgprs: Math.max(Math.min(allowed.sgprs, limit.sgprs) - reserved.sgprs, needed.sgprs),
      vgprs: Math.max(Math.min(allowed.vgprs, limit.vgprs) - reserved.vgprs, needed.vgprs),
    };
  }

  /** Whether more waves would fit if the program needed fewer VGPRs. */
  get vgprsCostWaves(): boolean {
    return (
      this.waves < this.occupancy.wavesPerSimd({ sgprs: this.needed.sgprs + this.reserved.sgprs, vgprs: 1 })
    );
  }

  /** Gives up a wave for more VGPRs, unless that leaves too few, or gains none. Says whether it did. */
  giveUpWave(): boolean {
    const { occupancy, waves, limit } = this;
    const { vgprs } = occupancy.registersFor(waves - 1);
    const left = occupancy.wavesPerSimd({ sgprs: 0, vgprs });
    if (left < FEWEST_WAVES_BY_CHOICE * this.program.chip.maxWavesPerSimd) return false;
    if (vgprs > limit.vgprs || vgprs === occupancy.registersFor(waves).vgprs) return false;
    this.mostWaves = left;
    return true;
  }

  private get needed(): RegisterCounts {
    const [sgprs, vgprs] = this.program.demand;
    return { sgprs: Math.max(sgprs, this.args.sgprs), vgprs };
  }

  private get waves(): number {
    const { needed, reserved } = this;
    const registers = { sgprs: needed.sgprs + reserved.sgprs, vgprs: needed.vgprs + reserved.vgprs };
    return Math.min(this.occupancy.wavesPerSimd(registers), this.mostWaves);
  }

  private get reserved(): RegisterCounts {
    const { generation, demand, spillVgprs, sharedVgprs, keptMasks } = this.program;
    const spare = generation < Generation.gfx9 ? SPARE_SGPRS_WITH_DESCRIPTOR : SPARE_SGPRS;
    // Shared VGPRs follow the allocation, which is in whole granules.
    const forShared = alignUp(sharedVgprCost(sharedVgprs), this.occupancy.wave.vgprGranule);
    return {
      sgprs: spare + ALIGNMENT_SLACK + 2 * keptMasks,
      vgprs: demand[Kind.Linear] + spillVgprs + forShared,
    };
  }
}
