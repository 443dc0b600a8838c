/** Lays blocks out in order, and makes the branches that a wave takes as a whole, unseen by its lanes. */
import { Opcode } from "@wavesmith/isa";
import { addEdge, addLinearEdge, MachineBlock } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";
import type { Context } from "./context.ts";

export class BlockLayout {
  protected readonly context: Context;
  protected loopDepth = 0;

  constructor(context: Context) {
    this.context = context;
  }

  /** Puts a block next in the layout, and emits into it. */
  start(block: MachineBlock): MachineBlock {
    block.index = this.context.program.blocks.push(block) - 1;
    block.loopDepth = this.loopDepth;
    return (this.context.block = block);
  }

  /** Ends the block in a branch to code that no lane comes back from. */
  branchAway(branch: Opcode, operands: Value[], target: MachineBlock): void {
    const from = this.context.block;
    this.context.add(branch, [], operands);
    addEdge(from, this.start(new MachineBlock()));
    addLinearEdge(from, target);
  }

  /** Runs scalar code if scc is set. Lanes see none of it. */
  onlyIf(condition: Value, emit: () => void): void {
    const { context } = this;
    const head = context.block;
    const after = new MachineBlock();
    context.add(Opcode.s_cbranch_scc0, [], [condition]);
    addLinearEdge(head, this.start(new MachineBlock()));
    addEdge(head, after);
    emit();
    addLinearEdge(context.block, after);
    this.start(after);
  }

  /** A scalar loop for `onlyIf`, which pauses until `test` sets scc. */
  waitUntil(test: () => Value, pause: () => void): void {
    const { context } = this;
    const header = new MachineBlock();
    const after = new MachineBlock();
    addLinearEdge(context.block, header);
    this.loopDepth++;
    this.start(header);
    context.add(Opcode.s_cbranch_scc1, [], [test()]);
    addLinearEdge(header, this.start(new MachineBlock()));
    addLinearEdge(header, after);
    pause();
    addLinearEdge(context.block, header);
    header.loopEnd = context.block.index;
    this.loopDepth--;
    this.start(after);
  }
}
