import type { Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";

/** Removes what selection made and then did not need: ops that a pattern absorbed, and unused tuples. */
export function removeDeadCode(program: Program): void {
  const { blocks } = program;
  const sweeper = new Sweeper(program.newMark());
  const headers = blocks.filter(({ loopEnd, phis }) => loopEnd >= 0 && phis.length > 0);
  headers.sort((left, right) => left.loopEnd - right.loopEnd);
  for (let i = blocks.length - 1; i >= 0; i--) {
    // Only a loop's phis read values from further down.
    while (headers.at(-1)?.loopEnd === i) for (const phi of headers.pop()!.phis) sweeper.markOperands(phi);
    program.mostCrossing = Math.max(program.mostCrossing, sweeper.awaited);
    sweeper.sweep(blocks[i].body);
    sweeper.sweep(blocks[i].phis);
  }
}

/** Walks up the program, and so meets each temporary's uses before its definition. */
class Sweeper {
  /** The temporaries whose uses it has met, but not yet their definitions. */
  awaited = 0;
  private readonly used: number;

  constructor(mark: number) {
    this.used = mark;
  }

  sweep(insts: Inst[]): void {
    let firstKept = insts.length;
    for (let i = insts.length - 1; i >= 0; i--) {
      const inst = insts[i];
      const used = this.usedResults(inst);
      if (used === 0 && !inst.hasEffect) continue;
      this.awaited -= used;
      this.markOperands(inst);
      insts[--firstKept] = inst;
    }
    if (firstKept > 0) insts.splice(0, firstKept);
  }

  markOperands({ operands }: Inst): void {
    for (let i = 0; i < operands.length; i++) {
      if (operands[i].id < 0 || operands[i].mark === this.used) continue;
      operands[i].mark = this.used;
      this.awaited++;
    }
  }

  private usedResults({ definitions }: Inst): number {
    let count = 0;
    for (let i = 0; i < definitions.length; i++) if (definitions[i].mark === this.used) count++;
    return count;
  }
}
