/** What an id can stand for. Numbers, and composites of them, are a flat list of scalars that is never changed. */
import {
  Access,
  Attribute,
  Mode,
  type Builder,
  type Instr,
  type Shader,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { invalid } from "./errors.ts";
import type { Slot, SsaBuilder } from "./flow/ssa.ts";
import { blankList, mapList } from "./lists.ts";
import type { BuiltInInfo } from "./module/instruction-info.ts";
import type { SpirvType } from "./module/types.ts";

export type Pointer = LocalPointer | MemoryPointer | InterfaceBlock | TexelPointer;
export type Made = Instr[] | Pointer | SampledImage;
export type Value = Made | Deferred;

export const DESCRIPTOR_MODES = Mode.ubo | Mode.ssbo | Mode.image | Mode.uniform;

/** Gives the form of a value that is visible at the cursor. */
export type BringOut = (value: Instr) => Instr;

export function checkShape(scalars: readonly Instr[], type: SpirvType): void {
  if (!hasShape(scalars, type)) throw invalid(`a value does not have the type %${type.id}`);
}

function hasShape(scalars: readonly Instr[], type: SpirvType): boolean {
  if (scalars.length !== type.size) return false;
  const { bits } = type;
  for (let i = 0; i < scalars.length; i++) if (scalars[i].bits !== (bits || type.widths[i])) return false;
  return true;
}

/** Points at scalars that are not in memory: of a variable in SSA form, or of a system value. */
export class LocalPointer {
  readonly home: readonly Slot[] | BuiltInInfo;
  readonly start: number;
  readonly type: SpirvType;
  /** If set, the pointer is to the one of `type`'s scalars that it picks. */
  readonly index: Instr | undefined;

  constructor(home: readonly Slot[] | BuiltInInfo, start: number, type: SpirvType, index: Instr | undefined) {
    this.home = home;
    this.start = start;
    this.type = type;
    this.index = index;
  }

  get isSystemValue(): boolean {
    return !Array.isArray(this.home);
  }

  /** All of `type`, whatever the index. */
  read(ssa: SsaBuilder): Instr[] {
    const slots = this.home as readonly Slot[];
    const scalars = blankList<Instr>(this.type.size);
    for (let i = 0; i < scalars.length; i++) scalars[i] = ssa.read(slots[this.start + i]);
    return scalars;
  }

  write(ssa: SsaBuilder, scalars: readonly Instr[]): void {
    checkShape(scalars, this.type);
    const slots = this.home as readonly Slot[];
    for (let i = 0; i < scalars.length; i++) ssa.write(slots[this.start + i], scalars[i]);
  }

  listSlots(out: Slot[]): void {
    if (this.isSystemValue) return;
    for (let i = 0; i < this.type.size; i++) out.push((this.home as readonly Slot[])[this.start + i]);
  }

  broughtOut(bringOut: BringOut): LocalPointer {
    return this.index ? new LocalPointer(this.home, this.start, this.type, bringOut(this.index)) : this;
  }
}

/** A path into memory, whose derefs are built at each use. It also stands for the image or sampler that is there. */
export class MemoryPointer {
  readonly mode: Mode;
  readonly type: SpirvType;
  readonly layout: Type;
  readonly access: Access;
  /** Undefined if the path starts here, at an address. */
  readonly parent: MemoryPointer | Variable | undefined;
  /** The address, the element's index or the member's position. A variable's own pointer has none. */
  readonly step: Instr | number | undefined;

  constructor(
    mode: Mode,
    type: SpirvType,
    layout: Type,
    access: Access,
    parent: MemoryPointer | Variable | undefined,
    step: Instr | number | undefined,
  ) {
    this.mode = mode;
    this.type = type;
    this.layout = layout;
    this.access = access;
    this.parent = parent;
    this.step = step;
  }

  deref(b: Builder): Instr {
    const { parent, step } = this;
    if (parent === undefined) return b.derefCast(step as Instr, this.mode, this.layout);
    if (step === undefined) return b.derefVar(parent as Variable);
    const outer = (parent as MemoryPointer).deref(b);
    return typeof step === "number" ? b.derefStruct(outer, step) : b.derefArray(outer, step);
  }

  /** Whether lanes may disagree on the descriptor. */
  get isNonUniform(): boolean {
    return (this.access & Access.non_uniform) !== 0;
  }

  /** Whether the path picks one of an array of descriptors by what is not a constant. */
  get picksDescriptor(): boolean {
    const { parent, step } = this;
    if (!(parent instanceof MemoryPointer)) return false;
    return parent.picksDescriptor || (parent.isDescriptorArray && !(step as Instr).isConstant);
  }

  get isReadOnly(): boolean {
    return (this.mode & (Mode.ubo | Mode.push_constant | Mode.uniform | Mode.input)) !== 0;
  }

  /** Whether it points into a Workgroup block, which shares its memory with the others. */
  get isOverlay(): boolean {
    const { parent } = this;
    return parent instanceof MemoryPointer ? parent.isOverlay : parent?.get(Attribute.aliased) === true;
  }

  withAccess(more: Access): MemoryPointer {
    return new MemoryPointer(this.mode, this.type, this.layout, this.access | more, this.parent, this.step);
  }

  /** The same pointer with the non-uniform flag, if there is a descriptor for it to apply to. */
  asNonUniform(): MemoryPointer {
    return this.picksDescriptor ? this.withAccess(Access.non_uniform) : this;
  }

  broughtOut(bringOut: BringOut): MemoryPointer {
    const parent = this.parent instanceof MemoryPointer ? this.parent.broughtOut(bringOut) : this.parent;
    const step = typeof this.step === "object" ? bringOut(this.step) : this.step;
    return new MemoryPointer(this.mode, this.type, this.layout, this.access, parent, step);
  }

  private get isDescriptorArray(): boolean {
    if (this.layout.kind !== "array" || (this.mode & DESCRIPTOR_MODES) === 0) return false;
    return !(this.parent instanceof MemoryPointer) || this.parent.isDescriptorArray;
  }
}

/** An input or output struct, or an array of them. Each member is a variable of its own, declared when it is first used. */
export class InterfaceBlock {
  readonly id: number;
  /** What its members' names have after the name of the id. */
  readonly suffix: string;
  readonly type: SpirvType;
  readonly locations: readonly (number | undefined)[];
  readonly parts: (Pointer | undefined)[] = [];

  constructor(id: number, suffix: string, type: SpirvType, locations: readonly (number | undefined)[]) {
    this.id = id;
    this.suffix = suffix;
    this.type = type;
    this.locations = locations;
  }

  broughtOut(): InterfaceBlock {
    return this;
  }
}

export class TexelPointer {
  readonly image: MemoryPointer;
  readonly coordinate: readonly Instr[];
  readonly sample: Instr;

  constructor(image: MemoryPointer, coordinate: readonly Instr[], sample: Instr) {
    this.image = image;
    this.coordinate = coordinate;
    this.sample = sample;
  }

  broughtOut(bringOut: BringOut): TexelPointer {
    return new TexelPointer(
      this.image.broughtOut(bringOut),
      this.coordinate.map(bringOut),
      bringOut(this.sample),
    );
  }
}

export class SampledImage {
  readonly image: MemoryPointer;
  readonly sampler: MemoryPointer;

  constructor(image: MemoryPointer, sampler: MemoryPointer) {
    this.image = image;
    this.sampler = sampler;
  }

  broughtOut(bringOut: BringOut): SampledImage {
    return new SampledImage(this.image.broughtOut(bringOut), this.sampler.broughtOut(bringOut));
  }
}

/** A value that is not made until something needs it, and is then as if it had been made where it was defined. */
export abstract class Deferred {
  abstract make(): Made;
}

/** A null or undefined value. It is deferred because one that only clears a large variable is never needed. */
export class Filler extends Deferred {
  readonly type: SpirvType;
  private readonly shader: Shader;
  private readonly isZero: boolean;

  constructor(shader: Shader, type: SpirvType, isZero: boolean) {
    super();
    this.shader = shader;
    this.type = type;
    this.isZero = isZero;
  }

  make(): Instr[] {
    const { shader, isZero } = this;
    return mapList(this.type.widths, (bits) => (isZero ? shader.int(0, bits) : shader.undef(bits)));
  }
}
