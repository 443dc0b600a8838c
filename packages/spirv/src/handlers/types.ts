import { Dim, type BaseType } from "@wavesmith/ir";
import { invalid, pastLimit, unsupported } from "../errors.ts";
import { DIM, IMAGE_FORMAT, STORAGE_CLASS } from "../generated/enumerants.ts";
import { SpvOp } from "../generated/instructions.ts";
import { blankList } from "../lists.ts";
import { Kind, RUNTIME_LENGTH, SpirvType } from "../module/types.ts";
import type { Reader } from "../reader.ts";

const MAX_TYPE_DEPTH = 255;
/** What OpTypeImage's Sampled operand is for a storage image. */
const USED_WITHOUT_SAMPLER = 2;

function declare(r: Reader, kind: Kind, id = r.resultId): SpirvType {
  const type = new SpirvType(id, kind);
  type.decorations = r.module.decorations(id);
  r.values.defineType(type);
  return type;
}

function declareScalar(r: Reader, base: BaseType, bits: number): void {
  const type = declare(r, Kind.scalar);
  type.base = base;
  type.bits = bits;
  type.size = 1;
}

function declareSequence(r: Reader, kind: Kind, element: SpirvType, length: number): void {
  const type = declare(r, kind);
  type.base = element.base;
  type.bits = element.bits;
  type.element = element;
  type.length = length;
  type.size = 0;
  type.grow(element, length);
  contain(type, element);
}

function contain(type: SpirvType, part: SpirvType): void {
  if (part.kind === Kind.opaque) throw invalid(`the type %${part.id} cannot be part of another`);
  type.depth = Math.max(type.depth, part.depth + 1);
  if (type.depth > MAX_TYPE_DEPTH) throw pastLimit("the nesting of types", MAX_TYPE_DEPTH, "levels");
}

function shortLength(r: Reader): number {
  const length = r.word(1);
  if (length < 2 || length > 4) throw unsupported(`a length of ${length}`);
  return length;
}

export function opaqueType(r: Reader): void {
  declare(r, Kind.opaque);
}

export function boolType(r: Reader): void {
  declareScalar(r, "bool", 1);
}

export function intType(r: Reader): void {
  const bits = r.word(0);
  if (bits !== 8 && bits !== 16 && bits !== 32 && bits !== 64) throw unsupported(`a ${bits}-bit integer`);
  declareScalar(r, r.word(1) === 0 ? "uint" : "int", bits);
}

export function floatType(r: Reader): void {
  const bits = r.word(0);
  if (bits !== 16 && bits !== 32 && bits !== 64) throw unsupported(`a ${bits}-bit float`);
  if (r.operandCount > 1) throw unsupported("a float in another encoding than IEEE 754's");
  declareScalar(r, "float", bits);
}

export function vectorType(r: Reader): void {
  const component = r.values.type(r.word(0));
  if (component.kind !== Kind.scalar) throw invalid("a vector's components must be scalars");
  declareSequence(r, Kind.vector, component, shortLength(r));
}

export function matrixType(r: Reader): void {
  const column = r.values.type(r.word(0));
  if (column.kind !== Kind.vector || column.base !== "float") {
    throw invalid("a matrix's columns must be vectors of floats");
  }
  declareSequence(r, Kind.matrix, column, shortLength(r));
}

export function arrayType(r: Reader): void {
  const length = r.constant(1);
  const isNegative = r.typeOf(1).base === "int" && r.scalar(1).signedValue < 0;
  if (length === 0 || isNegative) throw invalid("an array's length must be at least 1");
  declareSequence(r, Kind.array, r.values.type(r.word(0)), length);
}

export function runtimeArrayType(r: Reader): void {
  declareSequence(r, Kind.array, r.values.type(r.word(0)), RUNTIME_LENGTH);
}

export function structType(r: Reader): void {
  const members = blankList<SpirvType>(r.operandCount);
  for (let i = 0; i < members.length; i++) members[i] = r.values.type(r.word(i));
  const type = declare(r, Kind.struct);
  const starts = blankList<number>(members.length);
  type.size = 0;
  for (let i = 0; i < members.length; i++) {
    starts[i] = type.size;
    type.grow(members[i], 1);
    contain(type, members[i]);
  }
  type.members = members;
  type.memberStarts = starts;
  type.memberDecorations = r.module.memberDecorations(type.id) ?? type.memberDecorations;
  type.length = members.length;
}

function declarePointer(r: Reader, id: number, storage: number): SpirvType {
  STORAGE_CLASS.check(storage);
  const type = declare(r, Kind.pointer, id);
  type.storage = storage;
  if (type.isPhysicalPointer) {
    type.bits = 64;
    type.size = 1;
  }
  return type;
}

export function pointerType(r: Reader): void {
  const pointee = r.values.type(r.word(1));
  const type = r.values.findType(r.resultId) ?? declarePointer(r, r.resultId, r.word(0));
  type.element = pointee;
  r.values.highestAccessCost = Math.max(r.values.highestAccessCost, pointee.accessCost);
}

export function forwardPointerType(r: Reader): void {
  const id = r.word(0);
  if (r.module.opcodeAt(r.module.definitionOf(id)) !== SpvOp.TypePointer)
    throw invalid(`%${id} is not a pointer type`);
  if (!r.values.findType(id)) declarePointer(r, id, r.word(1));
}

export function imageType(r: Reader): void {
  const texel = r.values.type(r.word(0));
  const dim = DIM.get(r.word(1));
  const type = declare(r, Kind.image);
  type.base = texel.base;
  type.image = {
    dim,
    arrayed: r.word(3) !== 0,
    multisampled: r.word(4) !== 0,
    isStorage: r.word(5) === USED_WITHOUT_SAMPLER || dim === Dim.subpass,
    format: IMAGE_FORMAT.get(r.word(6)),
  };
}

export function samplerType(r: Reader): void {
  declare(r, Kind.sampler);
}

export function sampledImageType(r: Reader): void {
  const image = r.values.type(r.word(0));
  if (image.kind !== Kind.image) throw invalid(`%${image.id} is not an image type`);
  const type = declare(r, Kind.sampledImage);
  type.base = image.base;
  type.image = image.image;
}
