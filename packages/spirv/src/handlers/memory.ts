import { Access, Mode, Op, type Instr } from "@wavesmith/ir";
import { loadThrough, storeThrough } from "../accesses.ts";
import { addressOf, advance } from "../addresses.ts";
import { invalid, unsupported } from "../errors.ts";
import { word } from "../expansions.ts";
import { MEMORY_ACCESS, SpvDecoration, SpvMemoryAccess } from "../generated/enumerants.ts";
import { copyInLoops, isLarge, LargeLoad, mayCopyInLoops, storeValue } from "../large-values.ts";
import { Kind, RUNTIME_LENGTH } from "../module/types.ts";
import { pickComponent, pointerOperand, stepInto } from "../pointers.ts";
import type { Reader } from "../reader.ts";
import { MemoryPointer, type Pointer } from "../values.ts";
import { movePointer } from "../variable-pointers.ts";

export function accessChain(r: Reader): void {
  r.define(follow(r, pointerOperand(r, 0), 1));
}

export function pointerAccessChain(r: Reader): void {
  const base = pointerOperand(r, 0);
  if (!(base instanceof MemoryPointer)) throw unsupported(`${r.info.name} on a pointer to a local variable`);
  if (base.mode !== Mode.global) return r.define(follow(r, movePointer(r.b, base, r.scalar(1)), 2));
  const stride = r.typeOf(0).decorations.get(SpvDecoration.ArrayStride);
  if (stride === undefined) throw invalid("the pointer's type has no ArrayStride");
  const address = advance(r.b, addressOf(r.b, base), r.scalar(1), stride);
  r.define(
    follow(r, new MemoryPointer(Mode.global, base.type, base.layout, base.access, undefined, address), 2),
  );
}

function follow(r: Reader, base: Pointer, firstIndex: number): Pointer {
  if (r.resultType.kind !== Kind.pointer) throw invalid("the result is not a pointer");
  let pointer = base;
  for (let i = firstIndex; i < r.operandCount; i++) pointer = stepInto(r, pointer, r.scalar(i));
  return pointer;
}

/** What the memory operands from `operand` on demand, if there are any. */
function accessAt(r: Reader, operand: number): Access {
  return operand < r.operandCount ? MEMORY_ACCESS.flags(r.word(operand)) : Access.none;
}

/** Only a physical pointer's alignment is not known from its layout. */
function alignAt(r: Reader, operand: number, pointer: Pointer): number {
  if (operand >= r.operandCount || (r.word(operand) & SpvMemoryAccess.Aligned) === 0) return 0;
  const align = r.word(operand + 1);
  if (align & (align - 1)) throw invalid(`the alignment ${align} is not a power of two`);
  return pointer instanceof MemoryPointer && pointer.mode === Mode.global ? align : 0;
}

export function load(r: Reader): void {
  let pointer = pointerOperand(r, 0);
  const access = accessAt(r, 1);
  if (pointer instanceof MemoryPointer) {
    if (pointer.mode & (Mode.uniform | Mode.image)) return r.define(pointer);
    if (r.isDecorated(SpvDecoration.NonUniform)) pointer = pointer.asNonUniform();
    const mayWait = isLarge(pointer) && ((pointer.access | access) & Access.volatile) === 0;
    if (mayWait) return r.define(new LargeLoad(r, pointer.withAccess(access)));
  }
  r.define(loadThrough(r, pointer, access, alignAt(r, 1, pointer)));
}

export function store(r: Reader): void {
  const pointer = pointerOperand(r, 0);
  storeValue(r, pointer, r.word(1), accessAt(r, 2), alignAt(r, 2, pointer));
}

/** One set of memory operands is for both pointers; of two, the first is the target's. */
export function copyMemory(r: Reader): void {
  const target = pointerOperand(r, 0);
  const source = pointerOperand(r, 1);
  const mask = r.operandCount > 2 ? r.word(2) : 0;
  let second = 3;
  if (mask & SpvMemoryAccess.Aligned) second++;
  if (mask & SpvMemoryAccess.MakePointerAvailable) second++;
  if (mask & SpvMemoryAccess.MakePointerVisible) second++;
  if (second >= r.operandCount) second = 2;
  if (
    target instanceof MemoryPointer &&
    source instanceof MemoryPointer &&
    mayCopyInLoops(r, target, source)
  ) {
    return copyInLoops(r, target.withAccess(accessAt(r, 2)), source.withAccess(accessAt(r, second)));
  }
  const scalars = loadThrough(r, source, accessAt(r, second), alignAt(r, second, source));
  storeThrough(r, target, scalars, accessAt(r, 2), alignAt(r, 2, target));
}

export function arrayLength(r: Reader): void {
  const array = stepInto(r, pointerOperand(r, 0), r.b.int(r.word(1)));
  if (!(array instanceof MemoryPointer) || array.mode !== Mode.ssbo || array.type.length !== RUNTIME_LENGTH) {
    throw invalid("the member is not a runtime array of a storage buffer");
  }
  const length = r.b.derefArrayLength(array.deref(r.b), { access: array.access });
  r.defineScalar(r.resultType.bits === 64 ? r.b.u2u64(length) : length);
}

export function interpolate(r: Reader): void {
  const { b } = r;
  const op = r.info.op!;
  const pointer = pointerOperand(r, 0);
  if (!(pointer instanceof MemoryPointer) || pointer.mode !== Mode.input || !pointer.type.isLeaf) {
    throw invalid("the operand does not point at a scalar or vector input");
  }
  const { parent, step } = pointer;
  const whole = parent instanceof MemoryPointer && parent.type.kind === Kind.vector ? parent : pointer;
  const sources = [whole.deref(b)];
  if (op === Op.interpolate_at_sample) sources.push(word(b, r.scalar(1)));
  if (op === Op.interpolate_at_offset) {
    sources.push(b.vec(r.vector(1, 2).map((axis) => (axis.bits === 32 ? axis : b.f2f32(axis)))));
  }
  const scalars = b.split(b.intrinsic(op, whole.type.bits, whole.type.size, sources, []));
  r.define(whole === pointer ? scalars : [pickComponent(b, scalars, step as Instr)]);
}
