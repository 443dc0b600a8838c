import { expect, test } from "@jest/globals";
import {
  ALL_OPS,
  AtomicOp,
  Attribute,
  canRemove,
  canReorder,
  Family,
  isAtomic,
  legacyAtomics,
  Op,
  opInfo,
  parseShader,
  twinOf,
} from "@wavesmith/ir";

const MEMORY_FAMILIES = ["deref", "ssbo", "shared", "global", "task_payload"];
const IMAGE_FAMILIES = ["image_deref", "image", "bindless_image"];
const COMMON = [
  "add",
  "imin",
  "imax",
  "umin",
  "umax",
  "and",
  "or",
  "xor",
  "exchange",
  "fadd",
  "fmin",
  "fmax",
  "comp_swap",
];

const last = (line: string) => parseShader(`shader compute\n%at = vec 0, 0, 0, 0\n%old = ${line}`).body.last!;

test("each memory family has 14 older names, and each image family 15", () => {
  const expected = [
    ...MEMORY_FAMILIES.flatMap((family) =>
      [...COMMON, "fcomp_swap"].map((suffix) => `${family}_atomic_${suffix}`),
    ),
    ...IMAGE_FAMILIES.flatMap((family) =>
      [...COMMON, "inc_wrap", "dec_wrap"].map((suffix) => `${family}_atomic_${suffix}`),
    ),
  ];
  expect([...legacyAtomics().keys()].sort()).toEqual(expected.sort());
});

test.each([
  ["ssbo_atomic_add 0, 4, 1", Op.ssbo_atomic, AtomicOp.iadd],
  ["shared_atomic_exchange 4, 1 base=8", Op.shared_atomic, AtomicOp.xchg],
  ["global_atomic_fcomp_swap 0:64, 1.0, 2.0", Op.global_atomic_swap, AtomicOp.fcmpxchg],
  ["image_atomic_comp_swap 0, %at, 0, 1, 2", Op.image_atomic_swap, AtomicOp.cmpxchg],
  ["bindless_image_atomic_dec_wrap 0, %at, 0, 1", Op.bindless_image_atomic, AtomicOp.dec_wrap],
  ["image_atomic_min 0, %at, 0, 1 format=r32i", Op.image_atomic, AtomicOp.imin],
  ["image_atomic_max 0, %at, 0, 1 format=r32ui", Op.image_atomic, AtomicOp.umax],
])("`%s` is converted", (line, op, atomicOp) => {
  const atomic = last(line);
  expect([atomic.op, atomic.get(Attribute.atomic_op)]).toEqual([op, atomicOp]);
  expect([canRemove(atomic), canReorder(atomic)]).toEqual([false, false]);
});

test.each(["ssbo_atomic_inc_wrap", "image_atomic_fcomp_swap", "ssbo_atomic_min"])(
  "there never was %s",
  (name) => {
    expect(() => last(`${name} 0, 0, 1`)).toThrow(`there is no op "${name}"`);
  },
);

test("an older name cannot be given another op", () => {
  expect(() => last("ssbo_atomic_add 0, 4, 1 atomic_op=umin")).toThrow(
    'ssbo_atomic_add has no attribute "atomic_op"',
  );
});

test("all sixteen atomic intrinsics read and write, and have twins in the other families", () => {
  const atomics = ALL_OPS.filter(isAtomic);
  expect(atomics.filter((op) => opInfo(op).reads && opInfo(op).writes)).toHaveLength(16);
  expect(new Set(atomics.map((op) => twinOf(op, Family.shared)))).toEqual(
    new Set([Op.shared_atomic, Op.shared_atomic_swap]),
  );
});
