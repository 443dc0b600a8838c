/**
 * Checks the schedule and the allocation without trusting either: it follows which value each register holds along
 * every path, and requires each read to find its own.
 */
import { Select, Slot } from "@wavesmith/isa/r600";
import type { Node } from "../machine/node.ts";
import { CHANNELS, OperandKind, UNASSIGNED, type Operand, type Value } from "../machine/operand.ts";
import { printNode, printValue } from "../machine/print.ts";
import { Exit, type Block, type Group, type Program } from "../machine/program.ts";

/** By GPR and channel: a value's id. */
type Registers = Int32Array;
const UNKNOWN = -1;

export function checkAllocation(program: Program): void {
  const { blocks } = program;
  const successors = successorsOf(blocks);
  const entries: (Registers | undefined)[] = [new Int32Array(CHANNELS * program.gprs).fill(UNKNOWN)];
  for (const value of program.inputs) if (value.reads > 0) entries[0]![placeOf(value)] = value.id;

  // What is known only ever shrinks, so a read that fails at any time fails in the end.
  const isStale = blocks.map((_, position) => position === 0);
  for (let position = 0; position < blocks.length; position++) {
    if (!isStale[position]) continue;
    isStale[position] = false;
    const registers = entries[position]!.slice();
    runBlock(program, blocks[position], registers);
    for (const next of successors[position]) {
      if (!merge(entries, next, registers)) continue;
      isStale[next] = true;
      position = Math.min(position, next - 1);
    }
  }
}

function successorsOf(blocks: readonly Block[]): number[][] {
  const successors = blocks.map((): number[] => []);
  const ifs: number[] = [];
  const loops: { first: number; breaks: number[] }[] = [];
  blocks.forEach(({ exit }, position) => {
    const next = position + 1;
    if (exit === Exit.If || exit === Exit.Loop || exit === Exit.EndIf) successors[position].push(next);
    if (exit === Exit.Else || exit === Exit.EndIf) successors[ifs.pop()!].push(next);
    if (exit === Exit.If || exit === Exit.Else) ifs.push(position);
    if (exit === Exit.Loop) loops.push({ first: next, breaks: [] });
    if (exit === Exit.Break) loops.at(-1)!.breaks.push(position);
    if (exit === Exit.EndLoop) {
      const { first, breaks } = loops.pop()!;
      successors[position].push(first);
      for (const jump of breaks) successors[jump].push(next);
    }
  });
  return successors;
}

/** Says whether less is now known at the start of the block. */
function merge(entries: (Registers | undefined)[], position: number, registers: Registers): boolean {
  const known = entries[position];
  entries[position] = known?.map((id, place) => (id === registers[place] ? id : UNKNOWN)) ?? registers;
  return !known || known.some((id, place) => id !== entries[position]![place]);
}

function runBlock(program: Program, { steps }: Block, registers: Registers): void {
  const issue = (nodes: readonly Node[], previous?: Group): void => {
    for (const node of nodes) checkReads(node, registers, previous);
    for (const node of nodes) {
      for (const value of node.results) {
        if (!value || value.isInArray || value.gpr === UNASSIGNED) continue;
        if (isInArray(program, value)) fail(node, `${printValue(value)} is inside the indexed array`);
        registers[placeOf(value)] = value.id;
      }
    }
  };
  for (const step of steps) {
    if (step.kind === "alu") step.groups.forEach((group, i) => issue(group.nodes, step.groups[i - 1]));
    else for (const node of step.kind === "fetch" ? step.nodes : [step.node]) issue([node]);
  }
}

function checkReads(node: Node, registers: Registers, previous: Group | undefined): void {
  const operands = node.sources.slice(0, node.operandCount);
  for (const operand of operands) {
    const { kind, value } = operand;
    if (kind === OperandKind.Register && registers[placeOf(value!)] !== value!.id) {
      fail(node, `the register of ${printValue(value!)} may hold something else`);
    }
    if (kind === OperandKind.Previous && !previous?.slots[slotOf(operand)]?.results.includes(value)) {
      fail(node, `the group before did not leave ${printValue(value!)} in that slot`);
    }
  }
  if (node.isAlu) return;
  const vectors = [node.results];
  while (operands.length > 0) vectors.push(operands.splice(0, CHANNELS).map(({ value }) => value));
  for (const vector of vectors) {
    const gprs = new Set(vector.flatMap((value) => value?.gpr ?? []));
    if (gprs.size > 1) fail(node, "a vector lies in more than one GPR");
  }
}

function slotOf({ select, channel }: Operand): number {
  return select === (Select.PreviousScalar as number) ? Slot.Trans : channel;
}

function placeOf({ gpr, channel }: Value): number {
  return CHANNELS * gpr + channel;
}

function isInArray({ inputGprs, arrayGprs, arrayChannels }: Program, { gpr, channel }: Value): boolean {
  return gpr >= inputGprs && gpr < inputGprs + arrayGprs && channel < arrayChannels;
}

function fail(node: Node, message: string): never {
  throw new Error(`${message}, at ${printNode(node)}`);
}
