/** Sizes and offsets in bytes. An explicit stride or offset wins; elsewhere, each scalar is aligned to its size. */
import type { ArrayType, NumericType, StructType, Type } from "./types.ts";

interface StructLayout {
  readonly offsets: readonly number[];
  readonly size: number;
  readonly alignment: number;
}

const structLayouts = new WeakMap<StructType, StructLayout>();

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** A boolean takes a whole word in memory. */
function scalarSize({ bits }: NumericType): number {
  return bits === 1 ? 4 : bits / 8;
}

export function alignmentOf(type: Type): number {
  if (type.kind === "numeric") return scalarSize(type);
  if (type.kind === "array") return alignmentOf(type.element);
  return type.kind === "struct" ? structLayout(type).alignment : 4;
}

/** Bytes from one element or component to the next. */
export function strideOf(type: ArrayType | NumericType): number {
  return type.stride ?? (type.kind === "array" ? sizeOf(type.element) : scalarSize(type));
}

/** A runtime-sized array counts as empty. */
export function sizeOf(type: Type): number {
  if (type.kind === "numeric") return strideOf(type) * (type.components - 1) + scalarSize(type);
  if (type.kind === "struct") return structLayout(type).size;
  if (type.kind !== "array") return 4;
  if (!type.length) return 0;
  const elementSize = sizeOf(type.element);
  return (type.stride ?? elementSize) * (type.length - 1) + elementSize;
}

export function memberOffset(type: StructType, member: number): number {
  return type.members[member].offset ?? structLayout(type).offsets[member];
}

function structLayout(type: StructType): StructLayout {
  let layout = structLayouts.get(type);
  if (layout) return layout;
  const offsets: number[] = [];
  let end = 0;
  let alignment = 1;
  for (const member of type.members) {
    const offset = member.offset ?? alignUp(end, alignmentOf(member.type));
    offsets.push(offset);
    end = Math.max(end, offset + sizeOf(member.type));
    alignment = Math.max(alignment, alignmentOf(member.type));
  }
  layout = { offsets, size: alignUp(end, alignment), alignment };
  structLayouts.set(type, layout);
  return layout;
}
