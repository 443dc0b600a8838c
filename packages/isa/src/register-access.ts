/** The immediate of s_getreg and s_setreg. */
import type { Generation } from "./generated/chips.ts";
import { HARDWARE_REGISTER_NAMES } from "./generated/names.ts";
import { HARDWARE_REGISTER_FIELDS } from "./generated/immediates.ts";
import { fieldLimit, valueOn, writeField } from "./symbols.ts";

/** Names all the bits of a hardware register, such as `HW_REG_MODE`. */
export function packHardwareRegisterAccess(generation: Generation, name: string): number {
  const { id, lastBit } = valueOn(HARDWARE_REGISTER_FIELDS, generation);
  const number = valueOn(HARDWARE_REGISTER_NAMES, generation)[name] as number | undefined;
  if (number === undefined) throw new RangeError(`this generation has no register ${name}`);
  return writeField(id, 0, number) | writeField(lastBit, 0, fieldLimit(lastBit));
}
