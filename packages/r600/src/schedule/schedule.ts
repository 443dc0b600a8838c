/**
 * A list scheduler, longest path first, that makes groups and clauses together: whether a node fits a group depends
 * on what the group before left in PV and PS, and on what the clause has locked. It looks only so far ahead of the
 * oldest waiting node, which bounds both its time and the values that it keeps live.
 */
import { ALU_OPS, AluEffect, AluOp, type Chip } from "@wavesmith/isa/r600";
import { aluNode, NodeKind, Order, type Node } from "../machine/node.ts";
import { assignChannel, CHANNELS, openChannels, UNASSIGNED, type Value } from "../machine/operand.ts";
import type { Block, Program } from "../machine/program.ts";
import { ClauseBuilder } from "./clauses.ts";
import { findDependences } from "./dependences.ts";
import { dotWidth, readyChain, tryAddDot } from "./dots.ts";
import type { GroupBuilder } from "./group.ts";
import { hasIndexedBank } from "./locks.ts";

export interface Reach {
  /** How many nodes ahead it looks. */
  readonly far: number;
  /** And how many, for a node that adds to the live values, once more than `crowd` are live. */
  readonly near: number;
  readonly crowd: number;
}

/** A group is closed after this many nodes have failed to join it. */
const MOST_MISFITS = 12;

export function schedule(program: Program, reach: Reach): void {
  const scheduler = new Scheduler(program, reach);
  for (const { nodes } of program.blocks) {
    for (const { results } of nodes) for (const value of results) if (value) value.writer = undefined;
  }
  for (const block of program.blocks) scheduler.block(block);
}

class Scheduler {
  private readonly chip: Chip;
  private readonly reach: Reach;
  private readonly clause: ClauseBuilder;
  private readonly group: GroupBuilder;
  /** By value: the reads that are not yet scheduled, while it is live. */
  private readonly readsLeft: Int32Array;
  private live = 0;

  private nodes: Node[] = [];
  private predicate: Node | undefined = undefined;
  private remaining = 0;
  private oldest = 0;
  /** Only nodes below this index are in the lists. */
  private horizon = 0;
  /** The most urgent first. */
  private readyAlu: Node[] = [];
  private readyFetches: Node[] = [];
  private readyControls: Node[] = [];
  /** What has joined the open group or fetch clause. */
  private issued: Node[] = [];
  /** A pop that the next group must hold. */
  private pop: Node | undefined = undefined;
  /** What the open group loads into the address register, and whether it reads that register. */
  private nextAddress: Value | undefined = undefined;
  private usesAddress = false;
  /** Loading another address now could go on for ever. */
  private isAddressUnused = false;

  constructor(program: Program, reach: Reach) {
    this.chip = program.chip;
    this.reach = reach;
    this.clause = new ClauseBuilder(program.chip);
    this.group = this.clause.group;
    this.readsLeft = new Int32Array(program.valueCount);
    for (const value of program.inputs) this.define(value);
  }

  block(block: Block): void {
    const { predicate } = block;
    const nodes = block.nodes.filter(({ kind }) => kind !== NodeKind.Export);
    if (predicate) nodes.push(predicate);
    findDependences(nodes);
    // A pop is never ready: it goes straight after its LDS operation.
    for (const { pop } of nodes) if (pop) pop.pending++;
    this.nodes = nodes;
    this.predicate = predicate;
    this.remaining = nodes.length;
    this.oldest = this.horizon = 0;
    this.clause.startBlock(block.steps);

    while (this.remaining > 0) {
      this.lookAhead();
      if (this.pop) this.aluGroup();
      else if (this.shouldFetch()) this.fetchClause();
      else if (this.readyControls.length > 0 && !this.readyAlu.some(this.isAllowed, this)) this.control();
      else this.aluGroup();
    }
    this.clause.closeClause();
    for (const node of block.nodes)
      if (node.kind === NodeKind.Export) block.steps.push({ kind: "control", node });
  }

  private lookAhead(): void {
    const { nodes } = this;
    while (nodes[this.oldest].isScheduled) this.oldest++;
    const end = Math.min(nodes.length, this.oldest + this.reach.far);
    for (; this.horizon < end; this.horizon++) {
      if (nodes[this.horizon].pending === 0) this.makeReady(nodes[this.horizon]);
    }
  }

  private makeReady(node: Node): void {
    if (node === this.predicate || node.isScheduled) return;
    if (!node.isAlu) {
      (node.kind === NodeKind.Fetch ? this.readyFetches : this.readyControls).push(node);
      return;
    }
    const ready = this.readyAlu;
    let position = ready.length;
    for (; position > 0 && isMoreUrgent(node, ready[position - 1]); position--)
      ready[position] = ready[position - 1];
    ready[position] = node;
  }

  private release(nodes: readonly Node[] | undefined): void {
    for (let i = 0; nodes && i < nodes.length; i++) {
      if (--nodes[i].pending === 0 && nodes[i].index < this.horizon) this.makeReady(nodes[i]);
    }
  }

  private isAllowed(node: Node): boolean {
    if (this.live <= this.reach.crowd || node.index < this.oldest + this.reach.near) return true;
    return node.isAlu && node.sources.some(({ value }) => value && this.readsLeft[value.id] === 1);
  }

  /** Fetches wait for others whose coordinates are on the way, so that one clause takes them all. */
  private shouldFetch(): boolean {
    if (!this.readyFetches.some(this.isAllowed, this)) return false;
    if (this.readyFetches.length >= this.chip.fetchClauseLength) return true;
    return !this.readyAlu.some((node) => node.feedsFetch && this.isAllowed(node));
  }

  private aluGroup(): void {
    const { clause, group, pop } = this;
    if (!pop && !clause.hasRoom(1)) clause.closeClause();
    this.pop = this.nextAddress = undefined;
    this.usesAddress = false;
    this.isAddressUnused &&= clause.address !== undefined;
    if (pop) this.tryIssue(pop);

    let misfits = 0;
    // Issuing a node may make its followers ready, which changes the list.
    for (let i = 0; i < this.readyAlu.length && group.freeSlots > 0 && misfits < MOST_MISFITS; i++) {
      const node = this.readyAlu[i];
      if (!node.isScheduled && this.isAllowed(node) && !this.tryIssue(node)) misfits++;
    }
    const { predicate } = this;
    if (this.remaining === 1 && predicate?.pending === 0 && !this.needsNop()) this.tryIssue(predicate);
    if (group.nodes.length > 0) this.closeGroup();
    else this.makeRoom();
  }

  private tryIssue(node: Node): boolean {
    const { group, clause } = this;
    if (node.indexCount > 0 && !(hasIndexedBank(node) ? clause.hasIndices(node) : this.hasAddress(node)))
      return false;
    const chain = readyChain(node);
    if (chain && this.isWorthDot(chain) && tryAddDot(this.chip, group, chain)) {
      for (const link of chain) this.issue(link);
      // The sums along the way are never computed.
      for (const link of chain.slice(0, -1)) link.results = [];
      return true;
    }
    if (!group.tryAdd(node)) return false;
    this.issue(node);
    if (node.pop) this.pop = node.pop;
    if (node.isRelative) {
      this.usesAddress = true;
      this.isAddressUnused = false;
    }
    return true;
  }

  /** A dot product that takes more slots than its chain must not crowd out other urgent work. */
  private isWorthDot(chain: readonly Node[]): boolean {
    const width = dotWidth(this.chip, chain);
    if (width > this.group.freeSlots) return false;
    if (width === chain.length) return true;
    const urgent = chain[0].height - chain.length + 1;
    const rivals =
      this.readyAlu.filter(({ height, isScheduled }) => height > urgent && !isScheduled).length - 1;
    return rivals <= this.group.freeSlots - width;
  }

  /** Whether the address register holds the node's index. If not, this group may load it for the next. */
  private hasAddress(node: Node): boolean {
    const { clause } = this;
    const index = node.sources[node.operandCount];
    if (this.nextAddress) return false;
    if (clause.address === index.value) return true;
    const mayLoad = !this.usesAddress && !this.isAddressUnused && clause.hasRoom(2);
    if (mayLoad && this.group.tryAdd(clause.addressLoad(index, node))) this.nextAddress = index.value;
    return false;
  }

  private needsNop(): boolean {
    return (
      this.chip.features.relativeWriteBug &&
      this.issued.some((node) => node.isRelative && node.order === Order.ArrayStore)
    );
  }

  private closeGroup(): void {
    const { clause } = this;
    const needsNop = this.needsNop();
    const kills = this.issued.some(({ op }) => ALU_OPS[op].effect === AluEffect.Kill);
    const { position } = this.group.nodes[0];
    clause.closeGroup();
    if (this.nextAddress) {
      clause.address = this.nextAddress;
      this.isAddressUnused = true;
    }
    if (needsNop) clause.addAlone(aluNode(AluOp.NOP, undefined, [], position));
    // A kill takes effect when its clause ends.
    if (kills) clause.closeClause();
    this.retire();
    this.readyAlu = this.readyAlu.filter((node) => !node.isScheduled);
  }

  /** Nothing fits the clause as it is, so another begins. */
  private makeRoom(): void {
    const indexed = this.readyAlu.find((node) => hasIndexedBank(node) && this.isAllowed(node));
    if (indexed && !this.clause.hasIndices(indexed)) this.clause.closeWithIndices(indexed);
    else if (this.clause.isEmpty) throw new Error("no instruction fits in an empty clause");
    else this.clause.closeClause();
  }

  private fetchClause(): void {
    const { clause, chip } = this;
    const ready = this.readyFetches.sort((left, right) => left.index - right.index);
    const [first] = ready;
    clause.closeWithIndices(first);
    let length = 0;
    // Issuing a fetch may add to the list.
    for (const node of ready.slice()) {
      const size = 1 + (node.setups?.length ?? 0);
      // Before Evergreen, vertex and texture fetches have clauses of their own.
      const isAlike = chip.features.compute || node.instruction!.kind === first.instruction!.kind;
      if (!isAlike || node.skipsHelpers !== first.skipsHelpers || !clause.hasIndices(node)) continue;
      if (length + size > chip.fetchClauseLength || !this.isAllowed(node)) break;
      length += size;
      this.issue(node);
      node.results.forEach((value, component) => value && this.placeFetched(value, component));
    }
    clause.steps.push({ kind: "fetch", nodes: this.issued });
    this.retire();
    this.readyFetches = this.readyFetches.filter((node) => !node.isScheduled);
  }

  private placeFetched(value: Value, component: number): void {
    if (value.channel === UNASSIGNED) {
      const open = openChannels(value);
      const isWhole = value.tuple?.members.length === CHANNELS;
      assignChannel(value, isWhole && open & (1 << component) ? component : this.group.emptiest(open));
    }
    this.define(value);
  }

  private control(): void {
    const node = this.readyControls.shift()!;
    this.clause.closeWithIndices(node);
    this.clause.steps.push({ kind: "control", node });
    this.issue(node);
    this.retire();
  }

  private issue(node: Node): void {
    const { sources } = node;
    node.isScheduled = true;
    this.remaining--;
    this.issued.push(node);
    for (let i = 0; i < sources.length; i++) {
      const { value } = sources[i];
      if (value && this.readsLeft[value.id] > 0 && --this.readsLeft[value.id] === 0) this.count(value, -1);
    }
    this.release(node.followers);
  }

  /** Makes the results of what was issued available. */
  private retire(): void {
    for (const { results, successors } of this.issued) {
      for (let i = 0; i < results.length; i++) {
        const value = results[i];
        if (!value) continue;
        this.define(value);
        if (value.writes > 1) this.clause.forget(value);
      }
      this.release(successors);
    }
    this.issued = [];
  }

  private define(value: Value): void {
    if (value.reads === 0 || this.readsLeft[value.id] !== 0) return;
    this.readsLeft[value.id] = value.reads;
    this.count(value, 1);
  }

  private count(value: Value, change: number): void {
    this.live += change;
    this.group.live[value.channel] += change;
    // What was a phi may be written again, which does not bring it back to life.
    if (change < 0) this.readsLeft[value.id] = -1;
  }
}

function isMoreUrgent(node: Node, other: Node): boolean {
  return node.height === other.height ? node.index < other.index : node.height > other.height;
}
