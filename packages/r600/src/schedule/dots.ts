/**
 * A chain of multiply-adds takes a group for each link, and a dot product takes one in all. The choice is left to
 * the scheduler, which knows whether all the factors are ready and whether the group has room.
 */
import { ALU_OPS, AluOp, hasOpcode, type Chip } from "@wavesmith/isa/r600";
import { Node, NodeKind } from "../machine/node.ts";
import { ALL_CHANNELS, CHANNELS, ONE, openChannels, UNUSED, ZERO, type Operand } from "../machine/operand.ts";
import type { GroupBuilder } from "./group.ts";

/** The links from a ready node on that wait for nothing but each other; undefined if there are no others. */
export function readyChain(head: Node): Node[] | undefined {
  if (head.exact || (head.op !== AluOp.MUL_IEEE && head.op !== AluOp.MULADD_IEEE)) return undefined;
  const most = head.op === AluOp.MUL_IEEE ? CHANNELS : CHANNELS - 1;
  let chain: Node[] | undefined;
  for (let link = nextLink(head); link && (chain?.length ?? 1) < most; link = nextLink(link)) {
    (chain ??= [head]).push(link);
  }
  return chain;
}

function nextLink({ results, successors, clamp }: Node): Node | undefined {
  const sum = results[0]!;
  const next = successors?.[0];
  if (clamp || sum.reads !== 1 || sum.writes !== 1 || next?.op !== AluOp.MULADD_IEEE) return undefined;
  const addend = next.sources[2];
  return next.pending === 1 && !next.exact && addend.value === sum && addend.isPlainRegister
    ? next
    : undefined;
}

/** The slots that a chain takes as a dot product. From Evergreen it needs only one for each term. */
export function dotWidth(chip: Chip, chain: readonly Node[]): number {
  const terms = chain.length + Number(chain[0].op === AluOp.MULADD_IEEE);
  return hasOpcode(chip, ALU_OPS[AluOp.DOT_IEEE]) ? terms : CHANNELS;
}

/** Adds the chain to the group as one node, and returns that. */
export function tryAddDot(chip: Chip, group: GroupBuilder, chain: readonly Node[]): Node | undefined {
  const last = chain[chain.length - 1];
  const result = last.results[0]!;
  const factors: Operand[] = [];
  for (const { sources } of chain) factors.push(sources[0], sources[1]);
  if (chain[0].op === AluOp.MULADD_IEEE) factors.push(chain[0].sources[2], ONE);
  const width = dotWidth(chip, chain);
  while (factors.length < 2 * width) factors.push(ZERO, ZERO);

  // DOT4 writes any channel, and a shorter product only its first.
  const isWhole = width === CHANNELS;
  let channels = openChannels(result) & (isWhole ? ALL_CHANNELS : ALL_CHANNELS >> (width - 1));
  while (channels !== 0) {
    const channel = group.emptiest(channels);
    const first = isWhole ? 0 : channel;
    const sources = new Array<Operand>(2 * first).fill(UNUSED).concat(factors);
    const dot = new Node(NodeKind.Wide, [undefined, undefined, undefined, undefined], sources, last.position);
    dot.op = isWhole ? AluOp.DOT4_IEEE : AluOp.DOT_IEEE;
    dot.slots = ((1 << width) - 1) << first;
    dot.clamp = last.clamp;
    dot.results[channel] = result;
    if (group.tryAdd(dot)) return dot;
    channels &= isWhole ? 0 : ~(1 << channel);
  }
  return undefined;
}
