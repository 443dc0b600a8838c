/** What a shader's register values tell the hardware. */
import {
  COMPUTE_NUM_THREAD,
  COMPUTE_PGM_RSRC1,
  COMPUTE_PGM_RSRC2,
  COMPUTE_PGM_RSRC3,
  COMPUTE_TMPRING_SIZE,
  findChip,
  Generation,
  scratchGranule,
  unpackRegister,
  type Chip,
  type ComputePgmRsrc1Fields,
  type ComputePgmRsrc2Fields,
  type HardwareRegister,
  type ShaderBinary,
} from "@wavesmith/isa";
import type { Triple } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";

export interface Settings {
  readonly chip: Chip;
  readonly waveSize: 32 | 64;
  readonly vgprs: number;
  /** VGPRs after the ordinary ones, of which both halves of a wave64 see the same 32 lanes. */
  readonly sharedVgprs: number;
  /** With VCC and flat scratch. From GFX10 every wave has them all, and this is `Infinity`. */
  readonly sgprs: number;
  readonly ldsBytes: number;
  readonly scratchBytesPerWave: number;
  readonly workgroupSize: Triple;
  /** Whether samples and other loads are counted in one order. */
  readonly memoryOrdered: boolean;
  readonly mode: ComputePgmRsrc1Fields;
  readonly inputs: ComputePgmRsrc2Fields;
}

const MOST_INVOCATIONS = 1024;

export function readSettings(binary: ShaderBinary): Settings {
  const { target, waveSize, registers } = binary;
  const chip = findChip(target);
  if (!chip || chip.generation > Generation.gfx11_5) {
    throw new EmulatorError("unsupported", `the emulator cannot run ${target} code`);
  }
  const waveLimits = waveSize === 32 ? chip.wave32 : chip.wave64;
  if (!waveLimits) throw new EmulatorError("bad-program", `${target} has no wave${waveSize}`);

  const read = <Fields>(register: HardwareRegister<Fields>, ending = ""): Fields => {
    const word = registers[register.name + ending];
    if (word === undefined)
      throw new EmulatorError("bad-program", `the shader does not set ${register.name}${ending}`);
    return unpackRegister(register, chip.generation, word);
  };
  const mode = read(COMPUTE_PGM_RSRC1);
  const inputs = read(COMPUTE_PGM_RSRC2);
  const [x, y, z] = ["_X", "_Y", "_Z"].map((ending) => read(COMPUTE_NUM_THREAD, ending).full);
  if (x * y * z < 1 || x * y * z > MOST_INVOCATIONS) {
    throw new EmulatorError(
      "limit",
      `a workgroup has 1 to ${MOST_INVOCATIONS} invocations, not ${x} x ${y} x ${z}`,
    );
  }
  const ldsBytes = inputs.ldsSize * chip.ldsEncodingGranule;
  if (ldsBytes > chip.ldsBytesPerWorkgroup) {
    throw new EmulatorError(
      "limit",
      `${target} has ${chip.ldsBytesPerWorkgroup} bytes of LDS, not ${ldsBytes}`,
    );
  }
  const isRdna = chip.generation >= Generation.gfx10;
  const scratchUnits = inputs.scratchEnable ? read(COMPUTE_TMPRING_SIZE).waveSize : 0;
  return {
    chip,
    waveSize,
    vgprs: (mode.vgprs + 1) * waveLimits.vgprEncodingGranule,
    sharedVgprs: COMPUTE_PGM_RSRC3.name in registers ? 8 * read(COMPUTE_PGM_RSRC3).sharedVgprs : 0,
    sgprs: isRdna ? Infinity : 8 * (mode.sgprs + 1),
    ldsBytes,
    scratchBytesPerWave: scratchUnits * scratchGranule(chip.generation),
    workgroupSize: [x, y, z],
    memoryOrdered: !isRdna || mode.memOrdered === 1,
    mode,
    inputs,
  };
}
