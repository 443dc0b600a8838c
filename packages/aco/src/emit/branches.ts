/** Tidies the linear control flow once it is known which blocks are empty, then writes the branches out. */
import { EXEC, MachineInstruction, Opcode, State, Unit, type InstructionSet } from "@wavesmith/isa";
import type { Code, CodeBlock } from "./code.ts";

/** Running this many instructions with no lane active costs about as much as branching over them. */
const MAX_UNSKIPPED = 8;

export function tidyBranches(code: Code): void {
  if (code.blocks.length > 1) simplifyGraph(code);
  if (code.program.blocks.length > 1) {
    removeDeadExecWrites(code);
    simplifyGraph(code);
    fuseExecMoves(code);
  }
  writeBranches(code);
}

function simplifyGraph(code: Code): void {
  // Backwards, so that an inner skip is gone by the time the one around it is weighed.
  for (let i = code.blocks.length - 1; i >= 0; i--) {
    const block = code.blocks[i];
    block.next = pastEmpty(block.next);
    block.taken = pastEmpty(block.taken);
    if (block.taken && (block.taken === block.next || isCheapToRun(code.program.instructions, block))) {
      block.branch = block.taken = undefined;
    }
  }
  mergeStraightLines(code);
}

/** The bound ends the walk round an empty endless loop. */
function pastEmpty(block: CodeBlock | undefined): CodeBlock | undefined {
  for (let steps = 0; steps < 8 && block?.next && !block.taken && block.instructions.length === 0; steps++) {
    block = block.next;
  }
  return block;
}

/** Whether a block's skip passes over only a little arithmetic, which does no harm with exec empty. */
function isCheapToRun(instructions: InstructionSet, { branch, next, taken }: CodeBlock): boolean {
  if (branch !== Opcode.s_cbranch_execz) return false;
  let cost = 0;
  for (let block = next; block !== taken; block = block.next) {
    if (!block || block.taken) return false;
    cost += Math.max(block.instructions.length, 1);
    if (
      cost > MAX_UNSKIPPED ||
      block.instructions.some(({ opcode }) => instructions[opcode]!.unit > Unit.Transcendental)
    ) {
      return false;
    }
  }
  return true;
}

/** Also drops the blocks that nothing reaches. */
function mergeStraightLines(code: Code): void {
  const arrivals = new Map([[code.blocks[0], 1]]);
  for (const { next, taken } of arrivals.keys()) {
    if (next) arrivals.set(next, (arrivals.get(next) ?? 0) + 1);
    if (taken) arrivals.set(taken, (arrivals.get(taken) ?? 0) + 1);
  }
  const merged: CodeBlock[] = [];
  for (const block of code.blocks) {
    if (!arrivals.has(block)) continue;
    const previous = merged.at(-1);
    if (previous?.next !== block || previous.taken || arrivals.get(block)! > 1) {
      block.index = merged.push(block) - 1;
      continue;
    }
    for (const instruction of block.instructions) previous.instructions.push(instruction);
    previous.branch = block.branch;
    previous.taken = block.taken;
    previous.next = block.next;
  }
  code.blocks = merged;
}

function readsExec(instructions: InstructionSet, { opcode, operands }: MachineInstruction): boolean {
  const { unit, reads } = instructions[opcode]!;
  if (unit !== Unit.Salu && unit !== Unit.Smem && unit !== Unit.Control) return true;
  return (reads & State.Exec) !== 0 || operands.includes(EXEC);
}

/** Empty arms, and joins that follow one another, leave masks that are set and never used. */
function removeDeadExecWrites({ blocks, program }: Code): void {
  // A block further up has not been looked at yet, so it counts as reading exec.
  const readOnEntry = blocks.map(() => true);
  for (const block of blocks.toReversed()) {
    const { instructions, branch, next, taken } = block;
    let isRead = branch === Opcode.s_cbranch_execz || [next, taken].some((to) => to && readOnEntry[to.index]);
    for (let i = instructions.length - 1; i >= 0; i--) {
      const { definitions } = instructions[i];
      const writes = definitions.length > 0 && definitions[0] === EXEC;
      if (writes && !isRead) instructions.splice(i, 1);
      else if (writes || !isRead) isRead = readsExec(program.instructions, instructions[i]);
    }
    readOnEntry[block.index] = isRead;
  }
}

/** A mask that is computed only to be moved into exec is computed there. */
function fuseExecMoves({ blocks, lastUses, program }: Code): void {
  const computes = ({ opcode, definitions }: MachineInstruction, mask: number): boolean => {
    const { unit, writes, operands } = program.instructions[opcode]!;
    const isMaskOp = unit === Unit.Salu && !(writes & State.Exec) && operands[0]?.dwords === program.maskSize;
    return isMaskOp && definitions[0] === mask;
  };
  for (const block of lastUses.size > 0 ? blocks : []) {
    const kept: MachineInstruction[] = [];
    for (const instruction of block.instructions) {
      const previous = kept.at(-1);
      if (previous && lastUses.has(instruction) && computes(previous, instruction.operands[0]))
        previous.definitions[0] = EXEC;
      else kept.push(instruction);
    }
    block.instructions = kept;
  }
}

function writeBranches(code: Code): void {
  for (const block of code.blocks) {
    const following = code.blocks[block.index + 1];
    const jump = (opcode: Opcode, target: CodeBlock): void => {
      const instruction = new MachineInstruction(opcode, [], []);
      block.instructions.push(instruction);
      code.targets.set(instruction, target);
    };
    const { branch, taken, next } = block;
    next?.predecessors.push(block.index);
    taken?.predecessors.push(block.index);

    if (!next) block.instructions.push(new MachineInstruction(Opcode.s_endpgm, [], []));
    else if (taken && taken === following) jump(code.program.instructions[branch!]!.inverse!, next);
    else {
      if (taken) jump(branch!, taken);
      if (next !== following) jump(Opcode.s_branch, next);
    }
  }
}
