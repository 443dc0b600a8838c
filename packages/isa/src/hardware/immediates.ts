/** What the immediates of control instructions say. */
import type { Generation } from "../generated/chips.ts";
import { DELAY_FIELDS, DEPENDENCIES_FIELDS, HARDWARE_REGISTER_FIELDS } from "../generated/immediates.ts";
import {
  DELAY_DEPENDENCY_NAMES,
  EXPORT_TARGET_NAMES,
  HARDWARE_REGISTER_NAMES,
  MESSAGE_NAMES,
  PARAMETER_NAMES,
} from "../generated/names.ts";
import { readField, valueOn, writeField, type Names } from "../symbols.ts";

export type DependencyCounter = "va_vdst" | "va_sdst" | "vm_vsrc" | "va_vcc" | "sa_sdst";

/** The bits of `s_waitcnt_depctr`'s immediate that a counter takes. */
export function dependencyBits(generation: Generation, counter: DependencyCounter): number {
  return writeField(valueOn(DEPENDENCIES_FIELDS, generation)[`depctr_${counter}`], 0, -1);
}

/** The bits that `s_getreg` or `s_setreg` names. */
export interface HardwareRegisterBits {
  /** Such as `HW_REG_MODE`; the number, if it has no name. */
  readonly name: string;
  readonly offset: number;
  readonly width: number;
}

export function hardwareRegisterBits(generation: Generation, immediate: number): HardwareRegisterBits {
  const fields = valueOn(HARDWARE_REGISTER_FIELDS, generation);
  const id = readField(fields.id, immediate);
  const [name] = Object.entries(valueOn(HARDWARE_REGISTER_NAMES, generation)).find(
    ([, value]) => value === id,
  ) ?? [String(id)];
  return {
    name,
    offset: readField(fields.offset, immediate),
    width: readField(fields.lastBit, immediate) + 1,
  };
}

/** Whether the immediate of `s_sendmsg` releases the wave's VGPRs. */
export function isReleaseMessage(generation: Generation, immediate: number): boolean {
  return immediate === valueOn(MESSAGE_NAMES, generation).MSG_DEALLOC_VGPRS;
}

/** Names bits of a hardware register, such as `HW_REG_MODE`; by default, all of them. */
export function packHardwareRegisterAccess(
  generation: Generation,
  name: string,
  shift = 0,
  width = 32,
): number {
  const { id, offset, lastBit } = valueOn(HARDWARE_REGISTER_FIELDS, generation);
  const number = valueOn(HARDWARE_REGISTER_NAMES, generation)[name] as number | undefined;
  if (number === undefined) throw new RangeError(`this generation has no register ${name}`);
  return writeField(id, 0, number) | writeField(offset, 0, shift) | writeField(lastBit, 0, width - 1);
}

/** The immediate of `s_delay_alu`: a dependency of the next instruction, and one of the instruction `skip` after that. */
export function packDelays(generation: Generation, first: number, skip: number, second: number): number {
  const { instid0, instskip, instid1 } = valueOn(DELAY_FIELDS, generation);
  return writeField(instid0, 0, first) | writeField(instskip, 0, skip) | writeField(instid1, 0, second);
}

const NAMED_VALUES = {
  delayDependency: DELAY_DEPENDENCY_NAMES,
  exportTarget: EXPORT_TARGET_NAMES,
  message: MESSAGE_NAMES,
  parameter: PARAMETER_NAMES,
};

/** The numbers of delays, export targets, messages or `v_interp_mov_f32`'s parameters, by their names in assembly text. */
export function namedValues(generation: Generation, kind: keyof typeof NAMED_VALUES): Partial<Names> {
  return valueOn(NAMED_VALUES[kind], generation);
}
