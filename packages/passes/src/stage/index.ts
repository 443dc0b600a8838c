import type { PassDefinition } from "../frame/pass.ts";
import { GATHER_INFO } from "./gather-info.ts";
import { LOWER_CL_IMAGES } from "./lower-cl-images.ts";
import { LOWER_DIRECT_IO } from "./lower-direct-io.ts";
import { LOWER_HELPER_WRITES } from "./lower-helper-writes.ts";
import { LOWER_IO } from "./lower-io.ts";
import { LOWER_MEDIUMP } from "./lower-mediump.ts";
import { LOWER_MULTIVIEW } from "./lower-multiview.ts";
import { LOWER_TASK_SHADER } from "./lower-task-shader.ts";

export { GATHER_INFO } from "./gather-info.ts";
export { LOWER_CL_IMAGES, type ClImagesOptions } from "./lower-cl-images.ts";
export { LOWER_DIRECT_IO } from "./lower-direct-io.ts";
export { LOWER_HELPER_WRITES, type HelperWritesOptions } from "./lower-helper-writes.ts";
export { LOWER_IO, type IoOptions } from "./lower-io.ts";
export { LOWER_MEDIUMP, type MediumpOptions } from "./lower-mediump.ts";
export { canLowerMultiview, LOWER_MULTIVIEW, type MultiviewOptions } from "./lower-multiview.ts";
export { LOWER_TASK_SHADER, type TaskShaderOptions } from "./lower-task-shader.ts";
export type { SourceGroup } from "./mediump/folding.ts";

export const STAGE_PASSES: readonly PassDefinition[] = [
  GATHER_INFO,
  LOWER_CL_IMAGES,
  LOWER_DIRECT_IO,
  LOWER_HELPER_WRITES,
  LOWER_IO,
  LOWER_MEDIUMP,
  LOWER_MULTIVIEW,
  LOWER_TASK_SHADER,
];
