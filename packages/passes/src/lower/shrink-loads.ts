/** Drops the components at either end of an explicit load that nothing reads. */
import { Builder, walkOps, type Shader } from "@wavesmith/ir";
import { lowestBit } from "@wavesmith/numerics";
import { definePass } from "../frame/pass.ts";
import { alignmentFrom, buildShifted, EXPLICIT_ACCESSES, isResizable } from "./accesses/explicit-access.ts";
import { redirectComponents, usedComponents } from "./vectors.ts";

function optShrinkLoads(shader: Shader): boolean {
  if (!shader.mayContainAny(EXPLICIT_ACCESSES)) return false;
  const b = new Builder(shader);
  let changed = false;
  walkOps(shader.body, EXPLICIT_ACCESSES, (load) => {
    if (load.components < 2 || load.useCount === 0 || !isResizable(load)) return;
    const used = usedComponents(load);
    const first = lowestBit(used);
    const count = 32 - Math.clz32(used) - first;
    if (count === load.components) return;
    const shift = (first * load.bits) / 8;
    const shrunk = buildShifted(b.moveBefore(load), load, shift, alignmentFrom(load, shift), count);
    redirectComponents(b, load, shrunk, -first);
    changed = true;
  });
  return changed;
}

export const OPT_SHRINK_LOADS = definePass({
  name: "opt-shrink-loads",
  doc: "Narrows explicit loads to the components that are used.",
  run: optShrinkLoads,
});
