import type { PassDefinition } from "../frame/pass.ts";
import { LOWER_AMUL } from "./lower-amul.ts";
import { LOWER_MEMORY_MODEL } from "./lower-memory-model.ts";
import { LOWER_NON_UNIFORM_ACCESS } from "./lower-non-uniform-access.ts";
import { OPT_ACCESS } from "./opt-access.ts";
import { OPT_COMBINE_STORES } from "./opt-combine-stores.ts";
import { OPT_COPY_PROP_VARS } from "./opt-copy-prop-vars.ts";
import { OPT_NON_UNIFORM_ACCESS } from "./opt-non-uniform-access.ts";

export { LOWER_AMUL, type AmulOptions } from "./lower-amul.ts";
export { LOWER_MEMORY_MODEL } from "./lower-memory-model.ts";
export { LOWER_NON_UNIFORM_ACCESS, type NonUniformAccessOptions } from "./lower-non-uniform-access.ts";
export { hasNonUniformAccess } from "./non-uniform.ts";
export { OPT_ACCESS, type AccessOptions } from "./opt-access.ts";
export { OPT_COMBINE_STORES, type CombineStoresOptions } from "./opt-combine-stores.ts";
export { OPT_COPY_PROP_VARS, type CopyPropVarsOptions } from "./opt-copy-prop-vars.ts";
export { OPT_NON_UNIFORM_ACCESS } from "./opt-non-uniform-access.ts";

export const MEMORY_PASSES: readonly PassDefinition[] = [
  LOWER_AMUL,
  LOWER_MEMORY_MODEL,
  LOWER_NON_UNIFORM_ACCESS,
  OPT_ACCESS,
  OPT_COMBINE_STORES,
  OPT_COPY_PROP_VARS,
  OPT_NON_UNIFORM_ACCESS,
];
