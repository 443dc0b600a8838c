/**
 * Finds groups of loads, and of stores, that lie at constant distances from each other and may be brought together:
 * each load up to the group's first, and each store down to its last. Loads of bytes and halves are grouped with
 * those of words.
 */
import {
  Access,
  accessedModes,
  Attribute,
  canReorder,
  Family,
  list,
  Mode,
  type Block,
  type Instr,
} from "@wavesmith/ir";
import { Address } from "./address.ts";
import { isResizable, valueOf } from "./explicit-access.ts";

/** One allocation may be reached through any of these. */
const DEVICE_MODES = Mode.ssbo | Mode.global | Mode.image;

/** Accesses to these never merge, and never stand in the way of those that do. */
const UNMERGED_MODES = Mode.input | Mode.output | Mode.uniform;

/** These bound the work for each instruction. */
const MOST_OPEN_GROUPS = 16;
const MOST_STORES = 64;

export class Member {
  readonly instr: Instr;
  readonly address: Address;
  readonly start: number;
  readonly end: number;
  /** Its place in its group, in program order. */
  order = 0;

  constructor(instr: Instr) {
    const { bits, components } = valueOf(instr);
    this.instr = instr;
    this.address = new Address(instr);
    this.start = this.address.constant;
    this.end = this.start + (bits / 8) * components;
  }
}

export type Group = Member[];

/** Adds to `groups` those of the block and of the blocks in it. No group spans an if or a loop. */
export function findGroups(block: Block, groups: Group[]): void {
  const open: Group[] = list();
  for (let instr = block.first; instr; instr = instr.next) {
    const { effect, reads, writes, space } = instr.info;
    if (reads || writes) {
      if (!(space & UNMERGED_MODES)) addAccess(instr, open, groups);
    } else if (effect === "side-effects") {
      for (let i = 0; i < instr.bodies.length; i++) findGroups(instr.bodies[i], groups);
      while (open.length > 0) open.pop();
    }
  }
}

/** `open` holds the groups that may still grow. One is added to `groups` once it has a second member. */
function addAccess(access: Instr, open: Group[], groups: Group[]): void {
  const member =
    isResizable(access) && access.info.family !== Family.scratch ? new Member(access) : undefined;
  if (!canReorder(access)) closeConflicting(open, access, member);
  if (!member || (access.info.writes && valueOf(access).bits < 32)) return;
  const group = groupFor(member, open);
  if (group) {
    member.order = group.length;
    if (group.push(member) === 2) groups.push(group);
  } else if (open.push(list(member)) > MOST_OPEN_GROUPS) {
    open.shift();
  }
}

function groupFor(member: Member, open: readonly Group[]): Group | undefined {
  for (const group of open) if (accepts(group, member)) return group;
  return undefined;
}

function accepts(group: Group, { instr, address }: Member): boolean {
  const first = group[0];
  return (
    first.instr.op === instr.op &&
    first.address.isNear(address) &&
    (valueOf(first.instr).bits === 64) === (valueOf(instr).bits === 64) &&
    first.instr.get(Attribute.access) === instr.get(Attribute.access)
  );
}

function closeConflicting(open: Group[], access: Instr, member: Member | undefined): void {
  let kept = 0;
  for (let i = 0; i < open.length; i++) if (mayGrowPast(open[i], access, member)) open[kept++] = open[i];
  while (open.length > kept) open.pop();
}

function mayGrowPast(group: Group, access: Instr, member: Member | undefined): boolean {
  const first = group[0];
  if (!mayAlias(first.instr, access)) return true;
  // Loads that have yet to join could be anywhere, but the stores that would move past this access are known.
  if (!first.instr.info.writes) return !access.info.writes || canReorder(first.instr);
  if (!member || !first.address.isNear(member.address) || group.length >= MOST_STORES) return false;
  return group.every(({ start, end }) => end <= member.start || start >= member.end);
}

function mayAlias(left: Instr, right: Instr): boolean {
  const modes = accessedModes(left);
  if (!((modes & DEVICE_MODES ? DEVICE_MODES : modes) & accessedModes(right))) return false;
  if (!((left.get(Attribute.access) | right.get(Attribute.access)) & Access.restrict)) return true;
  const leftVariable = resourceOf(left)?.variable;
  const rightVariable = resourceOf(right)?.variable;
  return !leftVariable || !rightVariable || leftVariable === rightVariable;
}

function resourceOf({ info, sources }: Instr): Instr | undefined {
  return info.resourceSource === undefined ? undefined : sources[info.resourceSource];
}
