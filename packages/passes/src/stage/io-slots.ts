/** Where inputs and outputs lie, whether they are reached through derefs or are lowered. */
import { Attribute, CompileError, Interpolation, Mode, Op, OpSet, walkOps } from "@wavesmith/ir";
import type { Instr, Shader, StructType, Type, Variable } from "@wavesmith/ir";
import { bitCount } from "@wavesmith/numerics";

export const IO_MODES = Mode.input | Mode.output;

const LOWERED_IO_OPS = OpSet.where(({ space }) => (space & IO_MODES) !== 0);

/** A shader that goes past this is refused by gather-info. */
export const MAX_SLOTS = 32;

/** How many locations a value of the type takes. */
function slotsIn(type: Type): number {
  if (type.kind === "array") return (type.length ?? 0) * slotsIn(type.element);
  if (type.kind === "struct") return slotsBefore(type, type.members.length);
  return type.kind === "numeric" && type.bits === 64 && type.components > 2 ? 2 : 1;
}

function slotsBefore({ members }: StructType, member: number): number {
  let slots = 0;
  for (let i = 0; i < member; i++) slots += slotsIn(members[i].type);
  return slots;
}

/** The outer array of such an input chooses a vertex, not a location. */
function isPerVertex(variable: Variable): boolean {
  return variable.get(Attribute.interpolation) === Interpolation.per_vertex;
}

/** An index that is not constant, and the locations from one element to the next. */
interface ComputedIndex {
  readonly index: Instr;
  readonly stride: number;
}

/** The part of an input or output variable that a deref names, in locations from the variable's first. */
export interface SlotPath {
  readonly variable: Variable;
  /** What members and constant indices add. */
  offset: number;
  readonly computed: ComputedIndex[];
  isInRange: boolean;
  /** What the path names, short of any step into a vector. */
  type: Type;
  /** The index of that last step. */
  component: Instr | undefined;
  /** Of a per-vertex input: the index that chooses the vertex. */
  vertex: Instr | undefined;
}

/** The type of a variable, short of any array that chooses a vertex. */
function typeAtOneVertex(variable: Variable): Type {
  const { type } = variable;
  return type.kind === "array" && isPerVertex(variable) ? type.element : type;
}

/** The locations of a whole variable. */
export function variableSlots(variable: Variable): number {
  return slotsIn(typeAtOneVertex(variable));
}

/** Undefined for a path that starts at a cast. */
export function slotPath(deref: Instr): SlotPath | undefined {
  const { op, variable, sources } = deref;
  if (variable) {
    const type = typeAtOneVertex(variable);
    return {
      variable,
      offset: 0,
      computed: [],
      isInRange: true,
      type,
      component: undefined,
      vertex: undefined,
    };
  }
  const path = op === Op.deref_cast ? undefined : slotPath(sources[0]);
  if (path) followStep(path, deref);
  return path;
}

function followStep(path: SlotPath, step: Instr): void {
  const { type, variable } = path;
  if (step.sources[0].variable && type !== variable.type) {
    path.vertex = step.sources[1];
  } else if (type.kind === "struct") {
    const member = step.get(Attribute.member);
    path.offset += slotsBefore(type, member);
    path.type = type.members[member].type;
  } else if (type.kind === "array") {
    const index = step.sources[1];
    const stride = slotsIn(type.element);
    if (!index.isConstant) path.computed.push({ index, stride });
    else if (index.signedValue >= 0 && index.signedValue < (type.length ?? 0))
      path.offset += index.low * stride;
    else path.isInRange = false;
    path.type = type.element;
  } else {
    path.component = step.sources[1];
  }
}

export interface SlotRange {
  readonly first: number;
  readonly count: number;
  readonly isIndirect: boolean;
}

/** The locations that a path may reach: its own if its indices are constant and in range, or else the variable's. */
export function pathRange({ variable, offset, computed, isInRange, type }: SlotPath): SlotRange {
  const first = variable.get(Attribute.slot);
  const isIndirect = computed.length > 0;
  if (isIndirect || !isInRange) return { first, count: variableSlots(variable), isIndirect };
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

/** The lowered accesses to inputs and outputs, in program order. */
export function loweredAccesses(shader: Shader): Instr[] {
  const accesses: Instr[] = [];
  walkOps(shader.body, LOWERED_IO_OPS, (access) => accesses.push(access));
  return accesses;
}

/** Gives each lowered access the rank of its slot among the inputs, or outputs, in use. Packed slots come last. */
export function renumberBases(accesses: readonly Instr[]): void {
  // Masks of the slots in use: of inputs, of packed inputs, and the same of outputs.
  const used = [0, 0, 0, 0];
  for (const access of accesses) {
    if (!access.get(Attribute.built_in))
      used[firstGroupOf(access) + Number(isPacked(access))] |= slotsOf(access);
  }
  for (const access of accesses) {
    if (access.get(Attribute.built_in)) continue;
    const group = firstGroupOf(access);
    const below = ~(-1 << access.get(Attribute.slot));
    const rank = isPacked(access)
      ? bitCount(used[group]) + bitCount(used[group + 1] & below)
      : bitCount(used[group] & below);
    access.set(Attribute.base, rank);
  }
}

function isPacked(access: Instr): boolean {
  return access.get(Attribute.half_slot);
}

/** A mask of the slots that an access names or may reach. */
function slotsOf(access: Instr): number {
  const { first, count } = accessRange(access);
  const shift = Number(isPacked(access));
  let slots = 1 << access.get(Attribute.slot);
  for (let i = Math.min(count, 2 * MAX_SLOTS) - 1; i >= 0; i--) slots |= 1 << ((first + i) >> shift);
  return slots;
}

function firstGroupOf(access: Instr): number {
  return access.info.space === Mode.input ? 0 : 2;
}

export function tooManySlots(location: number, access: Instr): CompileError {
  const message = `location ${location} is past the limit of ${MAX_SLOTS} inputs or outputs`;
  return new CompileError("limit", message, access.position);
}
