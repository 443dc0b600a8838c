/** The lowering passes, in the groups in which a pipeline runs them. It optimises after each group. */
import type { Shader } from "@wavesmith/ir";
import type { Pipeline } from "../frame/runner.ts";
import type { TargetOptions } from "../frame/target.ts";
import { LOWER_ALU } from "./alu.ts";
import { LOWER_ATOMICS, type AtomicSupport } from "./atomics.ts";
import { LOWER_EXPLICIT_IO } from "./explicit-io.ts";
import { OPT_GATHER_CONSTANTS } from "./gather-constants.ts";
import { OPT_MERGE_ACCESSES } from "./merge-accesses.ts";
import { OPT_OFFSETS } from "./offsets.ts";
import { OPT_SHRINK_LOADS } from "./shrink-loads.ts";
import { LOWER_SUBGROUPS } from "./subgroups.ts";
import { LOWER_SYSTEM_VALUES } from "./system-values.ts";
import { OPT_UNIFORM_ATOMICS } from "./uniform-atomics.ts";

export interface LoweringTarget extends TargetOptions {
  /** A back end answers from its selection tables. Without it, the target has every atomic. */
  readonly hasAtomic?: AtomicSupport;
}

/** Ends derefs. Clearing shared memory reads a system value, and the local id bounds many offsets. */
export function explicitIoPhase(target: TargetOptions): Pipeline<Shader> {
  return [LOWER_EXPLICIT_IO.with(target), LOWER_SYSTEM_VALUES.with(target), OPT_OFFSETS.with(target)];
}

/** Sizes the explicit accesses. It does best once equal values are merged and dead ones are gone. */
export function accessPhase(target: TargetOptions): Pipeline<Shader> {
  return [OPT_SHRINK_LOADS.with(target), OPT_GATHER_CONSTANTS.with(target), OPT_MERGE_ACCESSES.with(target)];
}

/** Leaves only what the target has. Each pass may build ops that a later one lowers. */
export function targetPhase(target: LoweringTarget): Pipeline<Shader> {
  return [
    ...(target.noSubgroups ? [] : [OPT_UNIFORM_ATOMICS.with(target)]),
    LOWER_ATOMICS.with(target, { has: target.hasAtomic ?? (() => true) }),
    LOWER_SUBGROUPS.with(target),
    LOWER_ALU.with(target),
  ];
}
