import { Dim, ImageFormat, type BaseType, type Type } from "@wavesmith/ir";
import { invalid, pastLimit } from "../errors.ts";
import { SpvStorageClass } from "../generated/enumerants.ts";
import { NO_DECORATIONS, type Decorations } from "./decorations.ts";

export enum Kind {
  /** Void, or a function's type. */
  opaque,
  scalar,
  vector,
  matrix,
  array,
  struct,
  pointer,
  image,
  sampler,
  sampledImage,
}

export interface ImageShape {
  readonly dim: Dim;
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  readonly isStorage: boolean;
  readonly format: ImageFormat;
}

/**
 * The `size` of a type whose values are not made of numbers, or not of a fixed count. It is not Infinity, since V8 would
 * then box every size, and every field that one reaches, such as each instruction's count of components.
 */
export const UNSIZED = 2 ** 30 - 1;
/** The `size` of a type that has this many scalars or more. */
export const VAST = UNSIZED - 1;
/** The `length` of a runtime array. */
export const RUNTIME_LENGTH = -1;
const MAX_VALUE_SCALARS = 2 ** 20;
/** A larger variable stays in memory, where only the parts that are used cost anything. */
export const MAX_SSA_SCALARS = 512;
/** A larger value goes from memory to memory in a loop. */
export const MAX_UNROLLED_SCALARS = 1024;
/** An index, a deref, and the load or the store. */
const INSTRUCTIONS_FOR_A_LEAF = 3;
const NO_MEMBERS: readonly SpirvType[] = [];
const NO_MEMBER_DECORATIONS: readonly (Decorations | undefined)[] = [];
const NO_OFFSETS: readonly number[] = [];
const NO_IMAGE: ImageShape = {
  dim: Dim["2d"],
  arrayed: false,
  multisampled: false,
  isStorage: false,
  format: ImageFormat.unknown,
};

/** A value is a flat list of scalars, so a type knows how many it has and where each part starts. */
export class SpirvType {
  readonly id: number;
  readonly kind: Kind;
  /** Of the scalars, or of an image's texels. A physical pointer is a 64-bit uint. */
  base: BaseType = "uint";
  /** The width of every scalar, or 0 if they may differ. */
  bits = 0;
  /** How many scalars a value has. */
  size = UNSIZED;
  /** How many components, columns, elements or members there are. */
  length = 0;
  /** The component, column or element; a pointer's target; a sampled image's image. */
  element: SpirvType | undefined = undefined;
  members = NO_MEMBERS;
  /** The position of each member's first scalar. */
  memberStarts = NO_OFFSETS;
  storage = SpvStorageClass.Function;
  image = NO_IMAGE;
  decorations: Decorations = NO_DECORATIONS;
  memberDecorations = NO_MEMBER_DECORATIONS;
  depth = 0;
  /** How many scalars and vectors an array, a matrix or a struct is made of, up to the limit on `size`. */
  private leaves = 0;

  /** The IR's types for it, once they have been needed. */
  explicitLayout: Type | undefined = undefined;
  freeLayout: Type | undefined = undefined;
  private knownWidths: readonly number[] | undefined = undefined;

  constructor(id: number, kind: Kind) {
    this.id = id;
    this.kind = kind;
  }

  /** Whether it is loaded and stored in one piece. */
  get isLeaf(): boolean {
    return this.kind === Kind.scalar || this.kind === Kind.vector || this.isPhysicalPointer;
  }

  /** About how many instructions it takes to load or store a whole value. */
  get accessCost(): number {
    return INSTRUCTIONS_FOR_A_LEAF * (this.isLeaf ? 1 : this.leaves);
  }

  get isPhysicalPointer(): boolean {
    return this.kind === Kind.pointer && this.storage === SpvStorageClass.PhysicalStorageBuffer;
  }

  get isHandle(): boolean {
    return this.kind === Kind.image || this.kind === Kind.sampler || this.kind === Kind.sampledImage;
  }

  get withoutArrays(): SpirvType {
    return this.kind === Kind.array ? this.element!.withoutArrays : this;
  }

  get pointee(): SpirvType {
    if (this.kind !== Kind.pointer || !this.element) throw invalid(`%${this.id} is not a pointer type`);
    return this.element;
  }

  /** The width of each scalar. */
  get widths(): readonly number[] {
    if (this.knownWidths) return this.knownWidths;
    this.checkIsValue();
    const widths: number[] = [];
    this.listWidths(widths);
    return (this.knownWidths = widths);
  }

  checkIsValue(): void {
    if (this.size === UNSIZED) throw invalid(`a value of the type %${this.id} cannot be used here`);
    if (this.size > MAX_VALUE_SCALARS) throw pastLimit("a value's size", MAX_VALUE_SCALARS, "scalars");
  }

  /** A struct's member, or any other composite's element. */
  part(position: number): SpirvType {
    const part = this.kind === Kind.struct ? this.members[position] : this.length !== 0 && this.element;
    if (!part) throw invalid(`the type %${this.id} has no part ${position}`);
    return part;
  }

  decorationsOf(member: number): Decorations {
    return this.memberDecorations[member] ?? NO_DECORATIONS;
  }

  /** Adds so many values of a part's type to the size. */
  grow(part: SpirvType, count: number): void {
    const isUnsized = this.size === UNSIZED || part.size === UNSIZED || count === RUNTIME_LENGTH;
    this.size = isUnsized ? UNSIZED : Math.min(this.size + count * part.size, VAST);
    const partLeaves = part.isLeaf ? 1 : part.leaves;
    this.leaves = isUnsized ? 0 : Math.min(this.leaves + count * partLeaves, MAX_VALUE_SCALARS);
  }

  /** The position of a part's first scalar. */
  partStart(position: number): number {
    return this.kind === Kind.struct ? this.memberStarts[position] : position * this.element!.size;
  }

  private listWidths(widths: number[]): void {
    if (this.bits !== 0) {
      for (let i = 0; i < this.size; i++) widths.push(this.bits);
    } else if (this.kind === Kind.struct) {
      for (const member of this.members) if (member.size > 0) member.listWidths(widths);
    } else if (this.size > 0) {
      const start = widths.length;
      this.element!.listWidths(widths);
      for (let i = start; widths.length < start + this.size; i++) widths.push(widths[i]);
    }
  }
}
