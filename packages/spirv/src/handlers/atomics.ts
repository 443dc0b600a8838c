/** Atomics and barriers. An atomic itself orders nothing: its semantics become barriers around it. */
import { Access, Mode, Scope, Semantics, type Instr } from "@wavesmith/ir";
import { loadThrough, storeThrough } from "../accesses.ts";
import { invalid } from "../errors.ts";
import { MEMORY_CLASS, MEMORY_ORDER, SCOPE, SpvDecoration, SpvMemoryClass } from "../generated/enumerants.ts";
import { Kind } from "../module/types.ts";
import { pointerOperand } from "../pointers.ts";
import type { Reader } from "../reader.ts";
import { imageAttributes, texelCoordinate, type ImageAttributes } from "../texels.ts";
import { MemoryPointer, TexelPointer } from "../values.ts";

type Target = MemoryPointer | TexelPointer;

const ATOMIC_ACCESS = Access.coherent | Access.volatile;
const ATOMIC_MODES = Mode.ssbo | Mode.global | Mode.shared | Mode.task_payload;
const BEFORE = Semantics.release | Semantics.make_available;
const AFTER = Semantics.acquire | Semantics.make_visible;

/** Older producers leave out what GLSL's barrier() implies, so one that orders nothing orders shared memory. */
export function controlBarrier(r: Reader): void {
  const executionScope = SCOPE.get(r.constant(0));
  const mask = r.constant(2);
  if (mask !== 0 || executionScope !== Scope.workgroup)
    barrier(r, executionScope, SCOPE.get(r.constant(1)), mask);
  else barrier(r, executionScope, Scope.workgroup, SpvMemoryClass.WorkgroupMemory);
}

export function memoryBarrier(r: Reader): void {
  barrier(r, Scope.none, SCOPE.get(r.constant(0)), r.constant(1));
}

/** One that names memory but no order gives both orders. */
function barrier({ b }: Reader, executionScope: Scope, memoryScope: Scope, mask: number): void {
  const semantics = MEMORY_ORDER.flags(mask) || Semantics.acquire | Semantics.release;
  const modes = MEMORY_CLASS.flags(mask);
  if (modes !== Mode.none && memoryScope !== Scope.invocation)
    b.barrier({ executionScope, memoryScope, semantics, modes });
  else if (executionScope !== Scope.none) b.barrier({ executionScope });
}

function beginAtomic(r: Reader): Target {
  let target = pointerOperand(r, 0);
  if (target instanceof MemoryPointer && target.mode & ATOMIC_MODES && target.type.kind === Kind.scalar) {
    if (r.isDecorated(SpvDecoration.NonUniform)) target = target.asNonUniform();
  } else if (!(target instanceof TexelPointer)) {
    throw invalid("an atomic needs a scalar in a buffer, an image or shared memory");
  }
  fence(r, target, BEFORE);
  return target;
}

/** The barrier for one half of an atomic's semantics. It always covers the atomic's own memory. */
function fence(r: Reader, target: Target, half: Semantics): void {
  const mask = r.constant(2);
  const semantics = MEMORY_ORDER.flags(mask) & half;
  const memoryScope = SCOPE.get(r.constant(1));
  if (semantics === Semantics.none || memoryScope === Scope.invocation) return;
  const modes = MEMORY_CLASS.flags(mask) | (target instanceof TexelPointer ? Mode.image : target.mode);
  r.b.barrier({ memoryScope, semantics, modes });
}

function checkedData(r: Reader, target: Target, data: Instr): Instr {
  const bits = target instanceof TexelPointer ? r.typeOf(0).pointee.bits : target.type.bits;
  if (data.bits !== bits || bits === 1) throw invalid("the value does not have the pointer's type");
  return data;
}

function texelAddress({ b }: Reader, { image, coordinate, sample }: TexelPointer): [Instr, Instr, Instr] {
  return [image.deref(b), texelCoordinate(b, image.type.image, coordinate), sample];
}

function atomicAttributes({ info }: Reader, { image }: TexelPointer): ImageAttributes {
  const attributes = imageAttributes(image);
  attributes.atomicOp = info.atomic;
  return attributes;
}

function resultBits({ resultType }: Reader): number {
  if (resultType.kind !== Kind.scalar) throw invalid("the result is not a scalar");
  return resultType.bits;
}

export function atomic(r: Reader): void {
  const { b } = r;
  const { each, atomic: atomicOp, operands } = r.info;
  const bits = resultBits(r);
  const given = operands > 3 ? r.scalar(3) : b.undef(bits);
  const target = beginAtomic(r);
  const data = checkedData(r, target, each ? each(b, bits, given, given, given, given) : given);
  const old =
    target instanceof TexelPointer
      ? b.imageDerefAtomic(...texelAddress(r, target), data, atomicAttributes(r, target))
      : b.derefAtomic(target.deref(b), data, { access: target.access, atomicOp });
  fence(r, target, AFTER);
  r.defineScalar(old);
}

export function atomicSwap(r: Reader): void {
  const { b } = r;
  const atomicOp = r.info.atomic;
  const target = beginAtomic(r);
  const data = checkedData(r, target, r.scalar(4));
  const compare = checkedData(r, target, r.scalar(5));
  const old =
    target instanceof TexelPointer
      ? b.imageDerefAtomicSwap(...texelAddress(r, target), compare, data, atomicAttributes(r, target))
      : b.derefAtomicSwap(target.deref(b), compare, data, { access: target.access, atomicOp });
  fence(r, target, AFTER);
  r.defineScalar(old);
}

export function atomicLoad(r: Reader): void {
  const { b } = r;
  const target = beginAtomic(r);
  if (target instanceof TexelPointer) {
    const attributes = imageAttributes(target.image, ATOMIC_ACCESS);
    r.defineScalar(
      b.extract(b.imageDerefLoad(resultBits(r), 4, ...texelAddress(r, target), b.int(0), attributes), 0),
    );
  } else r.define(loadThrough(r, target, ATOMIC_ACCESS));
  fence(r, target, AFTER);
}

export function atomicStore(r: Reader): void {
  const { b } = r;
  const target = beginAtomic(r);
  const data = checkedData(r, target, r.scalar(3));
  if (target instanceof TexelPointer) {
    const attributes = imageAttributes(target.image, ATOMIC_ACCESS);
    b.imageDerefStore(...texelAddress(r, target), data, b.int(0), attributes);
  } else storeThrough(r, target, [data], ATOMIC_ACCESS);
}
