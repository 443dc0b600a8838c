/** The types of variables. Values have no type, only a width and a component count. */
import { Dim } from "./generated/enums.ts";
import type { BaseType } from "./op-info.ts";

/** A scalar or a vector. A matrix is an array of its columns; if it is row-major, they have a stride. */
export interface NumericType {
  readonly kind: "numeric";
  readonly base: BaseType;
  readonly bits: number;
  readonly components: number;
  /** Bytes from one component to the next, where they are not adjacent. */
  readonly stride: number | undefined;
}

export interface ArrayType {
  readonly kind: "array";
  readonly element: Type;
  /** Undefined for a runtime-sized array. */
  readonly length: number | undefined;
  /** Undefined where the layout is up to the compiler. */
  readonly stride: number | undefined;
}

export interface StructMember {
  readonly type: Type;
  /** Undefined where the layout is up to the compiler. */
  readonly offset: number | undefined;
}

export interface StructType {
  readonly kind: "struct";
  readonly members: readonly StructMember[];
}

/** An `image` is for storage, a `texture` is sampled, and a `combined` one brings its sampler. */
export interface ImageType {
  readonly kind: "image" | "texture" | "combined";
  readonly dim: Dim;
  readonly arrayed: boolean;
  readonly multisampled: boolean;
}

export interface HandleType {
  readonly kind: "sampler" | "counter";
}

export type Type = NumericType | ArrayType | StructType | ImageType | HandleType;

export function numericType(base: BaseType, bits: number, components = 1, stride?: number): NumericType {
  return { kind: "numeric", base, bits, components, stride };
}

export function arrayType(element: Type, length: number | undefined, stride?: number): ArrayType {
  return { kind: "array", element, length, stride };
}

export function structType(members: readonly StructMember[]): StructType {
  return { kind: "struct", members };
}

/** What indexing the type gives: an array's element or a vector's component. */
export function elementType(type: Type): Type | undefined {
  if (type.kind === "array") return type.element;
  return type.kind === "numeric" && type.components > 1 ? numericType(type.base, type.bits) : undefined;
}

/** The type inside all of its outer arrays. */
export function withoutArrays(type: Type): Type {
  return type.kind === "array" ? withoutArrays(type.element) : type;
}

/** How many elements its outer arrays have in all: 1 if there are none, undefined if one is runtime-sized. */
export function flatLength(type: Type): number | undefined {
  if (type.kind !== "array") return 1;
  const inner = flatLength(type.element);
  return inner === undefined || type.length === undefined ? undefined : inner * type.length;
}

/** How many components of an image coordinate come before the layer. */
export function axesOf(dim: Dim): number {
  if (dim === Dim["1d"] || dim === Dim.buffer) return 1;
  return dim === Dim["3d"] || dim === Dim.cube ? 3 : 2;
}

/** In a resource's type, an outer array with a stride is a buffer's contents, and one without is of descriptors. */
export function holdsDescriptors(type: Type): type is ArrayType & { stride: undefined } {
  return type.kind === "array" && type.stride === undefined;
}
