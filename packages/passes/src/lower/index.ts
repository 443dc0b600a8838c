import type { PassDefinition } from "../frame/pass.ts";
import { LOWER_EXPLICIT_IO } from "./explicit-io.ts";
import { LOWER_SYSTEM_VALUES } from "./system-values.ts";

export { LOWER_EXPLICIT_IO, type ExplicitIoOptions } from "./explicit-io.ts";
export { LOWER_SYSTEM_VALUES } from "./system-values.ts";

export const LOWERING_PASSES: readonly PassDefinition[] = [LOWER_EXPLICIT_IO, LOWER_SYSTEM_VALUES];
