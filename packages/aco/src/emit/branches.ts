/** Tidies the linear control flow once it is known which blocks are empty, then writes the branches out. */
import { list } from "@wavesmith/ir";
import { EXEC, Opcode, State, Unit, type InstructionSet, type MachineInstruction } from "@wavesmith/isa";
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
  countArrivals(code.blocks);
  const merged = list<CodeBlock>();
  for (const block of code.blocks) {
    if (block.arrivals === 0) continue;
    const previous = merged.at(-1);
    if (previous?.next !== block || previous.taken || block.arrivals > 1) {
      block.index = merged.push(block) - 1;
      continue;
    }
    if (previous.instructions.length === 0) previous.instructions = block.instructions;
    else for (const instruction of block.instructions) previous.instructions.push(instruction);
    previous.branch = block.branch;
    previous.taken = block.taken;
    previous.next = block.next;
  }
  code.blocks = merged;
}

function countArrivals(blocks: readonly CodeBlock[]): void {
  for (const block of blocks) block.arrivals = 0;
  const pending = list(blocks[0]);
  for (let block = pending.pop(); block; block = pending.pop()) {
    if (++block.arrivals > 1) continue;
    if (block.next) pending.push(block.next);
    if (block.taken) pending.push(block.taken);
  }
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
  const isReadIn = (block: CodeBlock | undefined): boolean => block !== undefined && readOnEntry[block.index];
  for (let index = blocks.length - 1; index >= 0; index--) {
    const { instructions, branch, next, taken } = blocks[index];
    let isRead = branch === Opcode.s_cbranch_execz || isReadIn(next) || isReadIn(taken);
    for (let i = instructions.length - 1; i >= 0; i--) {
      const { definitions } = instructions[i];
      const writes = definitions.length > 0 && definitions[0] === EXEC;
      if (writes && !isRead) instructions.splice(i, 1);
      else if (writes || !isRead) isRead = readsExec(program.instructions, instructions[i]);
    }
    readOnEntry[index] = isRead;
  }
}

/** A mask that is computed only to be moved into exec is computed there. */
function fuseExecMoves({ blocks, lastUses, program }: Code): void {
  const computes = ({ opcode, definitions }: MachineInstruction, mask: number): boolean => {
    const { unit, writes, operands } = program.instructions[opcode]!;
    const isMaskOp = unit === Unit.Salu && !(writes & State.Exec) && operands[0]?.dwords === program.maskSize;
    return isMaskOp && definitions[0] === mask;
  };
  if (lastUses.size === 0) return;
  for (const block of blocks) {
    const kept = list<MachineInstruction>();
    for (const instruction of block.instructions) {
      const previous = kept.at(-1);
      const movesToExec = instruction.definitions.length > 0 && instruction.definitions[0] === EXEC;
      if (previous && movesToExec && lastUses.has(instruction) && computes(previous, instruction.operands[0]))
        previous.definitions[0] = EXEC;
      else kept.push(instruction);
    }
    block.instructions = kept;
  }
}

function writeBranches(code: Code): void {
  code.position = code.demand = undefined;
  for (const block of code.blocks) {
    const following = code.blocks.at(block.index + 1);
    const { branch, taken, next } = block;
    code.block = block;
    next?.predecessors.push(block.index);
    taken?.predecessors.push(block.index);
    if (!next) code.add(Opcode.s_endpgm, [], []);
    else if (taken && taken === following) jump(code, code.program.instructions[branch!]!.inverse!, next);
    else {
      if (taken) jump(code, branch!, taken);
      if (next !== following) jump(code, Opcode.s_branch, next);
    }
  }
}

function jump(code: Code, opcode: Opcode, target: CodeBlock): void {
  code.targets.set(code.add(opcode, [], []), target);
}
