/** Every opcode, in every encoding that our tables give it, must be text that LLVM assembles to our bytes. */
import {
  encode,
  findChip,
  Format,
  Generation,
  instructionSet,
  operandDwords,
  printInstruction,
  type Chip,
  type MachineInstruction,
} from "@wavesmith/isa";
import { examples } from "../../packages/isa/test/examples.ts";
import { llvmAssemble, report, toHex } from "../support/llvm-mc.ts";

/** One chip for each set of instructions. */
const TARGETS =
  "gfx601 gfx704 gfx803 gfx810 gfx900 gfx904 gfx906 gfx1010 gfx1012 gfx1013 gfx1030 gfx1100 gfx1150 gfx1200";

/** The instruction, and for an image instruction also its forms with more addresses, kept apart (NSA). */
function* withSeparateAddresses(instruction: MachineInstruction, chip: Chip): Generator<MachineInstruction> {
  yield instruction;
  const info = instructionSet(chip)[instruction.opcode]!;
  if (info.format !== Format.Mimg || !chip.features.nsa || info.memory!.rayAddress || instruction.dim !== 0)
    return;
  for (const [dim, a16] of [
    [1, false],
    [2, false],
    [3, true],
    [5, false],
  ] as const) {
    const variant: MachineInstruction = Object.assign(Object.create(instruction), { dim, a16 });
    const count = operandDwords(variant, info.operands[2], chip, 32);
    const separate = chip.features.partialNsa ? 3 : count;
    if (count < 2 || count > (chip.features.partialNsa ? Infinity : chip.maxNsaAddresses)) continue;
    variant.addresses = Array.from(
      { length: count },
      (_, index) => instruction.operands[2] + index + 3 * Math.min(index, separate),
    );
    yield variant;
  }
}

for (const target of process.argv[2]?.split(",") ?? TARGETS.split(" ")) {
  const chip = findChip(target)!;
  for (const waveSize of chip.waveSizes) {
    const instructions = [...examples(chip)]
      .filter(({ partner }) => !partner || waveSize === 32)
      .flatMap((instruction) => [...withSeparateAddresses(instruction, chip)]);
    const lines = instructions.map((instruction) => printInstruction(instruction, { target, waveSize }));
    const results = llvmAssemble(target, lines, chip.generation >= Generation.gfx10 ? waveSize : undefined);
    const faults = results.flatMap((result, index) => {
      const words: number[] = [];
      encode(instructions[index], chip, words);
      const ours = toHex(new Uint8Array(Uint32Array.from(words).buffer));
      if ("error" in result) return `${lines[index]}: LLVM says: ${result.error}`;
      return result.hex === ours ? [] : `${lines[index]}: LLVM gives ${result.hex}, and we give ${ours}`;
    });
    report(`${target} wave${waveSize}`, lines.length, faults);
  }
}
