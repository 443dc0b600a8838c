/** Recovers the control flow of machine code, and guesses how often each block runs. */
import type { Target } from "../chip.ts";
import { decode } from "../decode.ts";
import { FREQUENCIES } from "../generated/costs.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { Opcode } from "../generated/opcode.ts";
import { BranchKind } from "../generated/vocabulary.ts";
import { instructionSet } from "../tables.ts";

export class FlowBlock {
  readonly instructions: MachineInstruction[] = [];
  /** The times that it runs, for each run of the shader. */
  frequency = 0;
  /** The block that follows, then the one that is jumped to. */
  successors: FlowBlock[] = [];
  readonly predecessors: FlowBlock[] = [];
  /** It ends the wave, out of the way of the usual end: where a wave goes once every lane is discarded. */
  isEarlyExit = false;
  /** Its place in reverse postorder. */
  order = -1;
  /** The innermost loop that it is in. */
  loop: Loop | undefined = undefined;
}

class Loop {
  readonly header: FlowBlock;
  parent: Loop | undefined = undefined;
  depth = 0;
  /** The edges for which this is the outermost loop that they leave. */
  exits = 0;
  /** The times that it is entered. */
  entries = 0;

  constructor(header: FlowBlock) {
    this.header = header;
  }
}

/** The blocks that can be reached, each after those that lead to it, but for the ends of loops. */
export function weighBlocks(code: Uint8Array, target: Target): FlowBlock[] {
  const blocks = reversePostorder(readBlocks(code, target));
  findLoops(blocks);
  blocks[0].frequency = 1;
  for (const block of blocks) spreadFrequency(block);
  return blocks;
}

/** Returns the entry. Only code that a branch or a fall reaches is decoded, so data after it does no harm. */
function readBlocks(code: Uint8Array, target: Target): FlowBlock {
  const instructions = instructionSet(target);
  const words = new Uint32Array(new Uint8Array(code).buffer, 0, code.length >> 2);
  const starts = new Map([[0, new FlowBlock()]]);
  const blockAt = (place: number): FlowBlock =>
    starts.get(place) ?? starts.set(place, new FlowBlock()).get(place)!;

  const found: { instruction: MachineInstruction; place: number; ways: FlowBlock[] | undefined }[] = [];
  let furthest = 0;
  for (let place = 0, decoded; place <= furthest && (decoded = decode(words, place, target));) {
    const { instruction, length } = decoded;
    const next = place + length;
    const { branch } = instructions[instruction.opcode]!;
    let ways: number[] | undefined;
    if (branch === BranchKind.End) ways = [];
    else if (branch === BranchKind.Always) ways = [next + instruction.immediate];
    else if (branch === BranchKind.Conditional) ways = [next, next + instruction.immediate];
    else if (branch === BranchKind.Indirect) ways = longJumpTarget(found.slice(-3));
    found.push({ instruction, place, ways: ways?.map(blockAt) });
    furthest = Math.max(furthest, ...(ways ?? [next]));
    if (ways) blockAt(next);
    place = next;
  }

  let block = blockAt(0);
  let hasEnded = false;
  for (const { instruction, place, ways } of found) {
    const start = starts.get(place);
    if (start && start !== block) {
      if (instructions[block.instructions.at(-1)!.opcode]!.branch === BranchKind.None)
        block.successors = [start];
      block = start;
    }
    block.instructions.push(instruction);
    if (ways) block.successors = ways;
    if (ways?.length === 0) [block.isEarlyExit, hasEnded] = [hasEnded, true];
  }
  return blockAt(0);
}

/** A jump too far for a branch adds a literal to the program counter. Any other ends the code, as far as we know. */
function longJumpTarget(before: readonly { instruction: MachineInstruction; place: number }[]): number[] {
  const [getPc, add] = before;
  if (getPc?.instruction.opcode !== Opcode.s_getpc_b64 || !add) return [];
  return [add.place + (add.instruction.literal >> 2)];
}

function reversePostorder(entry: FlowBlock): FlowBlock[] {
  const finished: FlowBlock[] = [];
  const seen = new Set([entry]);
  const path = [entry];
  while (path.length > 0) {
    // The jump's target first, so that the order follows the layout where it can.
    const next = path.at(-1)!.successors.findLast((successor) => !seen.has(successor));
    if (next) {
      seen.add(next);
      path.push(next);
    } else finished.push(path.pop()!);
  }
  finished.reverse().forEach((block, order) => {
    block.order = order;
    for (const successor of block.successors) successor.predecessors.push(block);
  });
  return finished;
}

/** Inner loops first: each takes the blocks that lead back to its header, and adopts the loops among them. */
function findLoops(blocks: readonly FlowBlock[]): void {
  for (const header of blocks.toReversed()) {
    const pending = header.predecessors.filter(({ order }) => order >= header.order);
    if (pending.length === 0) continue;
    const loop = (header.loop = new Loop(header));
    for (let block = pending.pop(); block; block = pending.pop()) {
      let outermost = block.loop;
      while (outermost?.parent) outermost = outermost.parent;
      if (outermost === loop || block.order < header.order) continue;
      if (outermost) outermost.parent = loop;
      else block.loop = loop;
      for (const predecessor of (outermost?.header ?? block).predecessors) pending.push(predecessor);
    }
  }
  for (const block of blocks) {
    if (block.loop?.header === block) block.loop.depth = (block.loop.parent?.depth ?? 0) + 1;
  }
  for (const block of blocks) {
    for (const successor of block.successors) {
      const left = loopLeft(block, successor);
      if (left && !successor.isEarlyExit) left.exits++;
    }
  }
}

/** The outermost loop that an edge leaves. */
function loopLeft(from: FlowBlock, to: FlowBlock): Loop | undefined {
  let left: Loop | undefined;
  let [here, there] = [from.loop, to.loop];
  while (here !== there) {
    if ((here?.depth ?? 0) >= (there?.depth ?? 0)) [left, here] = [here, here!.parent];
    else there = there!.parent;
  }
  return left;
}

/** A loop's trips are counted at its header, so within it no branch leaves or goes round again. */
function spreadFrequency(block: FlowBlock): void {
  const { loop, successors } = block;
  if (loop?.header === block) {
    const { loopTrips } = FREQUENCIES;
    loop.entries = block.frequency;
    block.frequency *= loopTrips[Math.min(loop.depth, loopTrips.length) - 1];
  }
  const onward = successors.filter((successor) => {
    if (successor.order <= block.order || successor.isEarlyExit) return false;
    const left = loopLeft(block, successor);
    if (left) successor.frequency += left.entries / left.exits;
    return !left;
  });
  const share = onward.length === 2 ? shareNotTaken(block.instructions.at(-1)!.opcode) : 1;
  onward.forEach(
    (successor, way) => (successor.frequency += block.frequency * (way === 0 ? share : 1 - share)),
  );
}

function shareNotTaken(branch: Opcode): number {
  if (branch === Opcode.s_cbranch_execz) return FREQUENCIES.divergentBranch;
  return branch === Opcode.s_cbranch_execnz ? 1 - FREQUENCIES.divergentBranch : FREQUENCIES.uniformBranch;
}
