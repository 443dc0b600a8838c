import type { PassDefinition } from "../frame/pass.ts";
import { OPT_CONTROL_FLOW } from "./control-flow.ts";
import { OPT_DEAD_CODE } from "./dead-code.ts";
import { OPT_FUSE } from "./fuse.ts";
import { OPT_HOIST } from "./hoist.ts";
import { OPT_IF_TO_SELECT } from "./if-to-select.ts";
import { OPT_REASSOCIATE } from "./reassociate/index.ts";
import { OPT_SHARE } from "./share.ts";
import { OPT_SHARE_TABLES } from "./share-tables.ts";
import { OPT_SIMPLIFY } from "./simplify.ts";
import { OPT_SINK } from "./sink.ts";
import { OPT_THREAD_JUMPS } from "./thread-jumps.ts";
import { OPT_UNROLL } from "./unroll.ts";
import { OPT_VARS_TO_SSA } from "./vars-to-ssa.ts";

export { OPT_DEAD_CODE, OPT_SIMPLIFY, OPT_VARS_TO_SSA };
export { optControlFlow } from "./control-flow.ts";
export { optDeadCode } from "./dead-code.ts";
export { optFuse } from "./fuse.ts";
export { optHoist } from "./hoist.ts";
export { optIfToSelect, type IfToSelectOptions } from "./if-to-select.ts";
export { optReassociate } from "./reassociate/index.ts";
export { optShare } from "./share.ts";
export { optSimplify } from "./simplify.ts";
export { optThreadJumps } from "./thread-jumps.ts";
export { optUnroll } from "./unroll.ts";
export { optVarsToSsa, type VarsToSsaOptions } from "./vars-to-ssa.ts";

export const OPTIMISATION_PASSES: readonly PassDefinition[] = [
  OPT_CONTROL_FLOW,
  OPT_DEAD_CODE,
  OPT_FUSE,
  OPT_HOIST,
  OPT_IF_TO_SELECT,
  OPT_REASSOCIATE,
  OPT_SHARE,
  OPT_SHARE_TABLES,
  OPT_SIMPLIFY,
  OPT_SINK,
  OPT_THREAD_JUMPS,
  OPT_UNROLL,
  OPT_VARS_TO_SSA,
];
