/** Moves integers between their own width and 32-bit words. */
import { Op, type Builder, type Instr } from "@wavesmith/ir";

export function low(b: Builder, value: Instr): Instr {
  return value.op === Op.pack_64_2x32_split ? value.sources[0] : b.unpack642x32SplitX(value);
}

export function high(b: Builder, value: Instr): Instr {
  return value.op === Op.pack_64_2x32_split ? value.sources[1] : b.unpack642x32SplitY(value);
}

export function join(b: Builder, lowWord: Instr, highWord: Instr): Instr {
  return b.pack642x32Split(lowWord, highWord);
}

/** A word whose low bits are the value, and whose other bits are whatever costs least. */
export function anyExtend(b: Builder, value: Instr): Instr {
  if (value.bits === 32) return value;
  if (value.isConstant) return b.int(value.signedValue);
  const isTruncation = (value.op === Op.u2u8 || value.op === Op.u2u16) && value.sources[0].bits === 32;
  return isTruncation ? value.sources[0] : b.u2u32(value);
}

export function extend(b: Builder, value: Instr, signed: boolean): Instr {
  if (value.bits === 32) return value;
  return signed ? b.i2i32(value) : b.u2u32(value);
}

export function truncate(b: Builder, word: Instr, bits: number): Instr {
  if (bits === 32) return word;
  return bits === 8 ? b.u2u8(word) : b.u2u16(word);
}

/** All ones if a 32- or 64-bit value is negative, and zero if not. */
export function signMask(b: Builder, value: Instr): Instr {
  if (value.bits === 32) return b.ishr(value, b.int(31));
  const word = b.ishr(high(b, value), b.int(31));
  return join(b, word, word);
}

/** The value, negated where the mask is all ones. */
export function negateIf(b: Builder, value: Instr, mask: Instr): Instr {
  return b.isub(b.ixor(value, mask), mask);
}
