export { IrEngine, type IrEngineOptions } from "./engine.ts";
export { observeShader } from "./observe/observe.ts";
export type { Observation, ObserveOptions, TaskLaunch } from "./observe/observe.ts";
