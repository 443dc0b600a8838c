import type { ShaderBinary } from "../binary.ts";
import { findChip } from "../chip.ts";
import {
  ABSOLUTE_SECTION,
  FUNCTION_SYMBOL,
  GLOBAL_SYMBOL,
  HEADER,
  MACHINE_AMDGPU,
  MAGIC,
  SECTION,
  SectionFlag,
  SectionType,
  sizeOf,
  SYMBOL,
  WAVE_SIZE_SYMBOL,
  writeStructure,
} from "./format.ts";

const OS_ABI_MESA = 66;
const RELOCATABLE = 1;
const CODE_ALIGNMENT = 256;
const NAMES = ["", ".text", ".symtab", ".strtab", "main", WAVE_SIZE_SYMBOL];
const [TEXT_SECTION, STRING_SECTION] = [1, 3];

/** A relocatable object whose `.text` is the code, as the function `main`. */
export function writeElf({
  target,
  code,
  waveSize,
}: Pick<ShaderBinary, "target" | "code" | "waveSize">): Uint8Array {
  const chip = findChip(target);
  if (!chip) throw new RangeError(`unknown target "${target}"`);
  const nameOf = (name: string): number => NAMES.slice(0, NAMES.indexOf(name)).join("\0").length + 1;
  const strings = [...`${NAMES.join("\0")}\0`].map((letter) => letter.charCodeAt(0));
  const symbols = [
    {},
    { name: nameOf(WAVE_SIZE_SYMBOL), section: ABSOLUTE_SECTION, value: waveSize },
    { name: nameOf("main"), info: GLOBAL_SYMBOL | FUNCTION_SYMBOL, section: TEXT_SECTION, size: code.length },
  ].flatMap((symbol) => writeStructure(SYMBOL, symbol));

  const symbolsOffset = CODE_ALIGNMENT + Math.ceil(code.length / 8) * 8;
  const stringsOffset = symbolsOffset + symbols.length;
  const headersOffset = stringsOffset + Math.ceil(strings.length / 8) * 8;
  const sections = [
    {},
    {
      name: nameOf(".text"),
      type: SectionType.Bits,
      flags: SectionFlag.Allocated | SectionFlag.Executable,
      offset: CODE_ALIGNMENT,
      size: code.length,
      alignment: CODE_ALIGNMENT,
    },
    // `info` is the number of local symbols.
    {
      name: nameOf(".symtab"),
      type: SectionType.Symbols,
      offset: symbolsOffset,
      size: symbols.length,
      link: STRING_SECTION,
      info: 2,
      alignment: 8,
      entrySize: sizeOf(SYMBOL),
    },
    {
      name: nameOf(".strtab"),
      type: SectionType.Strings,
      offset: stringsOffset,
      size: strings.length,
      alignment: 1,
    },
  ];
  const header = writeStructure(HEADER, {
    bits: 2,
    byteOrder: 1,
    identityVersion: 1,
    osAbi: OS_ABI_MESA,
    type: RELOCATABLE,
    machine: MACHINE_AMDGPU,
    version: 1,
    sectionHeaders: headersOffset,
    flags: chip.elfMachine,
    headerSize: sizeOf(HEADER),
    sectionHeaderSize: sizeOf(SECTION),
    sectionCount: sections.length,
    sectionNames: STRING_SECTION,
  });

  const file = new Uint8Array(headersOffset + sections.length * sizeOf(SECTION));
  file.set(header);
  file.set(MAGIC);
  file.set(code, CODE_ALIGNMENT);
  file.set(symbols, symbolsOffset);
  file.set(strings, stringsOffset);
  file.set(
    sections.flatMap((section) => writeStructure(SECTION, section)),
    headersOffset,
  );
  return file;
}
