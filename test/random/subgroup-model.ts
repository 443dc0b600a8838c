/** What each subgroup operation gives a lane, written on big integers and apart from the IR's evaluator. */
import {
  floatFromWords,
  floatHighWord,
  floatLowWord,
  highWord,
  lowWord,
  u64FromWords,
} from "@wavesmith/numerics";

export interface SubgroupCase {
  readonly op: string;
  readonly bits: number;
  /** Whether every lane has the same value, and the compiler can tell. */
  readonly uniform: boolean;
  readonly reduction?: string;
  readonly clusterSize?: number;
  readonly pattern?: number;
}

/** The inputs of one wave. */
export interface WaveInputs {
  readonly active: readonly boolean[];
  readonly values: readonly bigint[];
  /** The lane that each lane shuffles from. */
  readonly choices: readonly number[];
  /** What all lanes agree on. */
  readonly lane: number;
  readonly replacement: bigint;
}

export function floatPattern(value: number, bits: number): bigint {
  return u64FromWords(floatLowWord(value, bits), floatHighWord(value, bits));
}

function total(reduction: string, bits: number, values: readonly bigint[]): bigint {
  const signed = values.map((value) => BigInt.asIntN(bits, value));
  const floats = values.map((value) => floatFromWords(lowWord(value), highWord(value), Math.max(bits, 16)));
  const half = 1n << BigInt(bits - 1);
  const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
  const greatest = (a: bigint, b: bigint): bigint => (a > b ? a : b);
  const totals: Record<string, () => bigint> = {
    iadd: () => values.reduce((a, b) => a + b, 0n),
    imul: () => values.reduce((a, b) => BigInt.asUintN(bits, a * b), 1n),
    iand: () => values.reduce((a, b) => a & b, -1n),
    ior: () => values.reduce((a, b) => a | b, 0n),
    ixor: () => values.reduce((a, b) => a ^ b, 0n),
    umin: () => values.reduce(least, 2n * half - 1n),
    umax: () => values.reduce(greatest, 0n),
    imin: () => signed.reduce(least, half - 1n),
    imax: () => signed.reduce(greatest, -half),
    fadd: () =>
      floatPattern(
        floats.reduce((a, b) => a + b, 0),
        bits,
      ),
    fmul: () =>
      floatPattern(
        floats.reduce((a, b) => a * b, 1),
        bits,
      ),
    fmin: () => floatPattern(Math.min(...floats), bits),
    fmax: () => floatPattern(Math.max(...floats), bits),
  };
  return BigInt.asUintN(bits, totals[reduction]());
}

/** Undefined where the result is unspecified. */
export function modelResult(subject: SubgroupCase, inputs: WaveInputs, self: number): bigint | undefined {
  const { op, bits, reduction, clusterSize, pattern = 0 } = subject;
  const { active, values, choices, lane, replacement } = inputs;
  const lanes = [...active.keys()].filter((other) => active[other]);
  const read = (other: number): bigint | undefined => (active[other] ? values[other] : undefined);
  const combine = (takesPart: (other: number) => boolean): bigint =>
    total(
      reduction!,
      bits,
      lanes.filter(takesPart).map((other) => values[other]),
    );

  switch (op) {
    case "ballot":
      return lanes.reduce((mask, other) => mask + (values[other] << BigInt(other)), 0n);
    case "vote_any":
      return BigInt(lanes.some((other) => values[other] === 1n));
    case "vote_all":
      return BigInt(lanes.every((other) => values[other] === 1n));
    case "elect":
      return BigInt(self === lanes[0]);
    case "read_first_invocation":
      return read(lanes[0]);
    case "read_invocation":
      return read(lane);
    case "shuffle":
      return read(choices[self]);
    case "quad_swizzle":
      return read(4 * Math.floor(self / 4) + (Math.floor(pattern / 4 ** (self % 4)) % 4));
    case "masked_swizzle": {
      const [and, or, xor] = [1, 32, 1024].map((weight) => Math.floor(pattern / weight) % 32);
      return read(32 * Math.floor(self / 32) + ((((self % 32) & and) | or) ^ xor));
    }
    case "write_invocation":
      return self === lane ? replacement : values[self];
    case "mbcnt":
      return BigInt(
        choices[self] + (values[self] % (1n << BigInt(self))).toString(2).replaceAll("0", "").length,
      );
    case "reduce":
      return combine(
        (other) => !clusterSize || Math.floor(other / clusterSize) === Math.floor(self / clusterSize),
      );
    case "inclusive_scan":
      return combine((other) => other <= self);
    case "exclusive_scan":
      return combine((other) => other < self);
    default:
      throw new Error(`the model lacks ${op}`);
  }
}
