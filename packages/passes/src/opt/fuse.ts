import type { Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { rulePass } from "../frame/rules.ts";
import type { TargetOptions } from "../frame/target.ts";
import { FUSE_RULES } from "../generated/rules-fuse.ts";

const applyFuseRules = rulePass(FUSE_RULES);

/** It goes by use counts, so dead code must be gone. */
export function optFuse(shader: Shader, target: TargetOptions): boolean {
  return applyFuseRules(shader, target);
}

export const OPT_FUSE = definePass({
  name: "opt-fuse",
  doc: "Fuses products with sums, and shifts with masks, into the single ops that the target has.",
  run: (shader, _, target) => optFuse(shader, target),
});
