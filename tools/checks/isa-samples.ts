/**
 * Whatever LLVM makes of random words and can assemble again, we must assemble to LLVM's bytes, and disassemble to
 * text that both assemblers turn into those bytes. Usage: isa-samples.ts [SEED] [TARGET,...]
 */
import { assemble, AssemblyError, disassemble, findChip, Generation } from "@wavesmith/isa";
import { noisyWords } from "../../packages/isa/test/noise.ts";
import { llvmAssemble, llvmDisassemble, report, toHex } from "../support/llvm-mc.ts";

const TARGETS = "gfx601,gfx704,gfx803,gfx900,gfx1010,gfx1030,gfx1100,gfx1150,gfx1200";
const SDWA_MARKER = 0xf9;
const WORDS_PER_OPCODE = 3;
const [seed = "1", targets = TARGETS] = process.argv.slice(2);

const texts = new Map<string, string[]>();

/** LLVM's printer aborts on the reserved values of SDWA's fields, wherever in the words an SDWA instruction starts. */
function abortsLlvm(words: readonly number[]): boolean {
  return words.some((word, index) => {
    if ((word & 0x800001ff) !== SDWA_MARKER) return false;
    const sdwa = words[index + 1] ?? 0;
    return [8, 16, 24].some((select) => ((sdwa >> select) & 7) === 7) || ((sdwa >> 11) & 3) === 3;
  });
}

function textsOf(target: string): string[] {
  const chip = findChip(target)!;
  // LLVM cannot disassemble GFX6 or GFX7, so those get what their neighbours write.
  // It lets lit() into their VOP3 instructions, which can have no literal, and then drops the value.
  if (chip.generation < Generation.gfx8)
    return [...textsOf("gfx803"), ...textsOf("gfx1010")].filter((text) => !text.includes("lit("));
  if (!texts.has(target)) {
    const candidates = noisyWords(chip, Number(seed), WORDS_PER_OPCODE).filter((words) => !abortsLlvm(words));
    texts.set(target, [...new Set(llvmDisassemble(target, candidates))]);
  }
  return texts.get(target)!;
}

function ourBytes(text: string, target: string): string {
  try {
    return toHex(assemble(text, { target }));
  } catch (error) {
    if (error instanceof AssemblyError) return `"${error.reason}"`;
    throw error;
  }
}

for (const target of targets.split(",")) {
  const candidates = textsOf(target);
  const samples = llvmAssemble(target, candidates).flatMap((result, index) =>
    "hex" in result ? { text: candidates[index], hex: result.hex } : [],
  );
  const printed = samples.map(({ hex }) => disassemble(Buffer.from(hex, "hex"), { target }).trim());
  // A branch to itself or to the next instruction has a label, whose offset llvm-mc does not show.
  const again = llvmAssemble(
    target,
    printed.map((text) => (text.includes(".L") ? "" : text)),
  );

  const faults = samples.flatMap(({ text, hex }, index) => {
    const [ours, theirs] = [printed[index], again[index]];
    if (ourBytes(text, target) !== hex)
      return `${text}: LLVM gives ${hex}, and we give ${ourBytes(text, target)}`;
    if (ours.startsWith(".long") || ourBytes(ours, target) !== hex) return `${text}: we print ${ours}`;
    if (ours.includes(".L") || ("hex" in theirs && theirs.hex === hex)) return [];
    return `${text}: we print ${ours}, for which LLVM gives ${JSON.stringify(theirs)}`;
  });
  report(target, samples.length, faults);
}
