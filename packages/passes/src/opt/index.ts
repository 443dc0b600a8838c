import type { PassDefinition } from "../frame/pass.ts";
import { OPT_DEAD_CODE } from "./dead-code.ts";

export { optDeadCode } from "./dead-code.ts";

export const OPTIMISATION_PASSES: readonly PassDefinition[] = [OPT_DEAD_CODE];
