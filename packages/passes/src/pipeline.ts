import type { Shader } from "@wavesmith/ir";
import type { Pipeline } from "./frame/runner.ts";
import type { TargetOptions } from "./frame/target.ts";
import { OPT_DEAD_CODE } from "./opt/dead-code.ts";

/** From a shader as the reader leaves it to the form that a back end takes. */
export function defaultPipeline(target: TargetOptions): Pipeline<Shader> {
  return [OPT_DEAD_CODE.with(target)];
}
