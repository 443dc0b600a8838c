/** Reductions and scans of a value that is the same in every active lane. */
import { Attribute, identityOf, Op, opInfo, type Builder, type Instr } from "@wavesmith/ir";
import { countLanes } from "./booleans.ts";

/** Undefined where there is no shortcut. `clusterSize` is 0 for the whole wave. */
export function combineUniform(
  b: Builder,
  instr: Instr,
  clusterSize: number,
  waveSize: number,
): Instr | undefined {
  const value = instr.sources[0];
  const op = instr.get(Attribute.reduction);
  const isExclusive = instr.op === Op.exclusive_scan;
  const identity = identityOf(b.shader, op, value.bits);
  if (isIdempotent(op)) return isExclusive ? b.bcsel(b.elect(), identity, value) : value;
  if (clusterSize !== 0 || value.bits > 32 || (op !== Op.iadd && op !== Op.ixor && op !== Op.fadd))
    return undefined;

  const active = b.ballot(b.bool(true));
  const count =
    instr.op === Op.reduce ? countLanes(b, active, waveSize) : b.mbcnt(active, b.int(isExclusive ? 0 : 1));
  if (op !== Op.fadd) {
    return b.imul(
      value,
      b.convert(op === Op.ixor ? b.iand(count, b.int(1)) : count, "uint", "uint", value.bits),
    );
  }
  const sum = b.fmul(value, b.convert(count, "uint", "float", value.bits));
  // No lanes sum to zero, but zero times infinity is NaN.
  return isExclusive ? b.bcsel(b.ieq(count, b.int(0)), identity, sum) : sum;
}

/** Whether combining a value with itself gives that value. */
function isIdempotent(op: Op): boolean {
  const { identity } = opInfo(op);
  return identity === "lowest" || identity === "highest" || op === Op.ior;
}
