/** What each atomic operation stores. Values are unsigned bit patterns. */
import {
  f32FromBits,
  f32ToBits,
  f64FromWords,
  f64HighWord,
  f64LowWord,
  highWord,
  lowWord,
  maxNumber,
  minNumber,
  u64FromWords,
} from "@wavesmith/numerics";
import { EmulatorError } from "./error.ts";

/** Gives the value to store, of which only the low 32 or 64 bits count. Only swaps read `compare`. */
export interface AtomicOperation {
  readonly on32: (old: number, data: number, compare: number) => number;
  readonly on64: (old: bigint, data: bigint, compare: bigint) => bigint;
}

type Integer = number | bigint;

const double = (bits: bigint): number => f64FromWords(lowWord(bits), highWord(bits));
const signed = (bits: bigint): bigint => BigInt.asIntN(64, bits);

function choice(
  choose: <Value extends Integer>(old: Value, data: Value, compare: Value) => Value,
): AtomicOperation {
  return { on32: choose, on64: choose };
}

function float(combine: (old: number, data: number) => number): AtomicOperation {
  return {
    on32: (old, data) => f32ToBits(combine(f32FromBits(old), f32FromBits(data))),
    on64: (old, data) => {
      const value = combine(double(old), double(data));
      return u64FromWords(f64LowWord(value), f64HighWord(value));
    },
  };
}

const OPERATIONS = new Map<string, AtomicOperation>(
  Object.entries<AtomicOperation>({
    iadd: { on32: (old, data) => old + data, on64: (old, data) => old + data },
    isub: { on32: (old, data) => old - data, on64: (old, data) => old - data },
    iand: { on32: (old, data) => old & data, on64: (old, data) => old & data },
    ior: { on32: (old, data) => old | data, on64: (old, data) => old | data },
    ixor: { on32: (old, data) => old ^ data, on64: (old, data) => old ^ data },
    imin: {
      on32: (old, data) => Math.min(old | 0, data | 0),
      on64: (old, data) => (signed(data) < signed(old) ? data : old),
    },
    imax: {
      on32: (old, data) => Math.max(old | 0, data | 0),
      on64: (old, data) => (signed(data) > signed(old) ? data : old),
    },
    umin: choice((old, data) => (data < old ? data : old)),
    umax: choice((old, data) => (data > old ? data : old)),
    xchg: choice((_old, data) => data),
    cmpxchg: choice((old, data, compare) => (old === compare ? data : old)),
    fadd: float((old, data) => old + data),
    fmin: float(minNumber),
    fmax: float(maxNumber),
    fcmpxchg: {
      on32: (old, data, compare) => (f32FromBits(old) === f32FromBits(compare) ? data : old),
      on64: (old, data, compare) => (double(old) === double(compare) ? data : old),
    },
    inc_wrap: {
      on32: (old, data) => (old >= data ? 0 : old + 1),
      on64: (old, data) => (old >= data ? 0n : old + 1n),
    },
    dec_wrap: {
      on32: (old, data) => (old === 0 || old > data ? data : old - 1),
      on64: (old, data) => (old === 0n || old > data ? data : old - 1n),
    },
  }),
);

/** The operation with the IR's name for it, such as `iadd` or `cmpxchg`. */
export function atomicOperation(name: string): AtomicOperation {
  const operation = OPERATIONS.get(name);
  if (!operation) throw new EmulatorError("unsupported", `the emulator lacks the atomic operation ${name}`);
  return operation;
}
