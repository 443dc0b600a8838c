/** The assembler and disassembler, with the defaults and the errors of `compile`. */
import { CompileError } from "@wavesmith/ir";
import * as isa from "@wavesmith/isa";
import type { Chip as R600Chip } from "@wavesmith/isa/r600";
import { fileError } from "./errors.ts";
import { r600Isa } from "./r600/load.ts";
import { checkInputSize } from "./source.ts";
import { resolveR600Target, resolveTarget, type TargetChoice } from "./target.ts";

export interface AssemblyOptions extends TargetChoice {
  /** The input's name, for messages. */
  readonly file?: string;
}

/**
 * Reads LLVM's syntax, with labels. Lane masks may be spelled as in either wave size.
 * The R600 family has a syntax of its own, which docs/r600.md describes.
 */
export function assemble(text: string, options: AssemblyOptions = {}): Uint8Array {
  const { file = "<text>" } = options;
  const r600Chip = resolveR600Target(options);
  checkInputSize(text.length, file);
  try {
    if (r600Chip) return r600Isa().assemble(r600Chip, text);
    const { chip, waveSize } = resolveTarget(options);
    return isa.assemble(text.replace(/^\uFEFF/, ""), { target: chip.name, waveSize });
  } catch (error) {
    if (!(error instanceof isa.AssemblyError)) throw error;
    throw new CompileError("invalid", error.reason, { file, line: error.line, column: error.column });
  }
}

/** Text that assembles to the same code. The bytes are raw code, or an ELF file, whose own target is used. */
export function disassemble(bytes: Uint8Array, options: AssemblyOptions = {}): string {
  checkInputSize(bytes.length, options.file);
  if (isa.isElf(bytes)) return disassembleElf(readElf(bytes, options.file), options);
  const r600Chip = resolveR600Target(options);
  if (r600Chip) return disassembleR600(r600Chip, bytes, options.file);
  const { chip, waveSize } = resolveTarget(options);
  return isa.disassemble(bytes, { target: chip.name, waveSize });
}

function disassembleR600(chip: R600Chip, bytes: Uint8Array, file: string | undefined): string {
  try {
    return r600Isa().disassemble(chip, bytes);
  } catch (error) {
    throw error instanceof r600Isa().DecodeError ? fileError("invalid", error.message, file) : error;
  }
}

function readElf(bytes: Uint8Array, file: string | undefined): isa.ElfFile {
  try {
    return isa.readElf(bytes);
  } catch (error) {
    throw error instanceof isa.ElfError ? fileError("invalid", error.message, file) : error;
  }
}

function disassembleElf(elf: isa.ElfFile, options: AssemblyOptions): string {
  const target = elf.target ?? options.target;
  if (target === undefined)
    throw fileError("unsupported", "the ELF file names no chip that is known; give a target", options.file);
  const { chip, waveSize } = resolveTarget({ target, waveSize: options.waveSize ?? elf.waveSize });
  const functions = elf.functions.map(
    ({ name, offset }) => `; function ${JSON.stringify(name)} starts at byte 0x${offset.toString(16)}\n`,
  );
  const heading = `; ${chip.name}, wave${waveSize}\n${functions.join("")}`;
  return heading + isa.disassemble(elf.code, { target: chip.name, waveSize });
}
