/** Loading and storing through pointers. Memory is accessed a vector at a time. */
import { Access, list, memberOffset, Op, strideOf } from "@wavesmith/ir";
import type { ArrayType, Builder, Instr, StructType, Type } from "@wavesmith/ir";
import { invalid } from "./errors.ts";
import { interfacePart } from "./interface.ts";
import { blankList } from "./lists.ts";
import { Kind, type SpirvType } from "./module/types.ts";
import { pickComponent, replaceComponent } from "./pointers.ts";
import type { Reader } from "./reader.ts";
import { loadSystemValue } from "./system-values.ts";
import { checkShape, LocalPointer, MemoryPointer, TexelPointer, type Pointer } from "./values.ts";

/** `align` is that of the whole object, or 0 if it is not known. */
export function loadThrough(r: Reader, pointer: Pointer, access = Access.none, align = 0): Instr[] {
  if (pointer instanceof LocalPointer) {
    const scalars = pointer.isSystemValue ? loadSystemValue(r, pointer) : pointer.read(r.ssa);
    return pointer.index ? list(pickComponent(r.b, scalars, pointer.index)) : scalars;
  }
  if (pointer instanceof TexelPointer) throw invalid("a texel pointer is only for atomics");
  const { type } = pointer;
  type.checkIsValue();
  if (pointer instanceof MemoryPointer) {
    const scalars = blankList<Instr>(type.size);
    transfer(r, pointer, scalars, false, access, align);
    return scalars;
  }
  return pointer.locations.flatMap((_, position) => loadThrough(r, interfacePart(r, pointer, position)));
}

export function storeThrough(
  r: Reader,
  pointer: Pointer,
  scalars: Instr[],
  access = Access.none,
  align = 0,
): void {
  if (pointer instanceof LocalPointer) {
    if (pointer.isSystemValue) throw invalid("a built-in input cannot be written");
    if (!pointer.index) return pointer.write(r.ssa, scalars);
    checkShape(scalars, pointer.type.part(0));
    return pointer.write(r.ssa, replaceComponent(r.b, pointer.read(r.ssa), pointer.index, scalars[0]));
  }
  if (pointer instanceof TexelPointer) throw invalid("a texel pointer is only for atomics");
  const { type } = pointer;
  checkShape(scalars, type);
  if (pointer instanceof MemoryPointer) {
    if (pointer.isReadOnly) throw invalid("the storage class cannot be written");
    return transfer(r, pointer, scalars, true, access, align);
  }
  for (let i = 0; i < type.length; i++) {
    const start = type.partStart(i);
    storeThrough(r, interfacePart(r, pointer, i), scalars.slice(start, start + type.part(i).size));
  }
}

function transfer(
  r: Reader,
  pointer: MemoryPointer,
  scalars: Instr[],
  isStore: boolean,
  access: Access,
  align: number,
): void {
  const { type, layout } = pointer;
  r.checkRoomFor(type.accessCost);
  new Transfer(r.b, scalars, isStore).move(pointer.deref(r.b), type, layout, pointer.access | access, align);
}

/** Moves the scalars of one value, in order, to or from memory. */
class Transfer {
  private readonly b: Builder;
  private readonly scalars: Instr[];
  private readonly isStore: boolean;
  private next = 0;

  constructor(b: Builder, scalars: Instr[], isStore: boolean) {
    this.b = b;
    this.scalars = scalars;
    this.isStore = isStore;
  }

  move(deref: Instr, type: SpirvType, layout: Type, access: Access, align: number): void {
    if (!type.isLeaf) this.moveParts(deref, type, layout, access, align);
    else if (this.isStore) this.store(deref, type, access, align);
    else this.load(deref, type, access, align);
  }

  private moveParts(deref: Instr, type: SpirvType, layout: Type, access: Access, align: number): void {
    const { b } = this;
    for (let i = 0; type.size > 0 && i < type.length; i++) {
      if (type.kind === Kind.struct) {
        const struct = layout as StructType;
        const partAccess = access | type.decorationsOf(i).access;
        const partAlign = align && alignAfter(align, memberOffset(struct, i));
        this.move(b.derefStruct(deref, i), type.members[i], struct.members[i].type, partAccess, partAlign);
      } else {
        const array = layout as ArrayType;
        const partAlign = align && alignAfter(align, i * strideOf(array));
        this.move(b.derefArray(deref, b.int(i)), type.element!, array.element, access, partAlign);
      }
    }
  }

  private store(deref: Instr, { size }: SpirvType, access: Access, align: number): void {
    const { b, scalars, next } = this;
    b.storeDeref(b.vec(scalars.slice(next, next + size)), deref, { access, align });
    this.next += size;
  }

  private load(deref: Instr, { bits, size }: SpirvType, access: Access, align: number): void {
    const { b, scalars } = this;
    const loaded = b.loadDeref(bits, size, deref, { access, align });
    if (size === 1) {
      scalars[this.next++] = loaded;
      return;
    }
    // Extracts are built right behind their load, where they are found again with no search by value.
    let earlier = loaded.next;
    for (let i = 0; i < size; i++, earlier = earlier?.next) {
      const isBuilt =
        earlier?.op === Op.extract && earlier.sources[0] === loaded && earlier.attributes[0] === i;
      scalars[this.next++] = isBuilt ? earlier! : b.insert(Op.extract, bits, 1, list(loaded), list(i));
    }
  }
}

function alignAfter(align: number, offset: number): number {
  const both = align | offset;
  return (both & -both) >>> 0;
}
