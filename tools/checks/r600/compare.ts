/** What the checks against Mesa and against LLVM share. */
import { assemble, decodeProgram, disassemble, listProgram, type Chip } from "@wavesmith/isa/r600";
import type { ListingLine } from "@wavesmith/isa/r600";

const OPERAND = /-?\|?(?:R\d+\.[xyzw01_]+|KC\d\[\d+\]\.[xyzw]|PV\.[xyzw]|PS\b)/g;

/** Our lines for another compiler's code, in the order of their addresses. Throws unless the text gives the code back. */
export function readBack(chip: Chip, code: Uint8Array): ListingLine[] {
  if (Buffer.compare(assemble(chip, disassemble(chip, code)), code) !== 0)
    throw new Error("the text gives other bytes");
  const lines = listProgram(chip, decodeProgram(chip, code)).filter(({ instruction }) => instruction);
  return lines.sort((left, right) => left.offset! - right.offset!);
}

/** The registers and constants that a line names, as far as all three syntaxes spell them alike. */
export function operandsOf(text: string): string {
  return (text.match(OPERAND) ?? []).join(" ");
}

export function expectSame(what: string, ours: unknown, theirs: unknown): void {
  if (ours !== theirs) throw new Error(`${what}: we have ${ours}, and they have ${theirs}`);
}
