import type { Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";

/** Removes what selection made and then did not need: ops that a pattern absorbed, and unused tuples. */
export function removeDeadCode(program: Program): void {
  const { blocks } = program;
  const used = program.newMark();
  // Only a loop's phis read values from further down.
  for (const { phis, loopEnd } of blocks) if (loopEnd >= 0) for (const phi of phis) markOperands(phi, used);
  for (let i = blocks.length - 1; i >= 0; i--) {
    sweep(blocks[i].body, used);
    sweep(blocks[i].phis, used);
  }
}

function markOperands({ operands }: Inst, used: number): void {
  for (let i = 0; i < operands.length; i++) if (operands[i].id >= 0) operands[i].mark = used;
}

function sweep(insts: Inst[], used: number): void {
  let firstKept = insts.length;
  for (let i = insts.length - 1; i >= 0; i--) {
    const inst = insts[i];
    if (!isUsed(inst, used) && !inst.hasEffect) continue;
    markOperands(inst, used);
    insts[--firstKept] = inst;
  }
  if (firstKept > 0) insts.splice(0, firstKept);
}

function isUsed({ definitions }: Inst, used: number): boolean {
  for (let i = 0; i < definitions.length; i++) if (definitions[i].mark === used) return true;
  return false;
}
