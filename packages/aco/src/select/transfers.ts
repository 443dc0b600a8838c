/** Loads, stores and atomics at a place, in as few instructions as its alignment allows. */
import {
  Access,
  accessedModes,
  atomicInfo,
  Attribute,
  canReorder,
  list,
  Mode,
  Operation,
  writeMaskOf,
  type Instr,
} from "@wavesmith/ir";
import { Generation, MemoryEffect, MemorySpace, type OpcodeInfo } from "@wavesmith/isa";
import { FREE_LOAD, Guard, type Inst, type MemoryOrder } from "../machine/inst.ts";
import { Kind, NONE, type Value } from "../machine/value.ts";
import type { Address, Place } from "./addresses.ts";
import type { Context } from "./context.ts";
import { isExactOnly } from "./fragment/plan.ts";

const DWORD_ACCESS_SIZES = [16, 12, 8, 4];
const MAX_PAIR_OFFSET = 255;

/** Buffers, pointers and images may all be views of the same memory. */
export const DEVICE_MEMORY = Mode.ssbo | Mode.global | Mode.image;

export function withAliases(modes: Mode): Mode {
  return modes & DEVICE_MEMORY ? modes | DEVICE_MEMORY : modes;
}

function orderOf(instr: Instr): MemoryOrder {
  if (canReorder(instr)) return FREE_LOAD;
  const isStrict = instr.info.writes || (instr.get(Attribute.access) & Access.volatile) !== 0;
  return { modes: withAliases(accessedModes(instr)), ordering: isStrict ? "strict" : "load" };
}

/** Emits one vector memory instruction for `instr`, with the cache policy and ordering that it asks for. */
export function emitAccess(
  context: Context,
  instr: Instr,
  info: OpcodeInfo,
  result: Value,
  address: Address,
  data: Value[],
): Inst {
  const definitions = info.definitions.length > 0 ? [result] : [];
  const inst = context.add(info.opcode, definitions, [...address.operands, ...data]);
  inst.order = orderOf(instr);
  if (context.runsHelpers && isExactOnly(instr)) inst.guard = Guard.LiveLanes;
  setAddressModifiers(inst, address);

  const { modifiers } = inst;
  const { effect, space, bytes } = info.memory!;
  const { generation } = context;
  const isCoherent = (instr.get(Attribute.access) & (Access.coherent | Access.volatile)) !== 0;
  if (space === MemorySpace.Lds) return inst;
  if (effect === MemoryEffect.Atomic) modifiers.glc = result !== NONE;
  else if (effect === MemoryEffect.Store) {
    // GFX6's first-level cache mishandles stores of less than a dword, as any formatted store may be.
    const mayBeNarrow = generation === Generation.gfx6 && bytes < 4;
    modifiers.glc = (isCoherent || mayBeNarrow) && generation < Generation.gfx10;
  } else {
    modifiers.glc = isCoherent;
    modifiers.dlc = isCoherent && (generation === Generation.gfx10 || generation === Generation.gfx10_3);
  }
  return inst;
}

function setAddressModifiers({ modifiers }: Inst, address: Address): void {
  modifiers.offset = address.offset;
  modifiers.offen = address.offen ?? false;
  modifiers.idxen = address.idxen ?? false;
  modifiers.addr64 = address.addr64 ?? false;
}

/** One load from a table that the driver provides. */
export function loadUnchanging(context: Context, place: Place, dwords: number): Value {
  const address = place.at(0);
  const { opcode } = context.memoryOpcodes.plain(place.space, MemoryEffect.Load, 4 * dwords)!;
  const inst = context.add(opcode, [context.vgprs(dwords)], address.operands.slice());
  inst.order = FREE_LOAD;
  setAddressModifiers(inst, address);
  return inst.result;
}

/** Part of an access that one instruction performs. An LDS pair performs two halves. */
interface Piece {
  readonly info: OpcodeInfo;
  readonly address: Address;
  readonly dwords: number;
}

function nextPiece(
  context: Context,
  place: Place,
  effect: MemoryEffect,
  value: Instr,
  align: number,
  dword: number,
): Piece {
  const { memoryOpcodes } = context;
  if (value.bits < 32) {
    const bytes = value.bits / 8;
    return {
      info: memoryOpcodes.plain(place.space, effect, bytes)!,
      address: place.at(dword * bytes),
      dwords: 1,
    };
  }
  const start = 4 * dword;
  const left = (value.components * value.bits) / 8 - start;
  const alignment = Math.min(align || value.bits / 8, start & -start || Infinity);
  if (alignment < 4) context.refuse("an access to words that are not aligned");
  const address = place.at(start);

  for (const bytes of DWORD_ACCESS_SIZES) {
    if (bytes > left || bytes > place.maxBytes) continue;
    const plain = memoryOpcodes.plain(place.space, effect, bytes);
    if (plain && (place.space !== MemorySpace.Lds || alignment >= bytes))
      return { info: plain, address, dwords: bytes / 4 };
    const half = bytes / 2;
    const pair =
      place.space === MemorySpace.Lds && alignment >= half ? memoryOpcodes.pair(effect, half) : undefined;
    if (pair && address.offset % half === 0 && address.offset / half < MAX_PAIR_OFFSET) {
      return { info: pair, address: { ...address, offset: address.offset / half }, dwords: bytes / 4 };
    }
  }
  throw new Error("every generation has a one-dword access");
}

function emitPiece(
  context: Context,
  instr: Instr,
  { info, address }: Piece,
  result: Value,
  data: Value[],
): void {
  const inst = emitAccess(context, instr, info, result, address, data);
  if (info.memory!.pairStride > 0) inst.modifiers.offset1 = address.offset + 1;
}

export function loadFrom(context: Context, load: Instr, place: Place): void {
  const dwords = list<Value>();
  while (dwords.length < load.components * Math.ceil(load.bits / 32)) {
    const piece = nextPiece(
      context,
      place,
      MemoryEffect.Load,
      load,
      load.get(Attribute.align),
      dwords.length,
    );
    const result = context.vgprs(piece.dwords);
    emitPiece(context, load, piece, result, []);
    dwords.push(...context.split(result));
  }
  context.defineDwords(load, dwords);
}

export function storeTo(context: Context, store: Instr, place: Place): void {
  const value = store.sources[store.info.dataSource!];
  if (writeMaskOf(store) !== (1 << value.components) - 1) context.refuse("a store of only some components");
  const dwords = context.dwords(value);
  for (let done = 0; done < dwords.length;) {
    const piece = nextPiece(context, place, MemoryEffect.Store, value, store.get(Attribute.align), done);
    const part = dwords.slice(done, done + piece.dwords);
    const half = piece.dwords / 2;
    const tuples = piece.info.memory!.pairStride > 0 ? [part.slice(0, half), part.slice(half)] : [part];
    emitPiece(
      context,
      store,
      piece,
      NONE,
      tuples.map((tuple) => context.join(tuple, Kind.Vector)),
    );
    done += piece.dwords;
  }
}

export function atomicAt(context: Context, atomic: Instr, space: MemorySpace, address: Address): Inst {
  const op = atomic.get(Attribute.atomic_op);
  const info =
    context.memoryOpcodes.atomic(space, op, atomic.bits / 8, atomic.useCount > 0) ??
    context.refuse(`a ${atomic.bits}-bit ${atomic.info.name} of ${atomicInfo(op).name}`);
  const given = context.value(atomic.sources[atomic.info.dataSource!]);
  const values =
    atomic.info.operation === Operation.atomic_swap
      ? [given, context.value(atomic.source("compare")!)]
      : [given];
  const isLds = space === MemorySpace.Lds;
  const data = isLds
    ? values.reverse().map((value) => context.toVgprs(value))
    : [context.join(values, Kind.Vector)];

  const returns = atomic.useCount > 0 || (isLds && info.definitions.length > 0);
  // An image compare-swap overwrites both of its values.
  const size = space === MemorySpace.Image ? data[0].size : given.size;
  const inst = emitAccess(context, atomic, info, returns ? context.vgprs(size) : NONE, address, data);
  if (returns) context.defineDwords(atomic, context.split(inst.result));
  return inst;
}
