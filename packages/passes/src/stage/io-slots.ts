/** Where inputs and outputs lie, whether they are reached through derefs or are lowered. */
import {
  Attribute,
  CompileError,
  derefPath,
  elementType,
  Interpolation,
  Mode,
  Op,
  walk,
} from "@wavesmith/ir";
import type { Instr, Shader, StructType, Type, Variable } from "@wavesmith/ir";
import { bitCount } from "@wavesmith/numerics";

export const IO_MODES = Mode.input | Mode.output;

/** A shader that goes past this is refused by gather-info. */
export const MAX_SLOTS = 32;

/** How many locations a value of the type takes. */
export function slotsIn(type: Type): number {
  if (type.kind === "array") return (type.length ?? 0) * slotsIn(type.element);
  if (type.kind === "struct") return slotsBefore(type, type.members.length);
  return type.kind === "numeric" && type.bits === 64 && type.components > 2 ? 2 : 1;
}

function slotsBefore({ members }: StructType, member: number): number {
  return members.slice(0, member).reduce((sum, { type }) => sum + slotsIn(type), 0);
}

/** The outer array of such an input chooses a vertex, not a location. */
function isPerVertex(variable: Variable): boolean {
  return variable.get(Attribute.interpolation) === Interpolation.per_vertex;
}

/** The part of an input or output variable that a deref names, in locations from the variable's first. */
export interface SlotPath {
  readonly variable: Variable;
  /** The locations of the whole variable. */
  readonly variableSlots: number;
  /** What members and constant indices add. */
  readonly offset: number;
  readonly computed: readonly { readonly index: Instr; readonly stride: number }[];
  readonly isInRange: boolean;
  /** What the path names, short of any step into a vector. */
  readonly type: Type;
  /** The index of that last step. */
  readonly component: Instr | undefined;
  /** Of a per-vertex input: the index that chooses the vertex. */
  readonly vertex: Instr | undefined;
}

/** Undefined for a path that starts at a cast. */
export function slotPath(deref: Instr): SlotPath | undefined {
  const steps = derefPath(deref);
  const { variable } = steps[0];
  if (!variable) return undefined;
  let { type } = variable;
  let vertex: Instr | undefined;
  let position = 1;
  if (type.kind === "array" && isPerVertex(variable)) {
    type = type.element;
    vertex = steps.at(position++)?.sources[1];
  }
  const variableSlots = slotsIn(type);
  const computed: { index: Instr; stride: number }[] = [];
  let offset = 0;
  let isInRange = true;
  let component: Instr | undefined;
  for (; position < steps.length; position++) {
    const step = steps[position];
    const index = step.sources[1];
    if (step.op === Op.deref_struct) {
      const member = step.get(Attribute.member);
      offset += slotsBefore(type as StructType, member);
      type = (type as StructType).members[member].type;
    } else if (type.kind !== "array") component = index;
    else {
      const stride = slotsIn(type.element);
      if (!index.isConstant) computed.push({ index, stride });
      else if (index.signedValue >= 0 && index.signedValue < (type.length ?? 0)) offset += index.low * stride;
      else isInRange = false;
      type = elementType(type)!;
    }
  }
  return { variable, variableSlots, offset, computed, isInRange, type, component, vertex };
}

export interface SlotRange {
  readonly first: number;
  readonly count: number;
  readonly isIndirect: boolean;
}

/** The locations that a path may reach: its own if its indices are constant and in range, or else the variable's. */
export function pathRange({
  variable,
  variableSlots,
  offset,
  computed,
  isInRange,
  type,
}: SlotPath): SlotRange {
  const first = variable.get(Attribute.slot);
  const isIndirect = computed.length > 0;
  if (isIndirect || !isInRange) return { first, count: variableSlots, isIndirect };
  return { first: first + offset, count: slotsIn(type), isIndirect };
}

/** The location of a lowered access whose offset is 0. */
export function firstLocation(access: Instr): number {
  const slot = access.get(Attribute.slot);
  return access.get(Attribute.half_slot) ? 2 * slot + Number(access.get(Attribute.high_half)) : slot;
}

/** The locations that a lowered access may reach. Each half of a packed slot counts as one. */
export function accessRange(access: Instr): SlotRange {
  const { offsetSource, dataSource } = access.info;
  const offset = access.sources[offsetSource!];
  const first = firstLocation(access);
  const { bits, components } = dataSource === undefined ? access : access.sources[dataSource];
  const own = bits === 64 && access.get(Attribute.component) + 2 * components > 4 ? 2 : 1;
  const declared = access.get(Attribute.slot_count);
  if (offset.isConstant && (declared === 0 || offset.low < declared)) {
    return { first: first + offset.low, count: own, isIndirect: false };
  }
  return { first, count: Math.max(declared, own), isIndirect: !offset.isConstant };
}

/** Gives each lowered access the rank of its slot among the inputs, or outputs, in use. Packed slots come last. */
export function renumberBases(shader: Shader): void {
  const accesses: Instr[] = [];
  walk(shader.body, (instr) => {
    if (instr.info.space & IO_MODES && !instr.get(Attribute.built_in)) accesses.push(instr);
  });
  // Masks of the slots in use: of inputs, of packed inputs, and the same of outputs.
  const used = [0, 0, 0, 0];
  for (const access of accesses) {
    const { first, count } = accessRange(access);
    const shift = Number(access.get(Attribute.half_slot));
    const group = firstGroupOf(access) + shift;
    used[group] |= 1 << access.get(Attribute.slot);
    for (let i = Math.min(count, 2 * MAX_SLOTS) - 1; i >= 0; i--) used[group] |= 1 << ((first + i) >> shift);
  }
  for (const access of accesses) {
    const group = firstGroupOf(access);
    const below = ~(-1 << access.get(Attribute.slot));
    const rank = access.get(Attribute.half_slot)
      ? bitCount(used[group]) + bitCount(used[group + 1] & below)
      : bitCount(used[group] & below);
    access.set(Attribute.base, rank);
  }
}

function firstGroupOf(access: Instr): number {
  return access.info.space === Mode.input ? 0 : 2;
}

export function tooManySlots(location: number, access: Instr): CompileError {
  const message = `location ${location} is past the limit of ${MAX_SLOTS} inputs or outputs`;
  return new CompileError("limit", message, access.position);
}
