export { compileShader, type BackEndOptions, type BackEndResult } from "./compile.ts";
export type { ShaderStats } from "./emit/statistics.ts";
export { targetOptions } from "./target.ts";
