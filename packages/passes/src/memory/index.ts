import type { PassDefinition } from "../frame/pass.ts";

export const MEMORY_PASSES: readonly PassDefinition[] = [];
