import type { Configuration } from "./targets.ts";
import { run } from "./workspace.ts";

/** Runs Clang for a chip, and gives what it prints. */
export function clangForGpu({ target, waveSize }: Configuration, args: readonly string[]): string {
  const wave = waveSize === 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64";
  return run("clang-22", ["-target", "amdgcn-amd-amdhsa", `-mcpu=${target}`, wave, "-nogpulib", ...args]);
}
