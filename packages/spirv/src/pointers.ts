/** Following pointers, and loading and storing through them. Memory is accessed a vector at a time. */
import { Access, elementType, memberOffset, Mode, Op, opInfo, strideOf } from "@wavesmith/ir";
import type { ArrayType, Builder, Instr, StructType, Type } from "@wavesmith/ir";
import { pointerAt } from "./addresses.ts";
import { invalid, unsupported } from "./errors.ts";
import { presentLanes } from "./expansions.ts";
import { SpvBuiltIn } from "./generated/built-ins.ts";
import { SpvCapability } from "./generated/enumerants.ts";
import { interfaceMember } from "./interface.ts";
import type { BuiltInInfo } from "./module/instruction-info.ts";
import { Kind, type SpirvType } from "./module/types.ts";
import type { Reader } from "./reader.ts";
import {
  checkShape,
  InterfaceBlock,
  LocalPointer,
  MemoryPointer,
  partOf,
  TexelPointer,
  type Pointer,
} from "./values.ts";

export function pointerOperand(r: Reader, operand: number): Pointer {
  const value = r.value(operand);
  if (value instanceof LocalPointer || value instanceof MemoryPointer) return value;
  if (value instanceof InterfaceBlock || value instanceof TexelPointer) return value;
  const type = r.typeOf(operand);
  if (!type.isPhysicalPointer) throw invalid(`%${r.word(operand)} is not a pointer`);
  return pointerAt(r.scalar(operand), type.pointee, r.module.decorations(r.word(operand)).access);
}

/** One step of an access chain. */
export function stepInto(r: Reader, pointer: Pointer, index: Instr): Pointer {
  if (pointer instanceof TexelPointer) throw invalid("a texel has no parts");
  const { type } = pointer;
  const isStruct = type.kind === Kind.struct;
  if (index.bits === 1 || (isStruct && !index.isConstant)) throw invalid("an index has the wrong type");
  const part = type.part(isStruct ? index.low : 0);
  if (pointer instanceof LocalPointer) return stepIntoLocal(r, pointer, part, index);
  if (pointer instanceof InterfaceBlock) return interfaceMember(r, pointer, index.low);

  const { mode, layout, access } = pointer;
  if (isStruct) {
    const member = index.low >>> 0;
    const memberAccess = access | type.decorationsOf(member).access;
    return new MemoryPointer(
      mode,
      part,
      (layout as StructType).members[member].type,
      memberAccess,
      pointer,
      member,
    );
  }
  const element = new MemoryPointer(mode, part, elementType(layout)!, access, pointer, index);
  return r.nonUniform?.has(index) && !pointer.picksDescriptor ? element.asNonUniform() : element;
}

function stepIntoLocal(r: Reader, pointer: LocalPointer, part: SpirvType, index: Instr): LocalPointer {
  const { home, start, type } = pointer;
  if (pointer.index) throw invalid("a scalar has no parts");
  if (index.isConstant && index.high === 0 && index.low < type.length) {
    return new LocalPointer(home, start + type.partStart(index.low >>> 0), part, undefined);
  }
  // An access out of bounds is undefined, but only if it happens.
  if (index.isConstant || index.op === Op.undef) return r.newLocal(part);
  if (part.kind !== Kind.scalar) throw invalid("a constant index has no value");
  return new LocalPointer(home, start, type, index);
}

export function pickComponent(b: Builder, scalars: readonly Instr[], index: Instr): Instr {
  let picked = scalars[0];
  for (let i = 1; i < scalars.length; i++)
    picked = b.bcsel(b.ieq(index, b.int(i, index.bits)), scalars[i], picked);
  return picked;
}

export function replaceComponent(b: Builder, scalars: readonly Instr[], index: Instr, value: Instr): Instr[] {
  return scalars.map((old, i) => b.bcsel(b.ieq(index, b.int(i, index.bits)), value, old));
}

/** `align` is that of the whole object, or 0 if it is not known. */
export function loadThrough(r: Reader, pointer: Pointer, access = Access.none, align = 0): Instr[] {
  if (pointer instanceof LocalPointer) {
    const scalars = pointer.isSystemValue ? loadSystemValue(r, pointer) : pointer.read(r.ssa);
    return pointer.index ? [pickComponent(r.b, scalars, pointer.index)] : scalars;
  }
  if (pointer instanceof TexelPointer) throw invalid("a texel pointer is only for atomics");
  pointer.type.checkIsValue();
  if (pointer instanceof InterfaceBlock) {
    return pointer.type.members.flatMap((_, member) => loadThrough(r, interfaceMember(r, pointer, member)));
  }
  const scalars = new Array<Instr>(pointer.type.size);
  transfer(r.b, pointer.deref(r.b), pointer.type, pointer.layout, pointer.access | access, align, scalars, 0);
  return scalars;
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
    if (pointer.mode & READ_ONLY_MODES) throw invalid("the storage class cannot be written");
    return transfer(
      r.b,
      pointer.deref(r.b),
      type,
      pointer.layout,
      pointer.access | access,
      align,
      scalars,
      0,
    );
  }
  type.members.forEach(({ size }, member) => {
    const start = type.partStart(member);
    storeThrough(r, interfaceMember(r, pointer, member), partOf(scalars, start, size));
  });
}

const READ_ONLY_MODES = Mode.ubo | Mode.push_constant | Mode.uniform | Mode.input;

/** Stores the scalars from `start` on; or, if there are none there yet, loads them. */
function transfer(
  b: Builder,
  deref: Instr,
  type: SpirvType,
  layout: Type,
  access: Access,
  align: number,
  scalars: Instr[],
  start: number,
): void {
  if (layout.kind === "numeric") {
    const options = { access, align };
    if (scalars[start]) b.storeDeref(b.vec(partOf(scalars, start, type.size)), deref, options);
    else {
      const loaded = b.loadDeref(type.bits, type.size, deref, options);
      for (let i = 0; i < type.size; i++) scalars[start + i] = b.extract(loaded, i);
    }
    return;
  }
  for (let i = 0; type.size > 0 && i < type.length; i++) {
    const partStart = start + type.partStart(i);
    if (layout.kind === "struct") {
      const partAccess = access | type.decorationsOf(i).access;
      const partAlign = align && alignAfter(align, memberOffset(layout, i));
      const { type: member } = layout.members[i];
      transfer(
        b,
        b.derefStruct(deref, i),
        type.members[i],
        member,
        partAccess,
        partAlign,
        scalars,
        partStart,
      );
    } else {
      const array = layout as ArrayType;
      const partAlign = align && alignAfter(align, i * strideOf(array));
      transfer(
        b,
        b.derefArray(deref, b.int(i)),
        type.element!,
        array.element,
        access,
        partAlign,
        scalars,
        partStart,
      );
    }
  }
}

function alignAfter(align: number, offset: number): number {
  const both = align | offset;
  return (both & -both) >>> 0;
}

function loadSystemValue(r: Reader, { home, start, type }: LocalPointer): Instr[] {
  const scalars = systemValue(r, home as BuiltInInfo).slice(start, start + type.size);
  if (scalars.length !== type.size) throw invalid("the built-in has the wrong type");
  return scalars;
}

function systemValue(r: Reader, { code, load, mask }: BuiltInInfo): Instr[] {
  const { b } = r;
  if (mask) return ballotWords(b, b.iand(mask(b, 64, b.loadSubgroupInvocation()), presentLanes(b)));
  if (code === SpvBuiltIn.DeviceIndex) return [b.int(0)];
  if (
    code === SpvBuiltIn.HelperInvocation &&
    r.module.capabilities.includes(SpvCapability.DemoteToHelperInvocation)
  ) {
    return [b.isHelperInvocation()];
  }
  if (load === undefined) throw unsupported(`the built-in ${SpvBuiltIn[code]} as an input variable`);
  const { bits, components } = opInfo(load).result!;
  return b.split(b.intrinsic(load, bits!, components!, [], []));
}

/** A 64-bit mask of lanes as SPIR-V's four words. */
export function ballotWords(b: Builder, mask: Instr): Instr[] {
  return [b.unpack642x32SplitX(mask), b.unpack642x32SplitY(mask), b.int(0), b.int(0)];
}
