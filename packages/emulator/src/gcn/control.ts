/** Branches, waits, barriers and hardware registers. */
import {
  BranchKind,
  EXEC,
  FLAT_SCRATCH,
  hardwareRegisterBits,
  isReleaseMessage,
  namedValues,
  Opcode,
  SCC,
  unpackWaitCounts,
  VCC,
  WaitCounter,
} from "@wavesmith/isa";
import { extractUnsigned, zeroExtend } from "@wavesmith/numerics";
import { EmulatorError } from "../core/error.ts";
import { WaveStatus } from "../core/scheduler.ts";
import { BRANCH_CONDITIONS } from "../generated/kernels.ts";
import { scalarPointer } from "./memory/flat.ts";
import { STAGE_MESSAGES } from "./port.ts";
import { ScalarSource } from "./scalar-source.ts";
import { undefinedValue, type WaveState } from "./state.ts";
import { unsupported, type Execute, type Site } from "./step.ts";

/** What a branch's meaning can ask. */
export interface BranchInputs {
  readonly scc: boolean;
  readonly vccz: boolean;
  readonly execz: boolean;
}

/** Reads each input only when it is asked for, since reading poison is a fault. */
class WaveConditions implements BranchInputs {
  private readonly wave: WaveState;

  constructor(wave: WaveState) {
    this.wave = wave;
  }

  get scc(): boolean {
    return this.wave.definedScalar(SCC, "a branch") !== 0;
  }

  get vccz(): boolean {
    return this.isZero(VCC);
  }

  get execz(): boolean {
    return this.isZero(EXEC);
  }

  private isZero(code: number): boolean {
    const { scalars, scalarPoison, halves } = this.wave;
    const last = code + halves - 1;
    if (((scalars[code] & ~scalarPoison[code]) | (scalars[last] & ~scalarPoison[last])) !== 0) return false;
    if ((scalarPoison[code] | scalarPoison[last]) !== 0) throw undefinedValue(code, "a branch", undefined);
    return true;
  }
}

export function branch(site: Site): Execute {
  const { instruction, info } = site;
  const { immediate } = instruction;
  switch (info.branch) {
    case BranchKind.End:
      return (wave) => {
        if (instruction.opcode === Opcode.s_endpgm_ordered_ps_done)
          wave.port.sendMessage(wave, "MSG_ORDERED_PS_DONE");
        wave.status = WaveStatus.Finished;
      };
    case BranchKind.Conditional: {
      const isTaken = BRANCH_CONDITIONS.get(instruction.opcode)!;
      return (wave) => {
        if (isTaken(new WaveConditions(wave))) wave.pc += immediate;
      };
    }
    case BranchKind.Always:
    case BranchKind.Call:
      return (wave) => {
        if (info.branch === BranchKind.Call) writePc(wave, instruction.definitions[0]);
        wave.pc += immediate;
      };
    default:
      throw unsupported(site);
  }
}

/** Before GFX12, the address is sign-extended from 48 bits. */
function writePc(wave: WaveState, code: number): void {
  const address = wave.code.address + 4 * wave.pc;
  wave.setScalar(code, 0, address, 0);
  wave.setScalar(code, 1, (Math.floor(address / 2 ** 32) << 16) >> 16, 0);
}

/** Saves the program counter if the instruction has a result, and jumps if it has an operand. */
export function movePc({ instruction: { definitions, operands } }: Site): Execute {
  return (wave) => {
    const target =
      operands.length === 0 ? wave.pc : (scalarPointer(wave, operands[0]) - wave.code.address) / 4;
    if (definitions.length > 0) writePc(wave, definitions[0]);
    wave.pc = target;
  };
}

export function barrier(): Execute {
  return (wave) => {
    wave.status = WaveStatus.AtBarrier;
  };
}

export function illegal(): Execute {
  return () => {
    throw new EmulatorError("bad-program", "the instruction raises an exception");
  };
}

function waitFor({ vm, exp, lgkm }: { vm: number; exp: number; lgkm: number }): Execute {
  return ({ waits }) => {
    waits.retire(WaitCounter.Vm, vm);
    waits.retire(WaitCounter.Exp, exp);
    waits.retire(WaitCounter.Lgkm, lgkm);
  };
}

export function wait({ instruction, settings }: Site): Execute {
  return waitFor(unpackWaitCounts(settings.chip.generation, instruction.immediate));
}

export function waitIdle(): Execute {
  return ({ waits }) => waits.retireAll();
}

export function sleep(): Execute {
  return (wave) => {
    wave.status = WaveStatus.Yielding;
  };
}

export function waitEvent({ instruction }: Site): Execute {
  const skipsExportReady = (instruction.immediate & 1) !== 0;
  return (wave) => {
    if (skipsExportReady || wave.port.isExportReady()) return;
    wave.pc--;
    wave.status = WaveStatus.Yielding;
  };
}

export function waitCounter(site: Site): Execute {
  const { instruction, info } = site;
  const extra = new ScalarSource(site, instruction.operands[0]);
  return (wave) => wave.waits.retire(info.counter!, instruction.immediate + extra.defined(wave, "a wait"));
}

export function sendMessage(site: Site): Execute {
  const { instruction, settings } = site;
  const { generation } = settings.chip;
  if (isReleaseMessage(generation, instruction.immediate)) return (wave) => void wave.poison.fill(-1);
  const numbers = namedValues(generation, "message");
  const name = STAGE_MESSAGES.find((name) => numbers[name] === instruction.immediate);
  if (!name) throw unsupported(site, `the message ${instruction.immediate}`);
  return (wave) => wave.port.sendMessage(wave, name);
}

export function readClock({ instruction }: Site): Execute {
  return (wave) => {
    wave.setScalar(instruction.definitions[0], 0, wave.clock, 0);
    wave.setScalar(instruction.definitions[0], 1, wave.clock / 2 ** 32, 0);
  };
}

function withField(word: number, offset: number, width: number, value: number): number {
  const field = zeroExtend(-1, width) << offset;
  return (word & ~field) | ((value << offset) & field);
}

export function getRegister(site: Site): Execute {
  const { immediate, definitions } = site.instruction;
  const { name, offset, width } = hardwareRegisterBits(site.settings.chip.generation, immediate);
  if (name !== "HW_REG_MODE" && name !== "HW_REG_SHADER_CYCLES") throw unsupported(site, `hwreg(${name})`);
  return (wave) => {
    const word = name === "HW_REG_MODE" ? wave.mode.bits : wave.clock;
    wave.setScalar(definitions[0], 0, extractUnsigned(word, offset, width), 0);
  };
}

export function setRegister(site: Site): Execute {
  const { immediate, operands } = site.instruction;
  const { name, offset, width } = hardwareRegisterBits(site.settings.chip.generation, immediate);
  const source = new ScalarSource(site, operands[0]);
  if (name === "HW_REG_MODE") {
    return (wave) =>
      wave.mode.set(withField(wave.mode.bits, offset, width, source.defined(wave, "the float mode")));
  }
  if (name === "HW_REG_POPS_PACKER") {
    return (wave) => {
      wave.packer = withField(wave.packer, offset, width, source.defined(wave, "the packer"));
    };
  }
  const half = ["HW_REG_FLAT_SCR_LO", "HW_REG_FLAT_SCR_HI"].indexOf(name);
  if (half < 0 || width < 32) throw unsupported(site, `hwreg(${name})`);
  return (wave) => wave.setScalar(FLAT_SCRATCH, half, source.read(wave, 0), source.poison(wave, 0));
}

/** Sets the four bits of MODE from `offset`. */
export function setMode({ instruction }: Site, offset: number): Execute {
  return ({ mode }) => mode.set(withField(mode.bits, offset, 4, instruction.immediate));
}
