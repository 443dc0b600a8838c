/** Replaces each atomic that the target lacks with a loop around a compare-and-swap. */
import {
  ALL_ATOMIC_OPS,
  atomicInfo,
  AtomicOp,
  Attribute,
  Builder,
  CompileError,
  Family,
  familyOp,
  isAtomic,
  Operation,
  OpSet,
  Stage,
  walkOps,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { PassUsageError } from "../frame/options.ts";
import { definePass } from "../frame/pass.ts";

/** Whether the target has an instruction for an atomic op, in a family and at a width. */
export type AtomicSupport = (family: Family, op: AtomicOp, bits: number) => boolean;

export interface AtomicOptions {
  readonly has: AtomicSupport;
}

export const ATOMIC_INTRINSICS = OpSet.where((_, op) => isAtomic(op));

function lowerAtomics(shader: Shader, { has }: AtomicOptions): boolean {
  if (!shader.mayContainAny(ATOMIC_INTRINSICS)) return false;
  const b = new Builder(shader);
  let changed = false;
  walkOps(shader.body, ATOMIC_INTRINSICS, (instr) => {
    const family = instr.info.family!;
    const op = instr.get(Attribute.atomic_op);
    if (has(family, op, instr.bits)) return;
    if (!has(family, AtomicOp.cmpxchg, instr.bits)) {
      const what = `${instr.bits}-bit atomic ${atomicInfo(op).name} on ${Family[family]} memory`;
      throw new CompileError("unsupported", `the target has no ${what}`, instr.position);
    }
    instr.replaceWith(buildSwapLoop(b.moveBefore(instr), instr));
    changed = true;
  });
  return changed;
}

export const LOWER_ATOMICS = definePass<AtomicOptions>({
  name: "lower-atomics",
  doc: "Replaces the atomics that the target lacks with compare-and-swap loops.",
  options: {
    has: {
      kind: "custom",
      syntax: "(any atomic ops, such as cmpxchg|iadd)",
      parse: parseSupport,
      required: true,
      doc: "The atomic ops that the target has.",
    },
  },
  run: lowerAtomics,
});

function parseSupport(text: string): AtomicSupport {
  const ops = text.split(/[|+]/).map((name) => {
    const found = ALL_ATOMIC_OPS.find((op) => atomicInfo(op).name === name.trim());
    if (found === undefined) throw new PassUsageError(`lower-atomics: there is no atomic op "${name}"`);
    return found;
  });
  return (_, op) => ops.includes(op);
}

/**
 * The first round guesses that memory holds zero: a failed swap costs what a load would, and works alike
 * in every family. Values are compared as bits, so a NaN cannot keep the loop going.
 */
function buildSwapLoop(b: Builder, atomic: Instr): Instr {
  const { family, operation, dataSource } = atomic.info;
  const addressLength = dataSource! - (operation === Operation.atomic_swap ? 1 : 0);
  const address = atomic.sources.slice(0, addressLength);
  const data = atomic.sources[dataSource!];
  const compare = atomic.sources[addressLength];
  b.exact = true;

  const loop = b.beginLoop();
  const expected = b.headerPhi(loop, b.int(0, atomic.bits));
  const wanted = b.atomicResult(atomic.get(Attribute.atomic_op), expected, data, compare);
  const found = b.intrinsicLike(atomic, familyOp(family!, Operation.atomic_swap)!, [
    ...address,
    expected,
    wanted,
  ]);
  found.set(Attribute.atomic_op, AtomicOp.cmpxchg);
  expected.setSource(1, found);

  const swapped = b.ieq(found, expected);
  // A helper lane's swap does nothing, so it would never succeed.
  const exit = b.beginIf(
    b.shader.stage === Stage.fragment ? b.ior(swapped, b.isHelperInvocation()) : swapped,
  );
  b.break();
  b.end(exit);
  b.end(loop);
  return b.exitPhi(loop, [found]);
}
