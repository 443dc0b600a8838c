export type { Picture, ScriptHost } from "./host.ts";
export { runScript, type RunOptions, type ScriptResult } from "./run/run.ts";
export type { Trace, TracedStep, TracedValue } from "@wavesmith/emulator";
