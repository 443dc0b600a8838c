/** Turns scheduled nodes into the instructions of clauses, now that their values have registers. */
import {
  AddressMode,
  ALU_OPS,
  AluEffect,
  AluGroup,
  AluInstruction,
  AluOp,
  AluSource,
  CONSTANTS_PER_LINE,
  LOCK_SELECTS,
  MoveTarget,
  Slot,
  Swizzle,
  TextureFetch,
} from "@wavesmith/isa/r600";
import type { ConstantLock, Fetch, VertexFetch } from "@wavesmith/isa/r600";
import { NodeKind, type Node } from "../machine/node.ts";
import { CHANNELS, needsLiteral, OperandKind, UNASSIGNED, VECTORS_PER_BANK } from "../machine/operand.ts";
import type { Operand } from "../machine/operand.ts";
import type { Group, Program } from "../machine/program.ts";
import { findLock } from "../schedule/locks.ts";

export function emitGroup(
  program: Program,
  { slots, swizzles }: Group,
  locks: readonly ConstantLock[],
): AluGroup {
  const group = new AluGroup();
  for (let slot = 0; slot < slots.length; slot++) {
    const node = slots[slot];
    if (!node) continue;
    const op = node.opInSlot(slot);
    const first = node.kind === NodeKind.Wide ? 2 * slot : 0;
    const sources: AluSource[] = [];
    for (let i = 0; i < ALU_OPS[op].sources.length; i++) {
      sources.push(emitSource(program, node, node.sources[first + i], locks, group.literals));
    }
    const instruction = new AluInstruction(op, 0, slot % CHANNELS, sources);
    instruction.bankSwizzle = swizzles[slot];
    setDestination(program, instruction, node, slot);
    group.slots[slot] = instruction;
  }
  return group;
}

function setDestination(program: Program, instruction: AluInstruction, node: Node, slot: Slot): void {
  const result = node.results[node.kind === NodeKind.Wide ? slot : 0];
  const isOwnSlot = result !== undefined && (slot === Slot.Trans || result.channel === (slot as number));
  instruction.write = isOwnSlot && result.gpr !== UNASSIGNED;
  // Every slot of DOT4 has the result, but a shorter product's other slots hold parts of the sum.
  instruction.clamp = node.clamp && (isOwnSlot || node.op !== AluOp.DOT_IEEE);
  if (isOwnSlot) instruction.channel = result.channel;
  if (instruction.write) instruction.gpr = result!.gpr + (result!.isInArray ? program.inputGprs : 0);
  instruction.relative = node.isRelative && instruction.write && result!.isInArray;
  if (node.op === AluOp.MOVA_GPR_INT) instruction.addressMode = AddressMode.Loop;
  if (node.indexRegister !== undefined) instruction.gpr = MoveTarget.Index0 + node.indexRegister;
  instruction.updateActive = instruction.updatePredicate = ALU_OPS[node.op].effect === AluEffect.Predicate;
}

function emitSource(
  program: Program,
  node: Node,
  operand: Operand,
  locks: readonly ConstantLock[],
  literals: number[],
): AluSource {
  const { kind, value, word, select, channel, negate, absolute } = operand;
  const source = new AluSource(select, channel, negate, absolute);
  if (kind === OperandKind.Register) {
    source.select = value!.gpr;
    source.channel = value!.channel;
  } else if (kind === OperandKind.Array) {
    source.select = program.inputGprs + word;
    source.relative = node.isRelative;
  } else if (kind === OperandKind.Constant) {
    const lock = findLock(locks, node, operand);
    source.select = LOCK_SELECTS[lock] + (word % VECTORS_PER_BANK) - CONSTANTS_PER_LINE * locks[lock].line;
  } else if (needsLiteral(operand)) {
    if (!literals.includes(word >>> 0)) literals.push(word >>> 0);
    source.channel = literals.indexOf(word >>> 0);
  }
  return source;
}

/** The GPR of a node's `position`th vector. */
export function gprOf({ sources }: Node, position: number): number {
  for (let i = CHANNELS * position; i < CHANNELS * (position + 1); i++) {
    if (sources[i].value) return sources[i].value!.gpr;
  }
  return 0;
}

export function swizzleOf({ sources }: Node, position: number, unused: Swizzle): Swizzle[] {
  return sources.slice(CHANNELS * position, CHANNELS * (position + 1)).map(({ kind, value, word }) => {
    if (kind === OperandKind.Literal) return word === 0 ? Swizzle.Zero : Swizzle.One;
    return value ? value.channel : unused;
  });
}

/** A node's fetch, after any that prepare for it. */
export function emitFetches(node: Node): Fetch[] {
  const fetch = node.instruction as TextureFetch | VertexFetch;
  fetch.source = gprOf(node, 0);
  fetch.destinationSwizzle.fill(Swizzle.Masked);
  node.results.forEach((value, component) => {
    if (!value) return;
    fetch.destination = value.gpr;
    fetch.destinationSwizzle[value.channel] = node.skipsHelpers ? Swizzle.Zero : component;
  });
  if (fetch.kind === "vertex") {
    fetch.sourceChannel = node.sources[0].value!.channel;
    return [fetch];
  }
  fetch.sourceSwizzle = swizzleOf(node, 0, Swizzle.Zero);
  const setups = (node.setups ?? []).map((op, i) => {
    const setup = new TextureFetch(op, 0, gprOf(node, i + 1));
    const { resource, sampler, resourceIndexMode, samplerIndexMode, normalised } = fetch;
    Object.assign(setup, { resource, sampler, resourceIndexMode, samplerIndexMode, normalised });
    setup.sourceSwizzle = swizzleOf(node, i + 1, Swizzle.Zero);
    setup.destinationSwizzle.fill(Swizzle.Masked);
    return setup;
  });
  return [...setups, fetch];
}
