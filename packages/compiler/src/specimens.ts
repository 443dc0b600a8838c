/**
 * V8 forgets the shape of a class that has no instance left, and throws away all the optimised code that relied on it.
 * No instance outlives a compile, so a full collection would undo the whole warm-up. The bundle therefore makes each
 * class keep one instance from each round (tools/bundle/specimens.ts), in place of the last. Nothing ever reads it.
 */

/** An instance keeps its whole shader alive, so only inputs of up to this many bytes give any. */
const SMALL_INPUT = 256 * 1024;

/** The round is 0 while none are wanted. */
export const specimens = { round: 0 };

let compiles = 0;

export function keepingSpecimens<Result>(inputBytes: number, compile: () => Result): Result {
  // Shapes change less and less often, so each round is twice as long as the one before.
  if (inputBytes <= SMALL_INPUT) specimens.round = 32 - Math.clz32(++compiles);
  try {
    return compile();
  } finally {
    specimens.round = 0;
  }
}
