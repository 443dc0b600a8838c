/** Names for the scalars of a stage's inputs and outputs, and their values as numbers, whatever their width. */
import { Attribute, BuiltInOutput, DataType, type Instr, type Variable } from "@wavesmith/ir";
import { floatFromWords, floatHighWord, floatLowWord, signExtend, zeroExtend } from "@wavesmith/numerics";
import { scalarsOf } from "./storage.ts";

export interface LocatedScalar {
  readonly location: string;
  /** In the variable. */
  readonly offset: number;
  readonly type: DataType;
  readonly bits: number;
}

/**
 * Such as `slot 3.1` or `position[0].2`. `slot` counts from the first that the variable or access has, and
 * `component` from the first of that slot; a 64-bit value takes two, and a long vector runs on.
 */
export function locationName(owner: Instr | Variable, slot: number, component: number): string {
  const place = owner.get(Attribute.component) + component;
  const element = slot + (place >> 2);
  const builtIn = owner.get(Attribute.built_in);
  if (builtIn !== BuiltInOutput.none) return `${BuiltInOutput[builtIn]}[${element}].${place & 3}`;
  const declared = owner.get(Attribute.slot);
  const first = owner.get(Attribute.half_slot)
    ? 2 * declared + Number(owner.get(Attribute.high_half))
    : declared;
  return `${owner.get(Attribute.blend_index) ? "blend " : ""}slot ${first + element}.${place & 3}`;
}

export function componentsTaken(bits: number): number {
  return bits === 64 ? 2 : 1;
}

export function locatedScalars(variable: Variable): LocatedScalar[] {
  let slot = 0;
  return scalarsOf(variable.type).map(({ offset, type: { base, bits, components }, component }) => {
    const location = locationName(variable, slot, component * componentsTaken(bits));
    if (component === components - 1) slot += Math.ceil((components * componentsTaken(bits)) / 4);
    return { location, offset, type: base === "bool" ? DataType.uint : DataType[base], bits };
  });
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
