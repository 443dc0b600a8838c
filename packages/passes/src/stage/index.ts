import type { PassDefinition } from "../frame/pass.ts";

export const STAGE_PASSES: readonly PassDefinition[] = [];
