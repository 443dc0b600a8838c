/** Following pointers. */
import { elementType, Op, type Builder, type Instr, type StructType } from "@wavesmith/ir";
import { pointerAt } from "./addresses.ts";
import { invalid, unsupported } from "./errors.ts";
import { interfacePart } from "./interface.ts";
import { Kind, type SpirvType } from "./module/types.ts";
import type { Reader } from "./reader.ts";
import { InterfaceBlock, LocalPointer, MemoryPointer, TexelPointer, type Pointer } from "./values.ts";

export function pointerOperand(r: Reader, operand: number): Pointer {
  const value = r.value(operand);
  if (value instanceof MemoryPointer || value instanceof LocalPointer) return value;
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
  if (pointer instanceof InterfaceBlock) return stepIntoInterface(r, pointer, index);

  const { mode, layout, access } = pointer;
  if (isStruct) {
    const member = index.low;
    const memberAccess = access | type.decorationsOf(member).access;
    const memberLayout = (layout as StructType).members[member].type;
    return new MemoryPointer(mode, part, memberLayout, memberAccess, pointer, member);
  }
  const element = new MemoryPointer(mode, part, elementType(layout)!, access, pointer, index);
  return r.nonUniform?.has(index) && !pointer.picksDescriptor ? element.asNonUniform() : element;
}

function stepIntoInterface(r: Reader, block: InterfaceBlock, index: Instr): Pointer {
  if (!index.isConstant) {
    throw unsupported(
      "a dynamic index into an array of blocks whose members are interpolated or placed differently",
    );
  }
  // An access out of bounds is undefined, but only if it happens.
  return interfacePart(r, block, Math.min(index.low, block.type.length - 1));
}

function stepIntoLocal(r: Reader, pointer: LocalPointer, part: SpirvType, index: Instr): LocalPointer {
  const { home, start, type } = pointer;
  if (pointer.index) throw invalid("a scalar has no parts");
  if (index.isConstant && index.high === 0 && index.low < type.length) {
    return new LocalPointer(home, start + type.partStart(index.low), part, undefined);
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
