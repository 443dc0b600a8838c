/** Computes 8- and 16-bit integer ops in whole words. */
import { copyList, Op, opInfo, type Builder, type Instr } from "@wavesmith/ir";
import { anyExtend, extend, truncate } from "./words.ts";

export function widenInteger(b: Builder, op: Op, sources: readonly Instr[], bits: number): Instr | undefined {
  if (op === Op.bcsel) return undefined;
  const word = computeInWord(b, op, sources, bits);
  return opInfo(op).result!.bits === undefined ? truncate(b, word, bits) : word;
}

function computeInWord(b: Builder, op: Op, sources: readonly Instr[], bits: number): Instr {
  const signed = opInfo(op).sources[0].base === "int";
  const extended = (position: number): Instr => extend(b, sources[position], signed);
  const count = (): Instr => b.iand(sources[1], b.int(bits - 1));
  switch (op) {
    // No bit of these results depends on a higher bit of a source.
    case Op.iadd:
    case Op.isub:
    case Op.ineg:
    case Op.imul:
    case Op.iand:
    case Op.ior:
    case Op.ixor:
    case Op.inot:
      return b.alu(op, copyList(sources.map((source) => anyExtend(b, source))));
    case Op.ishl:
      return b.ishl(anyExtend(b, sources[0]), count());
    case Op.bitfield_reverse:
      return b.ushr(b.bitfieldReverse(anyExtend(b, sources[0])), b.int(32 - bits));

    case Op.ishr:
    case Op.ushr:
      return b.alu(op, [extended(0), count()]);
    case Op.imul_high:
      return b.ushr(b.imul24(extended(0), extended(1)), b.int(bits));
    case Op.umul_high:
      return b.ushr(b.umul24(extended(0), extended(1)), b.int(bits));
    case Op.uadd_carry:
      return b.ushr(b.iadd(extended(0), extended(1)), b.int(bits));
    default:
      return b.alu(op, copyList(sources.map((_, position) => extended(position))));
  }
}
