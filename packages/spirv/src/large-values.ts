/** Values with thousands of scalars. Where one only goes from memory to memory, code size does not follow data size. */
import { Access, canRemove, Mode, Op, type Builder, type Instr } from "@wavesmith/ir";
import { loadThrough, storeThrough } from "./accesses.ts";
import { Bookmark } from "./bookmark.ts";
import { invalid } from "./errors.ts";
import { Kind, MAX_UNROLLED_SCALARS, VAST, type SpirvType } from "./module/types.ts";
import { stepInto } from "./pointers.ts";
import type { Reader } from "./reader.ts";
import { Deferred, Filler, MemoryPointer, type Pointer } from "./values.ts";

/** How far a store looks back for the load of its value. */
const MAX_INSTRUCTIONS_BETWEEN = 256;
/** Memory whose parts are reached by address. Two objects of one type in it are the same, or lie apart. */
const LOOPED_MODES =
  Mode.private | Mode.shared | Mode.task_payload | Mode.ssbo | Mode.ubo | Mode.push_constant;

export function isLarge({ type, mode }: MemoryPointer): boolean {
  return type.size > MAX_UNROLLED_SCALARS && type.size < VAST && (mode & LOOPED_MODES) !== 0;
}

/** A load of a large value, or of a part of one. Only what is needed of it is built, where the load stood. */
export class LargeLoad extends Deferred {
  readonly pointer: MemoryPointer;
  private readonly reader: Reader;
  private readonly place: Bookmark;

  constructor(reader: Reader, pointer: MemoryPointer, place = new Bookmark(reader.b)) {
    super();
    this.pointer = pointer;
    this.reader = reader;
    this.place = place;
  }

  part(position: number): LargeLoad {
    const { reader, pointer, place } = this;
    return new LargeLoad(reader, stepInto(reader, pointer, reader.b.int(position)) as MemoryPointer, place);
  }

  /** Whether loading it at the cursor is sure to give the same. */
  get isCurrent(): boolean {
    const { block, previous } = this.place;
    if (this.pointer.isReadOnly) return true;
    if (block !== this.reader.b.block) return false;
    let instr = block.last;
    for (let i = 0; i < MAX_INSTRUCTIONS_BETWEEN && instr !== previous; i++, instr = instr!.previous) {
      if (instr!.bodies.length > 0 || instr!.op === Op.break || !canRemove(instr!)) return false;
    }
    return instr === previous;
  }

  make(): Instr[] {
    return this.place.revisit(this.reader, () => loadThrough(this.reader, this.pointer));
  }
}

/** Stores the value of an id. */
export function storeValue(r: Reader, target: Pointer, id: number, access = Access.none, align = 0): void {
  if (target instanceof MemoryPointer && isLarge(target)) {
    const value = r.values.peekVisible(id);
    if (value instanceof Filler && value.type === target.type)
      return clearInLoops(r, target.withAccess(access));
    if (value instanceof LargeLoad && value.isCurrent && mayCopyInLoops(r, target, value.pointer)) {
      return copyInLoops(r, target.withAccess(access), value.pointer);
    }
  }
  storeThrough(r, target, r.values.numbers(id), access, align);
}

/** Whether the two are large, and a copy may write its first part before it reads its last. */
export function mayCopyInLoops({ module }: Reader, target: MemoryPointer, source: MemoryPointer): boolean {
  const mayOverlap = module.hasAliasing && target.mode !== Mode.private && source.mode !== Mode.private;
  return isLarge(target) && isLarge(source) && !mayOverlap && !(target.isOverlay && source.isOverlay);
}

export function copyInLoops(r: Reader, target: MemoryPointer, source: MemoryPointer): void {
  if (!isLarge(target)) return storeThrough(r, target, loadThrough(r, source));
  if (target.type.kind !== source.type.kind || target.type.length !== source.type.length) {
    throw invalid(`a value does not have the type %${target.type.id}`);
  }
  forEachPart(r, target.type, (index) => copyInLoops(r, partAt(r, target, index), partAt(r, source, index)));
}

function clearInLoops(r: Reader, target: MemoryPointer): void {
  if (!isLarge(target)) return storeThrough(r, target, new Filler(r.shader, target.type, true).make());
  forEachPart(r, target.type, (index) => clearInLoops(r, partAt(r, target, index)));
}

function partAt(r: Reader, pointer: MemoryPointer, index: Instr): MemoryPointer {
  return stepInto(r, pointer, index) as MemoryPointer;
}

function forEachPart(r: Reader, type: SpirvType, visit: (index: Instr) => void): void {
  if (type.kind === Kind.struct || type.length === 1) {
    for (let i = 0; i < type.length; i++) visit(r.b.int(i));
  } else buildCountedLoop(r.b, type.length, visit);
}

function buildCountedLoop(b: Builder, rounds: number, buildBody: (counter: Instr) => void): void {
  const loop = b.beginLoop();
  const counter = b.headerPhi(loop, b.int(0));
  const exit = b.beginIf(b.uge(counter, b.int(rounds)));
  b.break();
  b.end(exit);
  buildBody(counter);
  counter.setSource(1, b.iadd(counter, b.int(1)));
  b.end(loop);
}
