/** How many waves fit on a SIMD, and how many registers a wave may take for that. */
import { alignUp } from "@wavesmith/ir";
import { Generation, type Chip, type WaveLimits } from "@wavesmith/isa";

export interface RegisterCounts {
  readonly sgprs: number;
  readonly vgprs: number;
}

/** Shared VGPRs come in eights, and are half as wide as a wave64's own. */
export const SHARED_VGPR_GRANULE = 8;

/** The ordinary VGPRs that a wave's shared ones are worth. */
export function sharedVgprCost(sharedVgprs: number): number {
  return alignUp(sharedVgprs, SHARED_VGPR_GRANULE) / 2;
}

/** Each workgroup of more than one wave holds one of a compute unit's barriers. */
const BARRIERS_PER_COMPUTE_UNIT = 16;
/** What every wave must declare on chips that cannot initialise a smaller set. */
const SGPRS_WITH_INIT_BUG = 96;

export class Occupancy {
  readonly wave: WaveLimits;
  private readonly chip: Chip;
  private readonly wavesPerWorkgroup: number;
  readonly ldsBytes: number;

  constructor(chip: Chip, waveSize: number, invocations: number, ldsBytes: number) {
    this.chip = chip;
    this.wave = waveSize === 32 ? chip.wave32! : chip.wave64;
    this.wavesPerWorkgroup = Math.ceil(invocations / waveSize);
    this.ldsBytes = alignUp(ldsBytes, chip.ldsGranule);
  }

  /** What the hardware sets aside for a wave that names these registers. */
  allocation({ sgprs, vgprs }: RegisterCounts): RegisterCounts {
    const declared = this.chip.features.sgprInitBug ? SGPRS_WITH_INIT_BUG : sgprs + this.hiddenSgprs;
    return {
      sgprs: alignUp(declared, this.chip.sgprGranule),
      vgprs: alignUp(Math.max(vgprs, 1), this.wave.vgprGranule),
    };
  }

  /** Only whole workgroups run, so they round the count that registers allow. */
  wavesPerSimd(registers: RegisterCounts, ldsBytes = this.ldsBytes): number {
    const { chip, wavesPerWorkgroup } = this;
    const { sgprs, vgprs } = this.allocation(registers);
    const byRegisters = Math.min(
      this.wave.physicalVgprs / vgprs,
      chip.physicalSgprs / sgprs,
      chip.maxWavesPerSimd,
    );
    const computeUnits = chip.generation >= Generation.gfx10 ? 2 : 1;
    const workgroups = Math.min(
      (Math.floor(byRegisters) * chip.simdsPerUnit) / wavesPerWorkgroup,
      chip.ldsBytesPerUnit / alignUp(ldsBytes, chip.ldsGranule),
      wavesPerWorkgroup > 1 ? BARRIERS_PER_COMPUTE_UNIT * computeUnits : Infinity,
    );
    return Math.ceil((Math.floor(workgroups) * wavesPerWorkgroup) / chip.simdsPerUnit);
  }

  /** The most registers that a wave may name if `waves` are to fit on a SIMD. */
  registersFor(waves: number): RegisterCounts {
    const { chip, wave } = this;
    const share = (physical: number, granule: number): number =>
      Math.floor(physical / waves / granule) * granule;
    const sgprs = chip.features.sgprInitBug
      ? SGPRS_WITH_INIT_BUG
      : share(chip.physicalSgprs, chip.sgprGranule);
    return {
      sgprs: Math.min(sgprs - this.hiddenSgprs, chip.addressableSgprs),
      vgprs: Math.min(share(wave.physicalVgprs, wave.vgprGranule), chip.addressableVgprs),
    };
  }

  /** With any more registers than these, not even one workgroup would fit. */
  get registerLimit(): RegisterCounts {
    return this.registersFor(Math.ceil(this.wavesPerWorkgroup / this.chip.simdsPerUnit));
  }

  /** Before GFX10, VCC comes out of a wave's SGPRs; so do the XNACK mask and flat scratch where they may be used. */
  private get hiddenSgprs(): number {
    const { generation, features } = this.chip;
    if (generation >= Generation.gfx10) return 0;
    return generation === Generation.gfx9 || features.xnack ? 6 : 2;
  }
}
