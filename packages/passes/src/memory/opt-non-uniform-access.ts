/** Spares an access the loop of lower-non-uniform-access where all lanes provably name one resource. */
import { Divergence, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { flaggedAccesses, flaggedResources, RESOURCE_CLASSES, selectorsOf } from "./non-uniform.ts";

export const OPT_NON_UNIFORM_ACCESS = definePass({
  name: "opt-non-uniform-access",
  doc: "Clears the non-uniform flag of each buffer, image, texture and sampler that is the same in all lanes.",
  run: optNonUniformAccess,
});

function optNonUniformAccess(shader: Shader): boolean {
  const accesses = flaggedAccesses(shader, RESOURCE_CLASSES);
  if (accesses.length === 0) return false;

  const divergence = new Divergence(shader);
  let changed = false;
  for (const access of accesses) {
    for (const { positions, clearFlag } of flaggedResources(access)) {
      const selectors = positions.flatMap((position) => selectorsOf(access.sources[position]));
      if (selectors.some((selector) => divergence.isDivergent(selector))) continue;
      clearFlag();
      changed = true;
    }
  }
  return changed;
}
