import { ATOMIC_INFO } from "./generated/atomic-table.ts";
import { Operation, type AtomicOp, type DataType, type Op } from "./generated/enums.ts";
import { ALL_OPS, familyOp, opInfo } from "./ops.ts";

/** An expression of ALU ops. A number is a constant of the atomic's type and width. */
export type AtomicTerm =
  "old" | "data" | "compare" | number | { readonly op: Op; readonly sources: readonly AtomicTerm[] };

export interface AtomicInfo {
  readonly name: string;
  readonly type: DataType;
  /** Whether it goes with the `_atomic_swap` intrinsics. */
  readonly swap: boolean;
  readonly legacySuffix: string | undefined;
  readonly legacyOnly: "memory" | "images" | undefined;
  readonly stores: AtomicTerm;
}

export const ALL_ATOMIC_OPS: readonly AtomicOp[] = ATOMIC_INFO.map((_, op) => op);

export function atomicInfo(op: AtomicOp): AtomicInfo {
  return ATOMIC_INFO[op];
}

/** Whether the op is `X_atomic` or `X_atomic_swap` for some family X. */
export function isAtomic(op: Op): boolean {
  const { operation } = opInfo(op);
  return operation === Operation.atomic || operation === Operation.atomic_swap;
}

export interface UnifiedAtomic {
  readonly op: Op;
  readonly atomicOp: AtomicOp;
}

/** The older one-name-per-op intrinsics, such as `ssbo_atomic_add`, each with what replaces it. */
export function legacyAtomics(): Map<string, UnifiedAtomic> {
  const byName = new Map<string, UnifiedAtomic>();
  for (const { name, family, operation, imageForm } of ALL_OPS.map(opInfo)) {
    if (operation !== Operation.atomic) continue;
    ATOMIC_INFO.forEach(({ swap, legacySuffix, legacyOnly }, atomicOp) => {
      if (legacySuffix === undefined || legacyOnly === (imageForm ? "memory" : "images")) return;
      const op = familyOp(family!, swap ? Operation.atomic_swap : Operation.atomic)!;
      byName.set(`${name}_${legacySuffix}`, { op, atomicOp });
    });
  }
  return byName;
}
