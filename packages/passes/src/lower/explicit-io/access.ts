/** Builds the explicit intrinsics that read and write a place. */
import {
  Attribute,
  canReorder,
  CompileError,
  Family,
  familyOp,
  list,
  Mode,
  Operation,
  opInfo,
  sizeOf,
  strideOf,
  twinOf,
  type Builder,
  type Instr,
  type NumericType,
  type Op,
} from "@wavesmith/ir";
import { CONSTANT_MODES, WIDEST_CONSTANT_LOAD } from "../accesses/runs.ts";
import { redirectComponents } from "../vectors.ts";
import { alignmentWithin, handleOf, type Place } from "./place.ts";

const FAMILY_OF_MODE = new Map([
  [Mode.ubo, Family.ubo],
  [Mode.ssbo, Family.ssbo],
  [Mode.global, Family.global],
  [Mode.shared, Family.shared],
  [Mode.task_payload, Family.task_payload],
  [Mode.private, Family.scratch],
  [Mode.push_constant, Family.push_constant],
]);

/** The spaces that have explicit loads. */
export const BYTE_MODES: Mode = [...FAMILY_OF_MODE.keys()].reduce((modes, mode) => modes | mode);

/** Loads the scalar or vector at a place. `model` is the access that is being replaced. */
export function loadFrom(b: Builder, place: Place, model: Instr): Instr {
  const type = place.type as NumericType;
  const op = explicitOp(place, model, Operation.load);
  const bits = storedBits(type);
  const load = (skip: number, components: number): Instr =>
    buildAccess(b, op, place, skip, model, undefined, bits, components);
  const value = isPacked(type)
    ? load(0, type.components)
    : b.vec(Array.from({ length: type.components }, (_, i) => load(i * strideOf(type), 1)));
  return type.bits === 1 ? b.vec(b.split(value).map((word) => b.ine(word, b.int(0)))) : value;
}

/**
 * In constant memory, one load of a matrix serves every column, where otherwise each column, or each scalar if the matrix
 * is row-major, would be loaded and the loads merged. Says whether it has replaced `load`.
 */
export function loadColumnWithMatrix(b: Builder, matrix: Place, column: Place, load: Instr): boolean {
  const { bits, components, stride = 4 } = column.type as NumericType;
  if (bits !== 32 || components === 1 || stride % 4 !== 0 || column.dynamic !== matrix.dynamic) return false;
  if (!(column.mode & CONSTANT_MODES) || !canReorder(load) || matrix.choosesDescriptor) return false;
  const size = sizeOf(matrix.type);
  const start = column.constant - matrix.constant;
  if (size > WIDEST_CONSTANT_LOAD || start < 0 || start % 4 !== 0 || start + sizeOf(column.type) > size)
    return false;

  const access = load.get(Attribute.access) | column.access;
  if (!matrix.loaded?.block!.encloses(load.block) || matrix.loaded.get(Attribute.access) !== access) {
    const op = explicitOp(matrix, load, Operation.load);
    matrix.loaded = buildAccess(b, op, column, -start, load, undefined, bits, Math.ceil(size / 4));
  }
  redirectComponents(b, load, matrix.loaded, start >> 2, stride >> 2);
  return true;
}

/** Stores the components in `mask`, with one store for each run that is adjacent in memory. */
export function storeTo(b: Builder, place: Place, model: Instr, value: Instr, mask: number): void {
  const type = place.type as NumericType;
  const op = explicitOp(place, model, Operation.store);
  for (let first = 0; first < type.components; first++) {
    if (!(mask & (1 << first))) continue;
    let count = 1;
    while (isPacked(type) && mask & (1 << (first + count))) count++;
    const data = storedSlice(b, value, first, count);
    buildAccess(b, op, place, first * strideOf(type), model, data, data.bits, count);
    first += count - 1;
  }
}

/** The twin of an atomic or a counter op on a deref, which is its first source. */
export function explicitTwin(b: Builder, place: Place, model: Instr): Instr {
  const op =
    place.mode === Mode.counter
      ? twinOf(model.op, Family.counter)!
      : explicitOp(place, model, model.info.operation!);
  return buildAccess(b, op, place, 0, model, undefined, model.bits, model.components);
}

function explicitOp(place: Place, model: Instr, operation: Operation): Op {
  const family = FAMILY_OF_MODE.get(place.mode);
  const op = family === undefined ? undefined : familyOp(family, operation);
  if (op !== undefined) return op;
  throw new CompileError(
    "invalid",
    `${Mode[place.mode]} memory has no ${Operation[operation]}`,
    model.position,
  );
}

function storedBits(type: NumericType): number {
  return type.bits === 1 ? 32 : type.bits;
}

function isPacked(type: NumericType): boolean {
  return type.components === 1 || strideOf(type) * 8 === storedBits(type);
}

function storedSlice(b: Builder, value: Instr, first: number, count: number): Instr {
  if (count === value.components && value.bits !== 1) return value;
  const parts = Array.from({ length: count }, (_, i) => b.extract(value, first + i));
  return b.vec(value.bits === 1 ? parts.map((part) => b.b2i32(part)) : parts);
}

/** The attributes of `model` for `op`, with the access flags of the place too. */
export function attributesAt(place: Place, model: Instr, op: Op): number[] {
  const attributes = model.attributesFor(op);
  const slot = opInfo(op).attributes.indexOf(Attribute.access);
  if (slot >= 0) attributes[slot] |= place.access;
  return attributes;
}

/** Builds `op` on the bytes at `skip` from a place. A store's data precede the address; an atomic's follow it. */
function buildAccess(
  b: Builder,
  op: Op,
  place: Place,
  skip: number,
  model: Instr,
  data: Instr | undefined,
  bits: number,
  components: number,
): Instr {
  const info = opInfo(op);
  const attributes = attributesAt(place, model, op);
  const constant = place.constant + skip;
  const isCounter = place.mode === Mode.counter;
  const base = !isCounter && constant > 0 && info.attributes.includes(Attribute.base) ? constant : 0;
  for (let slot = 0; slot < attributes.length; slot++) {
    const attribute = info.attributes[slot];
    if (attribute === Attribute.align) attributes[slot] = alignmentAt(place, skip, model, bits);
    else if (attribute === Attribute.write_mask) attributes[slot] = 0;
    else if (attribute === Attribute.base)
      attributes[slot] = isCounter ? place.variable!.get(Attribute.binding) : base;
  }

  const offset = buildOffset(b, place.dynamic, constant - base);
  const address = info.resourceSource === undefined ? list(offset) : list(handleOf(b, place), offset);
  if (data) return b.intrinsic(op, 0, 0, list(data, ...address), attributes);
  const sources = info.operation === Operation.load ? address : address.concat(model.sources.slice(1));
  return b.intrinsic(op, bits, components, sources, attributes);
}

function buildOffset(b: Builder, dynamic: Instr | undefined, constant: number): Instr {
  if (!dynamic) return b.int(constant);
  return constant === 0 ? dynamic : b.iadd(dynamic, b.int(constant, dynamic.bits));
}

/** The best of what the layout shows and what the access promises. Every scalar is aligned to its size. */
function alignmentAt(place: Place, skip: number, model: Instr, bits: number): number {
  const fromLayout = alignmentWithin(place.multiple, place.constant + skip);
  const promised = alignmentWithin(model.get(Attribute.align) || 1, skip);
  return Math.max(fromLayout, promised, bits / 8);
}
