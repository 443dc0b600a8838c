/** The parts of little-endian ELF64 that AMD GPU objects use. */

export class ElfError extends Error {
  override readonly name = "ElfError";
}

export const MAGIC = [0x7f, 0x45, 0x4c, 0x46];
export const MACHINE_AMDGPU = 224;
/** The absolute symbol in which `writeElf` records the wave size, since ELF has no place for it. */
export const WAVE_SIZE_SYMBOL = "main.wave_size";
export const ABSOLUTE_SECTION = 0xfff1;

export enum SectionType {
  Bits = 1,
  Symbols = 2,
  Strings = 3,
}

export enum SectionFlag {
  Allocated = 2,
  Executable = 4,
}

export const FUNCTION_SYMBOL = 2;
export const GLOBAL_SYMBOL = 0x10;

/** A structure's fields in order, each with its size in bytes. */
type Structure<Name extends string> = Readonly<Record<Name, 1 | 2 | 4 | 8>>;

export const HEADER = {
  magic: 4,
  bits: 1,
  byteOrder: 1,
  identityVersion: 1,
  osAbi: 1,
  abiVersion: 8,
  type: 2,
  machine: 2,
  version: 4,
  entry: 8,
  programHeaders: 8,
  sectionHeaders: 8,
  flags: 4,
  headerSize: 2,
  programHeaderSize: 2,
  programHeaderCount: 2,
  sectionHeaderSize: 2,
  sectionCount: 2,
  sectionNames: 2,
} as const;
export const SECTION = {
  name: 4,
  type: 4,
  flags: 8,
  address: 8,
  offset: 8,
  size: 8,
  link: 4,
  info: 4,
  alignment: 8,
  entrySize: 8,
} as const;
export const SYMBOL = { name: 4, info: 1, other: 1, section: 2, value: 8, size: 8 } as const;

export function isElf(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte);
}

export function sizeOf(structure: Structure<string>): number {
  return Object.values(structure).reduce<number>((sum, size) => sum + size, 0);
}

export function slice(bytes: Uint8Array, offset: number, size: number): Uint8Array {
  if (offset < 0 || offset + size > bytes.length) throw new ElfError("the ELF file is cut short or damaged");
  return bytes.subarray(offset, offset + size);
}

export function readStructure<Name extends string>(
  bytes: Uint8Array,
  offset: number,
  structure: Structure<Name>,
): Record<Name, number> {
  const values = {} as Record<Name, number>;
  for (const name in structure) {
    values[name] = slice(bytes, offset, structure[name]).reduceRight((value, byte) => value * 256 + byte, 0);
    offset += structure[name];
  }
  return values;
}

/** Fields that `values` lacks are zero. */
export function writeStructure<Name extends string>(
  structure: Structure<Name>,
  values: Partial<Record<NoInfer<Name>, number>>,
): number[] {
  return (Object.keys(structure) as Name[]).flatMap((name) =>
    Array.from(
      { length: structure[name] },
      (_, index) => Math.floor((values[name] ?? 0) / 256 ** index) % 256,
    ),
  );
}
