/** What a shader's register values tell the hardware. */
import {
  findChip,
  Generation,
  scratchGranule,
  SPI_TMPRING_SIZE,
  unpackRegister,
  type Chip,
  type HardwareRegister,
  type ShaderBinary,
} from "@wavesmith/isa";
import { EmulatorError } from "../../core/error.ts";

export interface Settings {
  readonly chip: Chip;
  readonly waveSize: 32 | 64;
  readonly vgprs: number;
  /** VGPRs after the ordinary ones, of which both halves of a wave64 see the same 32 lanes. */
  readonly sharedVgprs: number;
  /** With VCC and flat scratch. From GFX10 every wave has them all, and this is `Infinity`. */
  readonly sgprs: number;
  /** The SGPR after the last one that the driver fills. */
  readonly userSgprsEnd: number;
  readonly ldsBytes: number;
  /** Undefined if the wave has no scratch memory. */
  readonly scratchBytesPerWave: number | undefined;
  /** Whether samples and other loads are counted in one order. */
  readonly memoryOrdered: boolean;
  /** What `HW_REG_MODE` starts as. */
  readonly mode: number;
}

/** The fields of any stage's resource registers. Those that a stage lacks count as 0. */
export interface ResourceFields {
  readonly vgprs: number;
  readonly sgprs?: number;
  readonly sharedVgprs?: number;
  readonly floatMode: number;
  readonly dx10Clamp: number;
  readonly ieeeMode: number;
  readonly memOrdered: number;
  readonly scratchEnable: number;
  readonly userSgprs: number;
  readonly userSgprsHigh?: number;
  readonly ldsSize?: number;
}

/** A shader's register values, by field. */
export class ShaderRegisters {
  readonly chip: Chip;
  private readonly binary: ShaderBinary;

  constructor(binary: ShaderBinary, stage: ShaderBinary["stage"]) {
    const chip = findChip(binary.target);
    if (!chip || chip.generation > Generation.gfx11_5) {
      throw new EmulatorError("unsupported", `the emulator cannot run ${binary.target} code`);
    }
    if (binary.stage !== stage) {
      throw new EmulatorError("bad-program", `a ${binary.stage} shader cannot run as the ${stage} stage`);
    }
    this.chip = chip;
    this.binary = binary;
  }

  /** `name` is for a register that is programmed under another name than that of its layout. */
  read<Fields>(register: HardwareRegister<Fields>, name = register.name): Fields {
    const word = this.binary.registers[name];
    if (word === undefined) throw new EmulatorError("bad-program", `the shader does not set ${name}`);
    return unpackRegister(register, this.chip.generation, word);
  }

  /** For a register that may be left at zero. */
  optional<Fields>(register: HardwareRegister<Fields>): Fields {
    return unpackRegister(register, this.chip.generation, this.binary.registers[register.name] ?? 0);
  }

  settings(fields: ResourceFields, firstUserSgpr = 0, scratchSize = SPI_TMPRING_SIZE): Settings {
    const { chip } = this;
    const { target, waveSize } = this.binary;
    const waveLimits = waveSize === 32 ? chip.wave32 : chip.wave64;
    if (!waveLimits) throw new EmulatorError("bad-program", `${target} has no wave${waveSize}`);
    const { sgprs = 0, sharedVgprs = 0, userSgprsHigh = 0, ldsSize = 0 } = fields;
    const ldsBytes = ldsSize * chip.ldsEncodingGranule;
    if (ldsBytes > chip.ldsBytesPerWorkgroup) {
      throw new EmulatorError(
        "limit",
        `${target} has ${chip.ldsBytesPerWorkgroup} bytes of LDS, not ${ldsBytes}`,
      );
    }
    const isRdna = chip.generation >= Generation.gfx10;
    return {
      chip,
      waveSize,
      vgprs: (fields.vgprs + 1) * waveLimits.vgprEncodingGranule,
      sharedVgprs: 8 * sharedVgprs,
      sgprs: isRdna ? Infinity : 8 * (sgprs + 1),
      userSgprsEnd: firstUserSgpr + fields.userSgprs + 32 * userSgprsHigh,
      ldsBytes,
      scratchBytesPerWave: fields.scratchEnable
        ? this.read(scratchSize).waveSize * scratchGranule(chip.generation)
        : undefined,
      memoryOrdered: !isRdna || fields.memOrdered === 1,
      mode: fields.floatMode | (fields.dx10Clamp << 8) | (fields.ieeeMode << 9),
    };
  }
}
