/** What the passes that resize explicit loads and stores share. */
import { Access, Attribute, Family, Operation, type Builder, type Instr } from "@wavesmith/ir";
import { alignmentWithin } from "../explicit-io/place.ts";

/** Whether it is a load or a store of consecutive bytes that may be made wider or narrower. */
export function isResizable(instr: Instr): boolean {
  const { operation, family } = instr.info;
  if (operation !== Operation.load && operation !== Operation.store) return false;
  if (family === Family.deref || !instr.has(Attribute.align)) return false;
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

  const values = attributes.map((attribute, slot) => {
    if (attribute === Attribute.base) return newBase;
    return attribute === Attribute.align ? align : model.attributes[slot];
  });
  return b.intrinsic(model.op, bits, typeof what === "number" ? what : 0, sources, values);
}
