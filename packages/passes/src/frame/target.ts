import { TARGET_OPTION_SPECS, type TargetOptions } from "../generated/target-options.ts";
import { completeOptions, parseOptions } from "./options.ts";

export type { TargetOptions };

/** A target with these options, and the defaults for the rest. */
export function targetOptions(given: Partial<TargetOptions> = {}): TargetOptions {
  return completeOptions("the target", TARGET_OPTION_SPECS, given);
}

/** As `targetOptions`, from text such as `waveSize=32,fastFma=16|32`. */
export function parseTargetOptions(text: string): TargetOptions {
  return parseOptions("the target", TARGET_OPTION_SPECS, text);
}
