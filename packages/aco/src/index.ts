export type { RegisterCounts } from "./abi/occupancy.ts";
export { compileShader, type BackEndOptions, type BackEndResult } from "./compile.ts";
export type { ShaderStats } from "./emit/statistics.ts";
export type {
  Inspection,
  OccupancyExplanation,
  OccupancyGain,
  OccupancyLimit,
  OccupancyStep,
  PressurePeak,
} from "./inspect.ts";
export { targetOptions } from "./target.ts";
