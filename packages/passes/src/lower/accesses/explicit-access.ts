/** What the passes that resize explicit loads and stores share. */
import { Access, Attribute, Family, Operation, OpSet, type Builder, type Instr } from "@wavesmith/ir";
import { alignmentWithin } from "../explicit-io/place.ts";

export const EXPLICIT_ACCESSES = OpSet.where(
  ({ operation, family, attributes }) =>
    (operation === Operation.load || operation === Operation.store) &&
    family !== Family.deref &&
    attributes.includes(Attribute.align),
);

/** Whether it is a load or a store of consecutive bytes that may be made wider or narrower. */
export function isResizable(instr: Instr): boolean {
  if (!EXPLICIT_ACCESSES.has(instr.op)) return false;
  return !(instr.get(Attribute.access) & Access.volatile) && instr.get(Attribute.write_mask) === 0;
}

/** The value that is loaded or stored. */
export function valueOf(access: Instr): Instr {
  const { dataSource } = access.info;
  return dataSource === undefined ? access : access.sources[dataSource];
}

/** What an access shows of the alignment of the address `shift` bytes from its own. */
export function alignmentFrom(access: Instr, shift: number): number {
  return alignmentWithin(access.get(Attribute.align) || valueOf(access).bits / 8, shift);
}

/** Builds an access like `model` at `shift` bytes from it: a store of the data, or a load of so many components. */
export function buildShifted(
  b: Builder,
  model: Instr,
  shift: number,
  align: number,
  what: Instr | number,
  bits = model.bits,
): Instr {
  const { offsetSource, dataSource, attributes } = model.info;
  const sources = model.sources.slice();
  const base = model.get(Attribute.base);
  const newBase = model.has(Attribute.base) ? Math.max(base + shift, 0) : 0;
  const rest = base + shift - newBase;
  const offset = sources[offsetSource!];
  if (rest !== 0) sources[offsetSource!] = b.iadd(offset, b.int(rest, offset.bits));
  if (typeof what !== "number") sources[dataSource!] = what;

  const values = model.attributes.slice();
  values[attributes.indexOf(Attribute.align)] = align;
  if (model.has(Attribute.base)) values[attributes.indexOf(Attribute.base)] = newBase;
  return b.intrinsic(model.op, bits, typeof what === "number" ? what : 0, sources, values);
}
