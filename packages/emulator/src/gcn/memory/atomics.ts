/**
 * What each atomic operation stores, as unsigned bit patterns. These are the hardware's rules, stated apart from
 * defs/ir/atomic-ops.yaml so that running a shader on both engines checks one against the other.
 */
import { AtomicOperation } from "@wavesmith/isa";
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
import { EmulatorError } from "../../core/error.ts";

/** Gives the value to store, of which only the low 32 or 64 bits count. `compare` is any second operand. */
export interface Update {
  readonly on32: (old: number, data: number, compare: number) => number;
  readonly on64: (old: bigint, data: bigint, compare: bigint) => bigint;
}

type Integer = number | bigint;

const double = (bits: bigint): number => f64FromWords(lowWord(bits), highWord(bits));
const signed = (bits: bigint): bigint => BigInt.asIntN(64, bits);

function choice(choose: <Value extends Integer>(old: Value, data: Value, compare: Value) => Value): Update {
  return { on32: choose, on64: choose };
}

function float(combine: (old: number, data: number) => number): Update {
  return {
    on32: (old, data) => f32ToBits(combine(f32FromBits(old), f32FromBits(data))),
    on64: (old, data) => {
      const value = combine(double(old), double(data));
      return u64FromWords(f64LowWord(value), f64HighWord(value));
    },
  };
}

const UPDATES: Partial<Record<AtomicOperation, Update>> = {
  [AtomicOperation.Iadd]: { on32: (old, data) => old + data, on64: (old, data) => old + data },
  [AtomicOperation.Isub]: { on32: (old, data) => old - data, on64: (old, data) => old - data },
  [AtomicOperation.Iand]: { on32: (old, data) => old & data, on64: (old, data) => old & data },
  [AtomicOperation.Ior]: { on32: (old, data) => old | data, on64: (old, data) => old | data },
  [AtomicOperation.Ixor]: { on32: (old, data) => old ^ data, on64: (old, data) => old ^ data },
  [AtomicOperation.Imin]: {
    on32: (old, data) => Math.min(old | 0, data | 0),
    on64: (old, data) => (signed(data) < signed(old) ? data : old),
  },
  [AtomicOperation.Imax]: {
    on32: (old, data) => Math.max(old | 0, data | 0),
    on64: (old, data) => (signed(data) > signed(old) ? data : old),
  },
  [AtomicOperation.Umin]: choice((old, data) => (data < old ? data : old)),
  [AtomicOperation.Umax]: choice((old, data) => (data > old ? data : old)),
  [AtomicOperation.Xchg]: choice((_old, data) => data),
  [AtomicOperation.Cmpxchg]: choice((old, data, compare) => (old === compare ? data : old)),
  [AtomicOperation.Fadd]: float((old, data) => old + data),
  [AtomicOperation.Fmin]: float(minNumber),
  [AtomicOperation.Fmax]: float(maxNumber),
  [AtomicOperation.Fcmpxchg]: {
    on32: (old, data, compare) => (f32FromBits(old) === f32FromBits(compare) ? data : old),
    on64: (old, data, compare) => (double(old) === double(compare) ? data : old),
  },
  [AtomicOperation.IncWrap]: {
    on32: (old, data) => (old >= data ? 0 : old + 1),
    on64: (old, data) => (old >= data ? 0n : old + 1n),
  },
  [AtomicOperation.DecWrap]: {
    on32: (old, data) => (old === 0 || old > data ? data : old - 1),
    on64: (old, data) => (old === 0n || old > data ? data : old - 1n),
  },
  [AtomicOperation.Irsub]: { on32: (old, data) => data - old, on64: (old, data) => data - old },
  [AtomicOperation.UsubSat]: {
    on32: (old, data) => Math.max(old - data, 0),
    on64: (old, data) => (old >= data ? old - data : 0n),
  },
  [AtomicOperation.MaskOr]: {
    on32: (old, mask, bits) => (old & ~mask) | bits,
    on64: (old, mask, bits) => (old & ~mask) | bits,
  },
};

export function atomicUpdate(operation: AtomicOperation): Update {
  const update = UPDATES[operation];
  if (update) return update;
  throw new EmulatorError(
    "unsupported",
    `the emulator lacks the atomic operation ${AtomicOperation[operation]}`,
  );
}
