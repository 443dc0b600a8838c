/** Random words that are likely to be instructions, whether or not our tables know their opcodes. */
import { Random } from "../../../test/random/random.ts";
import { LAYOUTS } from "../src/generated/packers.ts";
import { UNPACKERS } from "../src/generated/unpackers.ts";
import type { Chip } from "../src/index.ts";

const LONGEST_INSTRUCTION = 5;

/** `count` candidates for every value of every layout's opcode field. */
export function noisyWords(chip: Chip, seed: number, count: number): number[][] {
  const random = new Random(seed);
  // Most fields are invalid when set at random, so only one bit in 4, 8 or 16 is.
  const noise = (rounds: number): number => (rounds === 0 ? -1 : random.word() & noise(rounds - 1));

  return UNPACKERS[chip.generation].flatMap(({ mask0, match0, mask1, match1, opcode }, index) => {
    const bits = [...Array(64).keys()].filter(
      (bit) => (bit < 32 ? opcode(1 << bit, 0) : opcode(0, 1 << bit)) !== 0,
    );
    const total = Math.max(2 ** bits.length, 32) * count;
    return Array.from({ length: total }, (_, turn) => {
      const rounds = 2 + random.below(3);
      const length = Math.min(LAYOUTS[chip.generation][index].words + 1, LONGEST_INSTRUCTION);
      const words = Array.from({ length }, () => noise(rounds));
      // Literals and VGPR sources would otherwise hardly occur.
      if (random.chance(1 / 8)) words[random.below(2)] |= random.pick([0xff, 0x100]);
      bits.forEach(
        (bit, place) => (words[bit >> 5] = (words[bit >> 5] & ~(1 << bit)) | (((turn >> place) & 1) << bit)),
      );
      words[0] = (words[0] & ~mask0) | match0;
      words[1] = (words[1] & ~mask1) | match1;
      return words;
    });
  });
}
