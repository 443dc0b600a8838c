/** Lowered inputs and outputs at constant places. */
import { Attribute, DataType, list, type Builder, type Instr, type Op } from "@wavesmith/ir";
import { firstLocation, MAX_SLOTS, tooManySlots } from "../io-slots.ts";

export function dataBits(access: Instr): number {
  return access.info.writes ? access.sources[0].bits : access.bits;
}

/** A store of `data`, or a load of one component, like `model` but at a constant place. */
export function buildAt(
  b: Builder,
  model: Instr,
  op: Op,
  offset: number,
  component: number,
  data: Instr | undefined,
): Instr {
  const isBuiltIn = model.get(Attribute.built_in) !== 0;
  const where = b.int(isBuiltIn ? offset : 0);
  const sources = data ? list(data, where) : list(where);
  if (model.info.convergent) sources.push(model.sources[1]);
  const bits = data ? 0 : Math.min(dataBits(model), 32);
  const access = b.insert(op, bits, data ? 0 : 1, sources, model.attributesFor(op));
  access.set(Attribute.component, component);
  access.set(Attribute.slot_count, 0);
  if (data) access.set(Attribute.write_mask, 0);
  if (dataBits(model) === 64) access.set(Attribute.data_type, DataType.uint);
  if (isBuiltIn) return access;
  const location = firstLocation(model) + offset;
  const isPacked = model.get(Attribute.half_slot);
  access.set(Attribute.slot, isPacked ? location >> 1 : location);
  access.set(Attribute.high_half, isPacked && (location & 1) === 1);
  return access;
}

/** A small number for a location. Built-ins come first. */
export function locationKey(access: Instr, offset: number): number {
  const builtIn = access.get(Attribute.built_in);
  const location = builtIn ? offset : firstLocation(access) + offset;
  if (location >= 2 * MAX_SLOTS) throw tooManySlots(location, access);
  return (builtIn ? -builtIn : access.get(Attribute.blend_index)) * 2 * MAX_SLOTS + location;
}
