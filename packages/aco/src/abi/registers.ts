/** The register values that a driver programs to dispatch a shader. */
import { alignUp, Attribute, CompileError, FloatControl, type Shader } from "@wavesmith/ir";
import {
  COMPUTE_NUM_THREAD,
  COMPUTE_PGM_RSRC1,
  COMPUTE_PGM_RSRC2,
  COMPUTE_PGM_RSRC3,
  COMPUTE_TMPRING_SIZE,
  DenormalMode,
  Generation,
  packRegister,
  RoundMode,
  scratchGranule,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Arguments } from "./arguments.ts";
import { SHARED_VGPR_GRANULE, type Occupancy, type RegisterCounts } from "./occupancy.ts";

const SGPR_ENCODING_GRANULE = 8;

export function computeRegisters(
  program: Program,
  shader: Shader,
  args: Arguments,
  named: RegisterCounts,
  occupancy: Occupancy,
): Record<string, number> {
  const { generation, chip, scratchBytes, waveSize } = program;
  const { sgprs } = occupancy.allocation(named);
  // Rounding up to the granule can pass the 256 VGPRs that the field holds.
  const vgprs = Math.min(occupancy.allocation(named).vgprs, chip.addressableVgprs);
  const single = shader.get(Attribute.float32_controls);
  const halfAndDouble = sharedControls(shader);
  const registers: Record<string, number> = {
    COMPUTE_PGM_RSRC1: packRegister(COMPUTE_PGM_RSRC1, generation, {
      vgprs: Math.ceil(vgprs / occupancy.wave.vgprEncodingGranule) - 1,
      sgprs: sgprs / SGPR_ENCODING_GRANULE - 1,
      round32: roundMode(single),
      round16And64: roundMode(halfAndDouble),
      denormal32: denormalMode(single),
      denormal16And64: denormalMode(halfAndDouble),
      dx10Clamp: true,
      wgpMode: true,
      memOrdered: true,
    }),
    COMPUTE_PGM_RSRC2: packRegister(COMPUTE_PGM_RSRC2, generation, {
      scratchEnable: scratchBytes > 0,
      userSgprs: args.userSgprs,
      workgroupIdX: args.workgroupId[0] !== undefined,
      workgroupIdY: args.workgroupId[1] !== undefined,
      workgroupIdZ: args.workgroupId[2] !== undefined,
      workgroupInfo: args.workgroupInfo !== undefined,
      lastLocalId: args.lastLocalId,
      ldsSize: occupancy.ldsBytes / chip.ldsEncodingGranule,
    }),
  };
  if (generation >= Generation.gfx10) {
    const sharedVgprs = Math.ceil(program.sharedVgprs / SHARED_VGPR_GRANULE);
    registers.COMPUTE_PGM_RSRC3 = packRegister(COMPUTE_PGM_RSRC3, generation, { sharedVgprs });
  }
  shader.workgroupSize.forEach((full, axis) => {
    registers[`COMPUTE_NUM_THREAD_${"XYZ"[axis]}`] = packRegister(COMPUTE_NUM_THREAD, generation, { full });
  });
  if (scratchBytes > 0) {
    const granule = scratchGranule(generation);
    const size = alignUp(scratchBytes * waveSize, granule) / granule;
    registers.COMPUTE_TMPRING_SIZE = packRegister(COMPUTE_TMPRING_SIZE, generation, { waveSize: size });
  }
  return registers;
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
