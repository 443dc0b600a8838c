/** What image instructions and image atomics share. */
import { DataType, Dim, type Access, type Builder, type ImageFormat, type Instr } from "@wavesmith/ir";
import { invalid } from "./errors.ts";
import type { ImageShape, SpirvType } from "./module/types.ts";
import type { MemoryPointer } from "./values.ts";

export interface ImageAttributes {
  readonly dim: Dim;
  readonly array: boolean;
  readonly multisampled: boolean;
  readonly format: ImageFormat;
  readonly access: Access;
}

export function imageAttributes(image: MemoryPointer, access: Access): ImageAttributes {
  const { dim, arrayed, multisampled, format } = image.type.image;
  return { dim, array: arrayed, multisampled, format, access: image.access | access };
}

export function dataTypeOf({ base }: SpirvType): DataType {
  return base === "float" ? DataType.float : base === "int" ? DataType.int : DataType.uint;
}

/** How many components a coordinate has before any layer. */
export function axisCount({ dim }: ImageShape): number {
  if (dim === Dim["1d"] || dim === Dim.buffer) return 1;
  return dim === Dim["3d"] || dim === Dim.cube ? 3 : 2;
}

export function leading(scalars: readonly Instr[], count: number): Instr[] {
  if (scalars.length < count) throw invalid(`an operand needs ${count} components`);
  return scalars.slice(0, count);
}

/** A signed integer of any width, as 32 bits. */
export function signedWord(b: Builder, value: Instr): Instr {
  return value.bits === 32 ? value : b.i2i32(value);
}

/** A storage image's coordinate, filled up to four components. A cube's face and layer are one. */
export function texelCoordinate(b: Builder, shape: ImageShape, given: readonly Instr[]): Instr {
  const count = axisCount(shape) + (shape.arrayed && shape.dim !== Dim.cube ? 1 : 0);
  const components = leading(given, count).map((axis) => signedWord(b, axis));
  while (components.length < 4) components.push(b.undef(32));
  return b.vec(components);
}
