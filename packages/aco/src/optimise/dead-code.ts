import type { Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";

/** Removes what selection made and then did not need: ops that a pattern absorbed, and unused tuples. */
export function removeDeadCode(program: Program): void {
  const uses = new Int32Array(program.temporaries.length);
  for (const { phis, body } of program.blocks) {
    for (const phi of phis) countUses(phi, uses, 1);
    for (const inst of body) countUses(inst, uses, 1);
  }
  for (let i = program.blocks.length - 1; i >= 0; i--) {
    const block = program.blocks[i];
    block.body = sweep(block.body, uses);
    block.phis = sweep(block.phis, uses);
  }
}

function countUses({ operands }: Inst, uses: Int32Array, step: number): void {
  for (let i = 0; i < operands.length; i++) if (operands[i].id >= 0) uses[operands[i].id] += step;
}

function sweep(insts: Inst[], uses: Int32Array): Inst[] {
  const kept: Inst[] = [];
  for (let i = insts.length - 1; i >= 0; i--) {
    const inst = insts[i];
    if (inst.hasEffect || isUsed(inst, uses)) kept.push(inst);
    else countUses(inst, uses, -1);
  }
  return kept.reverse();
}

function isUsed({ definitions }: Inst, uses: Int32Array): boolean {
  for (let i = 0; i < definitions.length; i++) if (uses[definitions[i].id] > 0) return true;
  return false;
}
