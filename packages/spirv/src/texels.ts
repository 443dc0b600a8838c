/** What image instructions and image atomics share. */
import {
  Access,
  axesOf,
  DataType,
  Dim,
  type AtomicOp,
  type Builder,
  type ImageFormat,
  type Instr,
} from "@wavesmith/ir";
import { invalid } from "./errors.ts";
import { blankList } from "./lists.ts";
import type { ImageShape, SpirvType } from "./module/types.ts";
import type { MemoryPointer } from "./values.ts";

export interface ImageAttributes {
  readonly dim: Dim;
  readonly array: boolean;
  readonly multisampled: boolean;
  readonly format: ImageFormat;
  readonly access: Access;
  readonly dataType: DataType;
  sparse: boolean;
  atomicOp: AtomicOp | undefined;
}

/** Every attribute that an image intrinsic may take, since adding to an object by spreading it is slow. */
export function imageAttributes(
  image: MemoryPointer,
  more = Access.none,
  dataType = dataTypeOf(image.type),
): ImageAttributes {
  const { dim, arrayed, multisampled, format } = image.type.image;
  const access = image.access | more;
  return { dim, array: arrayed, multisampled, format, access, dataType, sparse: false, atomicOp: undefined };
}

export function dataTypeOf({ base }: SpirvType): DataType {
  return base === "float" ? DataType.float : base === "int" ? DataType.int : DataType.uint;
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
  const count = axesOf(shape.dim) + (shape.arrayed && shape.dim !== Dim.cube ? 1 : 0);
  const axes = leading(given, count);
  const components = blankList<Instr>(4);
  for (let i = 0; i < 4; i++) components[i] = i < count ? signedWord(b, axes[i]) : b.undef(32);
  return b.vec(components);
}
