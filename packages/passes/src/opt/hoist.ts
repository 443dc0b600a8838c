/** Moves what is the same in every iteration out ahead of its loop, from the code that no if in the loop guards. */
import { canReorder, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { canSpeculate, costOf } from "../frame/cost.ts";
import { definePass } from "../frame/pass.ts";

/** What is hoisted may hold a register all through the loop. */
const MOST_HOISTED = 24;

export function optHoist(shader: Shader): boolean {
  return shader.mayContain(Op.loop) && hoistInBlock(shader.body);
}

export const OPT_HOIST = definePass({
  name: "opt-hoist",
  doc: "Moves values that do not change out of loops.",
  run: optHoist,
});

function hoistInBlock(block: Block): boolean {
  let changed = false;
  for (let instr = block.first; instr; instr = instr.next) {
    const { bodies } = instr;
    for (let i = 0; i < bodies.length; i++) changed = hoistInBlock(bodies[i]) || changed;
    if (instr.op === Op.loop && !bodies[0].endsInBreak) changed = hoistFrom(instr) || changed;
  }
  return changed;
}

function hoistFrom(loop: Instr): boolean {
  const body = loop.bodies[0];
  const isOutside = (source: Instr): boolean => source.block !== body;
  let changed = false;
  let held = 0;
  let isSureToRun = true;
  for (let instr = body.first, next; instr && held < MOST_HOISTED; instr = next) {
    next = instr.next;
    if (instr.info.effect === "side-effects") isSureToRun = false;
    const mayMove = canSpeculate(instr) || (isSureToRun && canReorder(instr) && !instr.info.convergent);
    if (!mayMove || !instr.sources.every(isOutside)) continue;
    instr.moveTo(loop.block!, loop);
    if (costOf(instr) > 0) held += instr.components;
    changed = true;
  }
  return changed;
}
