/** The parts of the resource registers that every stage has. */
import { alignUp, Attribute, CompileError, FloatControl, type Shader } from "@wavesmith/ir";
import {
  DenormalMode,
  HW_REG_MODE,
  packRegister,
  RoundMode,
  scratchGranule,
  SPI_TMPRING_SIZE,
  type FieldValues,
  type HardwareRegister,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { SHARED_VGPR_GRANULE, type Occupancy, type RegisterCounts } from "./occupancy.ts";

const SGPR_ENCODING_GRANULE = 8;
const USER_SGPRS_FIELD_RANGE = 32;

/** What a wave takes, in the units of the fields that declare it. */
export class WaveResources {
  readonly vgprs: number;
  readonly sgprs: number;
  readonly sharedVgprs: number;
  readonly ldsSize: number;
  /** Of a wave. */
  readonly scratchSize: number;
  readonly floatModes: FloatModes;
  private readonly program: Program;

  constructor(program: Program, shader: Shader, named: RegisterCounts, occupancy: Occupancy) {
    const { generation, chip, scratchBytes, waveSize } = program;
    const { sgprs, vgprs } = occupancy.allocation(named);
    this.program = program;
    // Rounding up to the granule can pass the 256 VGPRs that the field holds.
    this.vgprs = Math.ceil(Math.min(vgprs, chip.addressableVgprs) / occupancy.wave.vgprEncodingGranule) - 1;
    this.sgprs = sgprs / SGPR_ENCODING_GRANULE - 1;
    this.sharedVgprs = Math.ceil(program.sharedVgprs / SHARED_VGPR_GRANULE);
    this.ldsSize = occupancy.ldsBytes / chip.ldsEncodingGranule;
    const granule = scratchGranule(generation);
    this.scratchSize = alignUp(scratchBytes * waveSize, granule) / granule;
    this.floatModes = floatModes(shader);
  }

  /** The first resource register of a graphics stage, from what all stages have and the stage's own fields. */
  first<Fields extends GraphicsRsrc1>(
    register: HardwareRegister<Fields>,
    own: NoInfer<FieldValues<Fields>>,
  ): number {
    const { generation } = this.program;
    const floatMode = packRegister(HW_REG_MODE, generation, this.floatModes);
    const common = { vgprs: this.vgprs, floatMode, dx10Clamp: true, memOrdered: true };
    return (
      (packRegister<GraphicsRsrc1>(register, generation, common) |
        packRegister(register, generation, own)) >>>
      0
    );
  }

  second<Fields extends GraphicsRsrc2>(
    register: HardwareRegister<Fields>,
    userSgprs: number,
    own: NoInfer<FieldValues<Fields>>,
  ): number {
    const { generation } = this.program;
    const common = {
      scratchEnable: this.scratchSize > 0,
      userSgprs: userSgprs % USER_SGPRS_FIELD_RANGE,
      userSgprsHigh: userSgprs >= USER_SGPRS_FIELD_RANGE,
      sharedVgprs: this.sharedVgprs,
    };
    return (
      (packRegister<GraphicsRsrc2>(register, generation, common) |
        packRegister(register, generation, own)) >>>
      0
    );
  }

  addGraphicsScratch(registers: Record<string, number>): void {
    if (this.scratchSize === 0) return;
    registers.SPI_TMPRING_SIZE = packRegister(SPI_TMPRING_SIZE, this.program.generation, {
      waveSize: this.scratchSize,
    });
  }
}

type GraphicsRsrc1 = Record<"vgprs" | "floatMode" | "dx10Clamp" | "memOrdered", number>;
type GraphicsRsrc2 = Record<"scratchEnable" | "userSgprs" | "userSgprsHigh" | "sharedVgprs", number>;

interface FloatModes {
  readonly round32: RoundMode;
  readonly round16And64: RoundMode;
  readonly denormal32: DenormalMode;
  readonly denormal16And64: DenormalMode;
}

function floatModes(shader: Shader): FloatModes {
  const single = shader.get(Attribute.float32_controls);
  const halfAndDouble = sharedControls(shader);
  return {
    round32: roundMode(single),
    round16And64: roundMode(halfAndDouble),
    denormal32: denormalMode(single),
    denormal16And64: denormalMode(halfAndDouble),
  };
}

/** Halves and doubles share one mode. */
function sharedControls(shader: Shader): FloatControl {
  const controls = shader.get(Attribute.float16_controls) | shader.get(Attribute.float64_controls);
  const asksBoth = (choices: FloatControl): boolean => (controls & choices) === choices;
  if (
    asksBoth(FloatControl.denorm_flush | FloatControl.denorm_preserve) ||
    asksBoth(FloatControl.round_to_even | FloatControl.round_to_zero)
  ) {
    throw new CompileError(
      "unsupported",
      "16-bit and 64-bit floats cannot have different rounding or denormal modes",
    );
  }
  return controls;
}

function roundMode(controls: FloatControl): RoundMode {
  return controls & FloatControl.round_to_zero ? RoundMode.TowardZero : RoundMode.NearestEven;
}

function denormalMode(controls: FloatControl): DenormalMode {
  return controls & FloatControl.denorm_flush ? DenormalMode.FlushBoth : DenormalMode.Keep;
}
