/** The IR's type for a variable. It has offsets and strides only where the storage class obeys them. */
import { arrayType, numericType, structType, type StructMember, type Type } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { SpvDecoration } from "../generated/enumerants.ts";
import { NO_DECORATIONS, type Decorations } from "./decorations.ts";
import { Kind, RUNTIME_LENGTH, type SpirvType } from "./types.ts";

export function freeLayout(type: SpirvType): Type {
  return (type.freeLayout ??= layOut(type, undefined));
}

/** A matrix's layout is on the struct member that holds it, perhaps inside arrays. */
export function explicitLayout(type: SpirvType, member: Decorations = NO_DECORATIONS): Type {
  if (member.has(SpvDecoration.MatrixStride) && type.withoutArrays.kind === Kind.matrix) {
    return layOut(type, member);
  }
  return (type.explicitLayout ??= layOut(type, NO_DECORATIONS));
}

/** Each element of the outer arrays is a buffer of its own, so they have no stride. */
export function bufferLayout(type: SpirvType): Type {
  return type.kind === Kind.array
    ? arrayType(bufferLayout(type.element!), lengthOf(type))
    : explicitLayout(type);
}

function lengthOf(type: SpirvType): number | undefined {
  return type.length === RUNTIME_LENGTH ? undefined : type.length;
}

/** `member` is undefined for a free layout. */
function layOut(type: SpirvType, member: Decorations | undefined): Type {
  if (type.isLeaf) return numericType(type.base, type.bits, type.size);
  switch (type.kind) {
    case Kind.matrix:
      return layOutMatrix(type, member);
    case Kind.array: {
      if (!member) return arrayType(freeLayout(type.element!), lengthOf(type));
      const stride = type.decorations.get(SpvDecoration.ArrayStride);
      return arrayType(explicitLayout(type.element!, member), lengthOf(type), stride);
    }
    case Kind.struct:
      return structType(
        type.members.map((_, position) => layOutMember(type, position, member !== undefined)),
      );
    case Kind.sampler:
      return { kind: "sampler" };
    case Kind.image:
    case Kind.sampledImage: {
      const { dim, arrayed, multisampled, isStorage } = type.image;
      const kind = type.kind === Kind.sampledImage ? "combined" : isStorage ? "image" : "texture";
      return { kind, dim, arrayed, multisampled };
    }
    case Kind.pointer:
      throw unsupported("a logical pointer in memory");
    default:
      throw invalid(`memory cannot hold the type %${type.id}`);
  }
}

function layOutMember(type: SpirvType, position: number, isExplicit: boolean): StructMember {
  const member = type.members[position];
  if (!isExplicit) return { type: freeLayout(member), offset: undefined };
  const decorations = type.decorationsOf(position);
  return { type: explicitLayout(member, decorations), offset: decorations.get(SpvDecoration.Offset) };
}

function layOutMatrix(type: SpirvType, member: Decorations | undefined): Type {
  const column = type.element!;
  const stride = member?.get(SpvDecoration.MatrixStride);
  if (!member?.has(SpvDecoration.RowMajor)) return arrayType(freeLayout(column), type.length, stride);
  return arrayType(numericType(type.base, type.bits, column.size, stride), type.length, type.bits / 8);
}
