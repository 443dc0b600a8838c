/** Conversions between 32 and 16 bits, of whole vectors. */
import { Attribute, conversionOp, DataType, Op } from "@wavesmith/ir";
import type { BaseType, Builder, Instr } from "@wavesmith/ir";
import { SMALLEST_NORMAL } from "@wavesmith/numerics";
import { componentOf } from "../../memory/components.ts";

export function baseTypeOf(access: Instr): BaseType {
  return DataType[access.get(Attribute.data_type)] as BaseType;
}

/** Makes a store narrow its data first. */
export function narrowStore(builder: Builder, store: Instr, base: BaseType): void {
  const position = store.info.dataSource!;
  builder.moveBefore(store);
  const parts = builder.split(store.sources[position]);
  const op = base === "float" ? Op.f2fmp : Op.i2imp;
  store.setSource(position, builder.vec(parts.map((part) => builder.alu(op, [part]))));
}

/** Replaces a load with one of 16 bits whose result is widened. Returns the new load. */
export function narrowLoad(builder: Builder, load: Instr, base: BaseType): Instr {
  const narrow = builder.moveBefore(load).intrinsicLike(load, load.op, load.sources.slice(), 16);
  load.replaceWith(builder.vec(builder.split(narrow).map((part) => builder.convert(part, base, base, 32))));
  return narrow;
}

/**
 * The 16-bit scalars that give this 32-bit value exactly when widened as one of `bases`, if all its components have
 * one: each must be undef, a widening, or a constant that fits.
 */
export function narrowParts(builder: Builder, value: Instr, bases: readonly BaseType[]): Instr[] | undefined {
  if (value.bits !== 32) return undefined;
  const parts: Instr[] = [];
  for (let i = 0; i < value.components; i++) {
    const scalar = componentOf(value, i).value;
    const part = bases.map((base) => narrowScalar(builder, scalar, base)).find((found) => found);
    if (!part) return undefined;
    parts.push(part);
  }
  return parts;
}

function narrowScalar(builder: Builder, value: Instr, base: BaseType): Instr | undefined {
  if (value.op === Op.undef) return builder.undef(16);
  if (value.op === conversionOp(base, base, 32))
    return value.sources[0].bits === 16 ? value.sources[0] : undefined;
  if (!value.isConstant) return undefined;
  if (base === "float") {
    const { floatValue } = value;
    const half = builder.float(floatValue, 16);
    const isNormal = floatValue === 0 || Math.abs(floatValue) >= SMALLEST_NORMAL[16];
    return isNormal && half.floatValue === floatValue ? half : undefined;
  }
  const short = builder.int(value.low, 16);
  return (base === "int" ? short.signedValue === value.signedValue : short.low === value.low)
    ? short
    : undefined;
}
