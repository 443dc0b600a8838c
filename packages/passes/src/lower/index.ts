import type { PassDefinition } from "../frame/pass.ts";
import { LOWER_ALU } from "./alu.ts";
import { LOWER_ATOMICS } from "./atomics.ts";
import { LOWER_CONSTANT_TABLES } from "./constant-tables.ts";
import { LOWER_EXPLICIT_IO } from "./explicit-io.ts";
import { OPT_GATHER_CONSTANTS } from "./gather-constants.ts";
import { OPT_MERGE_ACCESSES } from "./merge-accesses.ts";
import { OPT_OFFSETS } from "./offsets.ts";
import { OPT_SHRINK_LOADS } from "./shrink-loads.ts";
import { LOWER_SUBGROUPS } from "./subgroups.ts";
import { LOWER_SYSTEM_VALUES } from "./system-values.ts";
import { OPT_UNIFORM_ATOMICS } from "./uniform-atomics.ts";

export type { AtomicOptions, AtomicSupport } from "./atomics.ts";
export type { ExplicitIoOptions } from "./explicit-io.ts";
export type { GatherOptions } from "./gather-constants.ts";
export type { LoweringTarget } from "./phases.ts";
export {
  LOWER_ALU,
  LOWER_ATOMICS,
  LOWER_EXPLICIT_IO,
  LOWER_SUBGROUPS,
  LOWER_SYSTEM_VALUES,
  OPT_GATHER_CONSTANTS,
  OPT_MERGE_ACCESSES,
  OPT_OFFSETS,
  OPT_SHRINK_LOADS,
  OPT_UNIFORM_ATOMICS,
};

export const LOWERING_PASSES: readonly PassDefinition[] = [
  LOWER_ALU,
  LOWER_ATOMICS,
  LOWER_CONSTANT_TABLES,
  LOWER_EXPLICIT_IO,
  LOWER_SUBGROUPS,
  LOWER_SYSTEM_VALUES,
  OPT_GATHER_CONSTANTS,
  OPT_MERGE_ACCESSES,
  OPT_OFFSETS,
  OPT_SHRINK_LOADS,
  OPT_UNIFORM_ATOMICS,
];
