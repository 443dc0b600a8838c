import type { PassDefinition } from "../frame/pass.ts";
import { R600_FIX_KCACHE_INDIRECT } from "./fix-kcache-indirect.ts";
import { R600_LOWER_ALU } from "./lower-alu.ts";
import { R600_LOWER_DESCRIPTOR_INDEX } from "./lower-descriptor-index.ts";
import { R600_LOWER_NARROW_ACCESS } from "./lower-narrow-access.ts";
import { R600_LOWER_PACK_2X16 } from "./lower-pack-2x16.ts";
import { R600_LOWER_TRIG } from "./lower-trig.ts";

export { byBinding as r600BindingOrder, descriptorCount as r600DescriptorCount } from "./descriptors.ts";
export {
  R600_FIX_KCACHE_INDIRECT,
  R600_LOWER_ALU,
  R600_LOWER_DESCRIPTOR_INDEX,
  R600_LOWER_NARROW_ACCESS,
  R600_LOWER_PACK_2X16,
  R600_LOWER_TRIG,
};

export const R600_PASSES: readonly PassDefinition[] = [
  R600_FIX_KCACHE_INDIRECT,
  R600_LOWER_ALU,
  R600_LOWER_DESCRIPTOR_INDEX,
  R600_LOWER_NARROW_ACCESS,
  R600_LOWER_PACK_2X16,
  R600_LOWER_TRIG,
];
