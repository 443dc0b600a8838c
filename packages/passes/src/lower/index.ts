import type { PassDefinition } from "../frame/pass.ts";

export const LOWERING_PASSES: readonly PassDefinition[] = [];
