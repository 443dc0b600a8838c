/** Constant data follows the last instruction, and the code finds it from its own address. */
import { alignUp } from "@wavesmith/ir";
import { LITERAL, Opcode, ZERO } from "@wavesmith/isa";
import type { Code } from "./code.ts";

/** In dwords: a cache line. */
const ALIGNMENT = 16;

/** Puts the data's address in a pair of SGPRs. The distance is filled in by `appendConstantData`. */
export function findConstantData(code: Code, register: number): void {
  const origin = code.add(Opcode.s_getpc_b64, [register], []);
  const distance = code.add(Opcode.s_add_u32, [register], [register, LITERAL]);
  code.add(Opcode.s_addc_u32, [register + 1], [register + 1, ZERO]);
  code.constantAddress = { origin, distance };
}

/** `originEnd` and `distanceEnd` are the dwords after those two instructions. */
export function appendConstantData(
  code: Code,
  words: number[],
  originEnd: number,
  distanceEnd: number,
): void {
  code.dataOffset = 4 * words.length;
  // An assembler would turn a distance of 64 or less into an inline constant.
  const start = alignUp(Math.max(words.length, originEnd + ALIGNMENT + 1), ALIGNMENT);
  words[distanceEnd - 1] = 4 * (start - originEnd);
  while (words.length < start) words.push(0);
  for (const word of code.program.constantData!) words.push(word);
}
