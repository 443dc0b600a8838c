import { walk } from "./block.ts";
import { CompileError } from "./errors.ts";
import { Attribute, Op } from "./generated/enums.ts";
import type { Shader } from "./shader.ts";

const MAX_BYTES = 2 ** 24;

/** The words that a shader's constant_data instructions declare. Those that none declares are zero. */
export function constantDataOf(shader: Shader): Uint32Array {
  const words: number[] = [];
  if (!shader.mayContain(Op.constant_data)) return new Uint32Array(0);
  walk(shader.body, (instr) => {
    if (instr.op !== Op.constant_data) return;
    const base = instr.get(Attribute.base);
    const [data] = instr.sources;
    const parts = data.op === Op.vec ? data.sources : [data];
    if (data.bits !== 32 || base % 4 !== 0 || base >= MAX_BYTES || !parts.every((part) => part.isConstant)) {
      const message = `constant_data takes 32-bit constants, at a multiple of 4 below ${MAX_BYTES}`;
      throw new CompileError("invalid", message, instr.position);
    }
    parts.forEach((part, i) => (words[base / 4 + i] = part.low));
  });
  return Uint32Array.from(words);
}
