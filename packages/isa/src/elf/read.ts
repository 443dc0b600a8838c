import { CHIPS } from "../generated/chips.ts";
import {
  ElfError,
  FUNCTION_SYMBOL,
  HEADER,
  isElf,
  MACHINE_AMDGPU,
  readStructure,
  SECTION,
  SectionFlag,
  SectionType,
  sizeOf,
  slice,
  SYMBOL,
  WAVE_SIZE_SYMBOL,
} from "./format.ts";

export interface ElfSymbol {
  readonly name: string;
  /** Bytes from the start of the code. */
  readonly offset: number;
  readonly size: number;
}

/** A function with an HSA kernel descriptor. */
export interface ElfKernel extends ElfSymbol {
  readonly waveSize: 32 | 64;
  readonly ldsBytes: number;
  readonly scratchBytesPerLane: number;
  readonly argumentBytes: number;
  /** The values of `COMPUTE_PGM_RSRC1` to `3`. */
  readonly rsrc1: number;
  readonly rsrc2: number;
  readonly rsrc3: number;
  /** The descriptor's `kernel_code_properties`, whose low bits say which user SGPRs the kernel wants. */
  readonly properties: number;
}

export interface ElfSection {
  readonly name: string;
  /** 0 in an object that has not been linked. */
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** Relocations are not applied, so code that refers to other sections is right only in a linked file. */
export interface ElfFile {
  /** The chip's LLVM name; undefined if the file names none of ours. */
  readonly target: string | undefined;
  /** Undefined if the file does not say. */
  readonly waveSize: 32 | 64 | undefined;
  /** The `.text` section. */
  readonly code: Uint8Array;
  readonly codeAddress: number;
  readonly functions: readonly ElfSymbol[];
  readonly kernels: readonly ElfKernel[];
  /** The other sections whose contents are loaded, such as `.rodata`. */
  readonly data: readonly ElfSection[];
}

const KERNEL_DESCRIPTOR = {
  ldsBytes: 4,
  scratchBytesPerLane: 4,
  argumentBytes: 4,
  reserved0: 4,
  entryOffset: 8,
  reserved1: 8,
  reserved2: 8,
  reserved3: 4,
  rsrc3: 4,
  rsrc1: 4,
  rsrc2: 4,
  properties: 2,
} as const;
const WAVE32_PROPERTY = 1 << 10;
const MAX_NAME_LENGTH = 4096;

/** Reads an AMD GPU object or linked code object. Throws an `ElfError` if it is something else. */
export function readElf(bytes: Uint8Array): ElfFile {
  if (!isElf(bytes)) throw new ElfError("this is not an ELF file");
  const header = readStructure(bytes, 0, HEADER);
  if (header.bits !== 2 || header.byteOrder !== 1 || header.machine !== MACHINE_AMDGPU)
    throw new ElfError("this ELF file is not for a GCN or RDNA GPU");
  const chip = CHIPS.find(({ elfMachine }) => elfMachine === (header.flags & 0xff));

  const sections = Array.from({ length: header.sectionCount }, (_, index) =>
    readStructure(bytes, header.sectionHeaders + index * sizeOf(SECTION), SECTION),
  );
  const contents = (index: number): Uint8Array => {
    if (index >= sections.length) throw new ElfError("the ELF file refers to a section that it lacks");
    return slice(bytes, sections[index].offset, sections[index].size);
  };
  const names = sections.map(({ name }) => stringAt(contents(header.sectionNames), name));
  const text = sections.findIndex(({ flags, size }) => flags & SectionFlag.Executable && size > 0);
  const codeIndex = text >= 0 ? text : names.indexOf(".text");
  if (codeIndex < 0) throw new ElfError("the ELF file holds no code");
  if (
    sections.some(({ flags, size }, index) => index > codeIndex && flags & SectionFlag.Executable && size > 0)
  )
    throw new ElfError("the ELF file has several sections of code; link it first");

  const table = sections.findIndex(({ type }) => type === SectionType.Symbols);
  const symbols = Array.from(
    { length: table < 0 ? 0 : contents(table).length / sizeOf(SYMBOL) },
    (_, index) => {
      const symbol = readStructure(contents(table), index * sizeOf(SYMBOL), SYMBOL);
      return { ...symbol, name: stringAt(contents(sections[table].link), symbol.name) };
    },
  );
  const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
  const functions = symbols
    .filter(({ info, section }) => (info & 15) === FUNCTION_SYMBOL && section === codeIndex)
    .map(({ name, value, size }) => ({ name, offset: value - sections[codeIndex].address, size }));

  const kernels = functions.flatMap((symbol): ElfKernel[] => {
    const place = byName.get(`${symbol.name}.kd`);
    if (!place) return [];
    const descriptor = readStructure(
      contents(place.section),
      place.value - sections[place.section].address,
      KERNEL_DESCRIPTOR,
    );
    const { ldsBytes, scratchBytesPerLane, argumentBytes, rsrc1, rsrc2, rsrc3, properties } = descriptor;
    const waveSize = properties & WAVE32_PROPERTY ? 32 : 64;
    return [
      { ...symbol, waveSize, ldsBytes, scratchBytesPerLane, argumentBytes, rsrc1, rsrc2, rsrc3, properties },
    ];
  });

  const recorded = byName.get(WAVE_SIZE_SYMBOL)?.value;
  return {
    target: chip?.name,
    waveSize: recorded === 32 || recorded === 64 ? recorded : kernels[0]?.waveSize,
    code: contents(codeIndex),
    codeAddress: sections[codeIndex].address,
    functions,
    kernels,
    data: sections.flatMap(({ type, flags, address }, index) => {
      const isData = type === SectionType.Bits && flags & SectionFlag.Allocated && index !== codeIndex;
      return isData ? [{ name: names[index], address, bytes: contents(index) }] : [];
    }),
  };
}

function stringAt(table: Uint8Array, offset: number): string {
  const rest = table.subarray(offset, offset + MAX_NAME_LENGTH);
  return new TextDecoder().decode(rest.includes(0) ? rest.subarray(0, rest.indexOf(0)) : rest);
}
