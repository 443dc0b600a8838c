/** Packs and unpacks hardware registers and descriptors by field name. */
import type { Generation } from "../generated/chips.ts";

type Placement<Era> = readonly [first: Era, last: Era, lowestBit: number, width: number];

/** `Era` is the enum of a family's generations. */
export interface HardwareRegister<Fields, Era extends number = Generation> {
  readonly name: string;
  readonly dwords: number;
  readonly fields: { readonly [Name in keyof Fields]: readonly Placement<Era>[] };
}

/** Where `shift + width` passes 32, the field goes on in the next word. */
export interface FieldPosition {
  readonly word: number;
  readonly shift: number;
  readonly width: number;
}

/** Fields that are left out are 0, and flags may be booleans. */
export type FieldValues<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | boolean };

/** Undefined if the generation lacks the field. */
export function fieldPosition<Fields, Era extends number = Generation>(
  register: HardwareRegister<Fields, Era>,
  generation: NoInfer<Era>,
  field: keyof Fields,
): FieldPosition | undefined {
  const placement = placementOn(register.fields[field], generation);
  return placement && { word: placement[2] >> 5, shift: placement[2] & 31, width: placement[3] };
}

function placementOn(
  placements: readonly Placement<number>[],
  generation: number,
): Placement<number> | undefined {
  for (let i = 0; i < placements.length; i++)
    if (placements[i][0] <= generation && generation <= placements[i][1]) return placements[i];
  return undefined;
}

/**
 * The unsigned words of a descriptor. Fields that the generation lacks are skipped, so one call serves all.
 * A value that does not fit throws a `RangeError`.
 */
export function packDescriptor<Fields, Era extends number = Generation>(
  register: HardwareRegister<Fields, Era>,
  generation: NoInfer<Era>,
  values: NoInfer<FieldValues<Fields>>,
): number[] {
  const words = new Array<number>(register.dwords).fill(0);
  for (const field in values) {
    const value = Number(values[field] ?? 0);
    const position = value !== 0 && fieldPosition(register, generation, field as keyof Fields);
    if (!position) continue;
    const { word, shift, width } = position;
    checkFit(value, width, register.name, field);
    words[word] = (words[word] | (value << shift)) >>> 0;
    if (shift + width > 32) words[word + 1] = (words[word + 1] | (value >>> (32 - shift))) >>> 0;
  }
  return words;
}

function checkFit(value: number, width: number, register: string, field: string): void {
  if (value >>> 0 !== value || (width < 32 && value >>> width !== 0))
    throw new RangeError(`${value} does not fit in the ${width} bits of ${register}.${field}`);
}

/** Fields that the generation lacks read as 0. */
export function unpackDescriptor<Fields, Era extends number = Generation>(
  register: HardwareRegister<Fields, Era>,
  generation: NoInfer<Era>,
  words: ArrayLike<number>,
): Fields {
  const values: Record<string, number> = {};
  for (const field in register.fields) {
    const position = fieldPosition(register, generation, field);
    values[field] = position ? readField(words, position) : 0;
  }
  return values as Fields;
}

function readField(words: ArrayLike<number>, { word, shift, width }: FieldPosition): number {
  const carried = shift + width > 32 ? words[word + 1] << (32 - shift) : 0;
  return (((words[word] >>> shift) | carried) << (32 - width)) >>> (32 - width);
}

/** `packDescriptor` for a register of one word. */
export function packRegister<Fields, Era extends number = Generation>(
  register: HardwareRegister<Fields, Era>,
  generation: NoInfer<Era>,
  values: NoInfer<FieldValues<Fields>>,
): number {
  let word = 0;
  for (const field in values) {
    const given = values[field];
    if (given === undefined || given === 0 || given === false) continue;
    const placement = placementOn(register.fields[field as keyof Fields], generation);
    if (!placement) continue;
    const value = given === true ? 1 : (given as number);
    checkFit(value, placement[3], register.name, field);
    if (placement[2] < 32) word |= value << placement[2];
  }
  return word >>> 0;
}

export function unpackRegister<Fields, Era extends number = Generation>(
  register: HardwareRegister<Fields, Era>,
  generation: NoInfer<Era>,
  word: number,
): Fields {
  return unpackDescriptor(register, generation, [word]);
}
