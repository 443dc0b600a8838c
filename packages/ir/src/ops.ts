/** Questions to the generated tables. */
import type { Family, Op, Operation } from "./generated/enums.ts";
import { OP_INFO } from "./generated/op-table.ts";
import type { BaseType, OpInfo } from "./op-info.ts";

/** Every op, in the order of the enum. */
export const ALL_OPS: readonly Op[] = OP_INFO.map((_, op) => op);

const opsByName = new Map<string, Op>();
const opsByFamily: (Op | undefined)[][] = [];
const conversions: Op[] = [];
OP_INFO.forEach(({ name, family, operation, conversion }, op) => {
  opsByName.set(name, op);
  if (family !== undefined) (opsByFamily[family] ??= [])[operation!] = op;
  if (conversion) conversions.push(op);
});

export function opInfo(op: Op): OpInfo {
  return OP_INFO[op];
}

export function findOp(name: string): Op | undefined {
  return opsByName.get(name);
}

/** The intrinsic that performs an operation in a family, if there is one. */
export function familyOp(family: Family, operation: Operation): Op | undefined {
  return opsByFamily[family]?.[operation];
}

/** The intrinsic that does in another family what `op` does in its own. */
export function twinOf(op: Op, family: Family): Op | undefined {
  const { operation } = OP_INFO[op];
  return operation === undefined ? undefined : familyOp(family, operation);
}

/** The plain conversion between two kinds of number. Between integers, the source's sign decides. */
export function conversionOp(from: BaseType, to: BaseType, bits: number): Op | undefined {
  const anyInteger = from !== "float" && to !== "float";
  return conversions.find((op) => {
    const { sources, result } = OP_INFO[op];
    const resultMatches = anyInteger ? result!.base !== "float" : result!.base === to;
    return sources[0].base === from && result!.bits === bits && resultMatches;
  });
}
