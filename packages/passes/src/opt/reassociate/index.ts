/** Regroups float arithmetic that is not exact. It goes by use counts, so equal values must be merged and dead code gone. */
import { Builder, FloatControl, Op, type Block, type Shader } from "@wavesmith/ir";
import { definePass } from "../../frame/pass.ts";
import { shareFactors } from "./products.ts";
import { spreadScales } from "./scales.ts";
import { factorSums } from "./sums.ts";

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
  for (let instr = block.first; instr; instr = instr.next) {
    const { bodies } = instr;
    for (let i = 0; i < bodies.length; i++) changed = reassociateBlock(b, bodies[i]) || changed;
  }
  if (spreadScales(b, block)) {
    // The sums must take their copies of a scale before those are found to be shared, and merged again.
    factorSums(b, block);
    changed = true;
  }
  changed = shareFactors(b, block) || changed;
  return factorSums(b, block) || changed;
}
