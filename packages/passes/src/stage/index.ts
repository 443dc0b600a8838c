import type { PassDefinition } from "../frame/pass.ts";
import { GATHER_INFO } from "./gather-info.ts";

export { GATHER_INFO } from "./gather-info.ts";

export const STAGE_PASSES: readonly PassDefinition[] = [GATHER_INFO];
