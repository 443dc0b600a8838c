/** For the `fingerprint` of a wave. */
export function hashWords(words: Int32Array | Uint32Array, seed: number): number {
  let hash = seed;
  for (let index = 0; index < words.length; index++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[index], 0x2c1b3c6d);
  return hash;
}
