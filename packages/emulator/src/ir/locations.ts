/** Names for the scalars of a stage's inputs and outputs, and their values as numbers, whatever their width. */
import {
  Attribute,
  BuiltInOutput,
  DataType,
  Interpolation,
  type Instr,
  type Sampling,
  type Variable,
} from "@wavesmith/ir";
import { floatFromWords, floatHighWord, floatLowWord, signExtend, zeroExtend } from "@wavesmith/numerics";
import { scalarsOf } from "./storage.ts";

export interface LocatedScalar {
  /** Such as `slot 3.1` or `position[0].2`. */
  readonly location: string;
  /** The variable, or the lowered access. */
  readonly owner: Instr | Variable;
  readonly builtIn: BuiltInOutput;
  /** The location's number, or the element of a built-in. */
  readonly slot: number;
  readonly component: number;
  readonly type: DataType;
  readonly bits: number;
  readonly interpolation: Interpolation;
  readonly sampling: Sampling;
  /** Which of the primitive's vertices a per-vertex input is of. */
  readonly vertex: number;
}

/**
 * `element` counts from the first slot that the variable or access has, and `index` from the first scalar
 * of that slot; a 64-bit value takes two components, and a long vector runs on.
 */
export function locate(
  owner: Instr | Variable,
  element: number,
  index: number,
  type: DataType,
  bits: number,
  vertex = owner.get(Attribute.vertex),
): LocatedScalar {
  const place = owner.get(Attribute.component) + index * componentsTaken(bits);
  const builtIn = owner.get(Attribute.built_in);
  const slot = (builtIn === BuiltInOutput.none ? firstSlot(owner) : 0) + element + (place >> 2);
  const component = place & 3;
  const name =
    builtIn === BuiltInOutput.none
      ? `${owner.get(Attribute.blend_index) ? "blend " : ""}slot ${slot}`
      : `${BuiltInOutput[builtIn]}[${slot}]`;
  const interpolation = owner.get(Attribute.interpolation);
  const sampling = owner.get(Attribute.sampling);
  return {
    location: `${name}.${component}${vertex > 0 ? ` of vertex ${vertex}` : ""}`,
    owner,
    builtIn,
    slot,
    component,
    type,
    bits,
    interpolation,
    sampling,
    vertex,
  };
}

function firstSlot(owner: Instr | Variable): number {
  const declared = owner.get(Attribute.slot);
  return owner.get(Attribute.half_slot) ? 2 * declared + Number(owner.get(Attribute.high_half)) : declared;
}

function componentsTaken(bits: number): number {
  return bits === 64 ? 2 : 1;
}

/** By their offsets in the variable. */
export function locatedScalars(variable: Variable): Map<number, LocatedScalar> {
  const scalars = new Map<number, LocatedScalar>();
  const stored = [...scalarsOf(variable.type)];
  const perVertex = stored.length / vertexCount(variable);
  let slot = 0;
  for (const [index, { offset, type, component }] of stored.entries()) {
    const { base, bits, components } = type;
    const dataType = base === "bool" ? DataType.uint : DataType[base];
    if (index % perVertex === 0) slot = 0;
    scalars.set(offset, locate(variable, slot, component, dataType, bits, Math.floor(index / perVertex)));
    if (component === components - 1) slot += Math.ceil((components * componentsTaken(bits)) / 4);
  }
  return scalars;
}

/** The outer array of a per-vertex input chooses a vertex, not a location. */
function vertexCount(variable: Variable): number {
  const isPerVertex = variable.get(Attribute.interpolation) === Interpolation.per_vertex;
  return isPerVertex && variable.type.kind === "array" ? (variable.type.length ?? 1) : 1;
}

/** A 64-bit integer is rounded past 2^53. */
export function numberFromWords(low: number, high: number, type: DataType, bits: number): number {
  if (type === DataType.float) return floatFromWords(low, high, bits);
  if (bits === 64) return (type === DataType.int ? high | 0 : high) * 2 ** 32 + low;
  return type === DataType.int ? signExtend(low, bits) : low;
}

export function wordsFromNumber(
  value: number,
  type: DataType,
  bits: number,
): readonly [low: number, high: number] {
  if (type === DataType.float) return [floatLowWord(value, bits), floatHighWord(value, bits)];
  return bits === 64 ? [value >>> 0, Math.floor(value / 2 ** 32) >>> 0] : [zeroExtend(value, bits), 0];
}
