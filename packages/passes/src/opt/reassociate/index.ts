/** Regroups float arithmetic that is not exact. It goes by use counts, so equal values must be merged and dead code gone. */
import { Builder, FloatControl, Op, type Block, type Shader } from "@wavesmith/ir";
import { definePass } from "../../frame/pass.ts";
import { shareFactors } from "./products.ts";
import { spreadScales } from "./scales.ts";
import { factorSums } from "./sums.ts";
import { Trees } from "./trees.ts";

export function optReassociate(shader: Shader): boolean {
  const controls = shader.floatControls(16) | shader.floatControls(32) | shader.floatControls(64);
  if (!shader.mayContain(Op.fmul) || controls & FloatControl.preserve_special) return false;
  return reassociateBlock(new Builder(shader), shader.body);
}

export const OPT_REASSOCIATE = definePass({
  name: "opt-reassociate",
  doc: "Regroups float products to share their common pairs, and takes common factors out of sums.",
  run: optReassociate,
});

function reassociateBlock(b: Builder, block: Block): boolean {
  let changed = false;
  let trees = new Trees(block);
  for (const inner of trees.blocks) changed = reassociateBlock(b, inner) || changed;
  // Folding in an inner block may have removed a root of this one.
  if (changed) trees = new Trees(block);
  if (spreadScales(b, trees.products)) {
    // The sums must take their copies of a scale before those are found to be shared, and merged again.
    factorSums(b.shader, new Trees(block).sums);
    trees = new Trees(block);
    changed = true;
  }
  changed = shareFactors(b, trees.products) || changed;
  return factorSums(b.shader, trees.sums) || changed;
}
