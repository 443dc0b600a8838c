/** The numbers that rules and patterns write. */

export function isHex(text: string): boolean {
  return /0x/i.test(text);
}

/** A point or an exponent makes a float. */
export function isWrittenAsFloat(text: string): boolean {
  return !isHex(text) && /[.e]/i.test(text);
}

export function parseInteger(text: string): bigint {
  return text.startsWith("-") ? -BigInt(text.slice(1)) : BigInt(text);
}

export function floatBits(value: number, bits: 32 | 64): bigint {
  if (bits === 64) return new BigUint64Array(Float64Array.of(value).buffer)[0];
  return BigInt(new Uint32Array(Float32Array.of(value).buffer)[0]);
}
