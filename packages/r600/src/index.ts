export {
  R600_FIX_KCACHE_INDIRECT,
  R600_LOWER_PACK_2X16,
  R600_LOWER_TRIG,
  R600_PASSES,
} from "@wavesmith/passes";
export { compileR600, type R600Options, type R600Result } from "./compile.ts";
export type { R600Stats } from "./emit/statistics.ts";
export { r600Pipeline, targetOptions, type R600Lowering } from "./pipeline.ts";
