/** The `swizzle(...)` form of ds_swizzle_b32's offset. */
import type { Scanner } from "./scanner.ts";

const QUAD_MODE = 0x8000;
const ROTATE_MODE = 0xc000;
const FFT_MODE = 0xe000;
const LANE_BITS = 5;
const ALL_LANES = 31;

/** Below `QUAD_MODE`, a lane reads lane `((own & and) | or) ^ xor`. */
function bitMasks(and: number, or: number, xor: number): number {
  return and | (or << LANE_BITS) | (xor << (2 * LANE_BITS));
}

/** What each character of a BITMASK_PERM string does to its bit of the lane number. */
const BIT_PATTERNS: Readonly<Record<string, number>> = {
  "0": bitMasks(0, 0, 0),
  "1": bitMasks(0, 1, 0),
  p: bitMasks(1, 0, 0),
  i: bitMasks(1, 0, 1),
};

export function printSwizzle(offset: number): string {
  if (offset >> 8 === QUAD_MODE >> 8)
    return `swizzle(QUAD_PERM,${[0, 2, 4, 6].map((shift) => (offset >> shift) & 3).join(",")})`;
  let pattern = "";
  for (let bit = LANE_BITS - 1; bit >= 0; bit--)
    pattern +=
      Object.keys(BIT_PATTERNS).find(
        (letter) => BIT_PATTERNS[letter] === ((offset >> bit) & bitMasks(1, 1, 1)),
      ) ?? "";
  return offset < QUAD_MODE && pattern.length === LANE_BITS
    ? `swizzle(BITMASK_PERM,"${pattern}")`
    : String(offset);
}

/** The scanner stands after the opening parenthesis. */
export function parseSwizzle(scanner: Scanner): number {
  const offset = parseMode(scanner);
  scanner.expect(")");
  return offset;
}

function parseMode(scanner: Scanner): number {
  const argument = (lowest: number, highest: number): number => {
    scanner.expect(",");
    return scanner.integer(lowest, highest);
  };
  const groupSize = (lowest: number, highest: number): number => {
    const start = scanner.position;
    const size = argument(lowest, highest);
    return size & (size - 1) ? scanner.fail("the group size must be a power of two", start) : size;
  };

  const start = scanner.position;
  switch (scanner.tryWord()) {
    case "QUAD_PERM":
      return [0, 2, 4, 6].reduce((offset, shift) => offset | (argument(0, 3) << shift), QUAD_MODE);
    case "BITMASK_PERM": {
      scanner.expect(",");
      const pattern =
        scanner.match(/"([01pi]{5})"/y)?.[1] ?? scanner.expected("five of 0, 1, p and i in quotes");
      return [...pattern].reduce((offset, letter) => (offset << 1) | BIT_PATTERNS[letter], 0);
    }
    case "BROADCAST": {
      const size = groupSize(2, 32);
      return bitMasks(ALL_LANES + 1 - size, argument(0, size - 1), 0);
    }
    case "SWAP":
      return bitMasks(ALL_LANES, 0, groupSize(1, 16));
    case "REVERSE":
      return bitMasks(ALL_LANES, 0, groupSize(2, 32) - 1);
    case "FFT":
      return FFT_MODE | argument(0, ALL_LANES);
    case "ROTATE":
      return ROTATE_MODE | (argument(0, 1) << (2 * LANE_BITS)) | (argument(0, ALL_LANES) << LANE_BITS);
    default:
      return scanner.fail("expected QUAD_PERM, BITMASK_PERM, BROADCAST, SWAP, REVERSE, FFT or ROTATE", start);
  }
}
