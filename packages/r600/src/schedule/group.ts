/**
 * Fills one ALU group. A value has no channel until its group closes, so the slot of each node stays open to
 * change as others join. Every value that has one is taken to be in a GPR of its own, for the read ports.
 */
import {
  ALU_OPS,
  AluEffect,
  ANY_SWIZZLE,
  BankSwizzleSolver,
  constantRead,
  GPR_COUNT,
  gprRead,
  IMMEDIATE_READ,
  NO_READ,
  PREVIOUS_READ,
  Reduction,
  Select,
  Slot,
  Slots,
} from "@wavesmith/isa/r600";
import type { Chip, ConstantLock } from "@wavesmith/isa/r600";
import { NodeKind, TRANS_SLOT_BIT, type Node } from "../machine/node.ts";
import {
  ALL_CHANNELS,
  assignChannel,
  CHANNELS,
  needsLiteral,
  openChannels,
  Operand,
  OperandKind,
  UNASSIGNED,
  type Value,
} from "../machine/operand.ts";
import { Group } from "../machine/program.ts";
import { withLocksFor } from "./locks.ts";

const SLOTS = 5;
const SLOTS_XYZ = 0b0111;
const NO_NODE = -1;
/** No value was written by the group with this number. */
const NO_GROUP = -2;

export class GroupBuilder {
  nodes: Node[] = [];
  /** Of the clause, this group included. */
  locks: readonly ConstantLock[] = [];
  /** How many values are live in each channel. New ones go to the emptiest. */
  readonly live = new Int32Array(CHANNELS);
  private readonly chip: Chip;
  private readonly solver: BankSwizzleSolver;
  private readonly capacity: number;
  private number = 0;
  private previous = NO_GROUP;
  private width = 0;
  private hasExclusive = false;
  private readonly literals: number[] = [];
  /** By position in `nodes`: the slots that it may take one of, or else those that it fills. */
  private readonly choices = new Int32Array(SLOTS + 1);
  private readonly spans = new Int32Array(SLOTS + 1);
  /** By slot: the position of its node, as last accepted and as being tried. */
  private readonly accepted = new Int8Array(SLOTS);
  private readonly trial = new Int8Array(SLOTS);
  private readonly swizzles = new Uint8Array(SLOTS);
  private readonly channelOrder = [0, 1, 2, 3];

  constructor(chip: Chip) {
    this.chip = chip;
    this.solver = new BankSwizzleSolver(chip);
    this.capacity = chip.features.transSlot ? SLOTS : CHANNELS;
  }

  get freeSlots(): number {
    return this.capacity - this.width;
  }

  startClause(): void {
    this.previous = NO_GROUP;
    this.locks = [];
  }

  /** The open channel with the fewest live values. */
  emptiest(channels: number): number {
    return this.channelOrder.find((channel) => channels & (1 << channel))!;
  }

  /** Adds the node, if the group stays within every rule. */
  tryAdd(node: Node): boolean {
    const { nodes, literals, chip } = this;
    const position = nodes.length;
    const width = this.describe(node, position);
    const { effect, bankSwizzle } = ALU_OPS[node.op];
    // Interpolations are the operations with a fixed swizzle.
    const isExclusive = effect !== AluEffect.None || bankSwizzle !== undefined;
    if (width > this.freeSlots || (isExclusive && this.hasExclusive)) return false;
    const locks = withLocksFor(this.locks, node, chip.constantLocks);
    if (!locks) return false;

    const literalCount = literals.length;
    for (let i = 0; i < node.operandCount; i++) {
      const source = node.sources[i];
      if (needsLiteral(source) && !literals.includes(source.word)) literals.push(source.word);
    }
    nodes.push(node);
    if (literals.length > chip.literalsPerGroup || !this.arrange()) {
      nodes.pop();
      literals.length = literalCount;
      return false;
    }
    this.locks = locks;
    this.width += width;
    this.hasExclusive ||= isExclusive;
    return true;
  }

  /** The 64-bit words that the group takes so far. */
  get size(): number {
    return this.width + ((this.literals.length + 1) >> 1);
  }

  /** Fixes the channels of the results, and which sources come from PV and PS. */
  close(): Group {
    const { nodes, accepted, live } = this;
    const slots = new Array<Node | undefined>(SLOTS);
    const swizzles = new Array<number>(SLOTS);
    for (const node of nodes) this.forwardSources(node);
    for (let slot = 0; slot < SLOTS; slot++) {
      const node = accepted[slot] === NO_NODE ? undefined : nodes[accepted[slot]];
      slots[slot] = node;
      swizzles[slot] = this.swizzles[slot];
      if (node) this.placeResult(node, slot, this.spans[accepted[slot]]);
    }
    this.previous = this.number++;
    this.nodes = [];
    this.literals.length = this.width = 0;
    this.hasExclusive = false;
    this.channelOrder.sort((left, right) => live[left] - live[right] || left - right);
    return new Group(nodes, slots, swizzles);
  }

  /** Notes where the node may go, and returns how many slots it takes. */
  private describe(node: Node, position: number): number {
    const result = node.kind === NodeKind.Alu ? node.results[0] : undefined;
    const open = result ? openChannels(result) : ALL_CHANNELS;
    const shape = ALU_OPS[node.op].slots[this.chip.class];
    let span = 0;
    if (node.kind === NodeKind.Wide) span = node.slots;
    else if (shape === Slots.Three) span = open & SLOTS_XYZ ? SLOTS_XYZ : ALL_CHANNELS;
    else if (shape === Slots.Four) span = ALL_CHANNELS;
    const trans = shape === Slots.Any && this.capacity === SLOTS ? TRANS_SLOT_BIT : 0;
    this.spans[position] = span;
    this.choices[position] = shape === Slots.Trans ? TRANS_SLOT_BIT : (open | trans) & node.slots;
    return span === 0 ? 1 : slotsIn(span);
  }

  /** The hardware puts an operation that could be in a vector slot in t only if that slot is taken. */
  private arrange(): boolean {
    const { choices, spans } = this;
    const count = this.nodes.length;
    for (let position = 0; position < count; position++) {
      if (spans[position] === 0 && choices[position] === TRANS_SLOT_BIT)
        return this.match(position) && this.solve();
    }
    if (this.match(NO_NODE)) return this.solve();
    for (let position = count - 1; position >= 0; position--) {
      if (spans[position] === 0 && choices[position] & TRANS_SLOT_BIT && this.match(position) && this.solve())
        return true;
    }
    return false;
  }

  /** Finds vector slots for all nodes but the one in t. */
  private match(inTrans: number): boolean {
    const { trial, spans } = this;
    for (let slot = 0; slot < CHANNELS; slot++) trial[slot] = NO_NODE;
    trial[Slot.Trans] = inTrans;
    let taken = 0;
    for (let position = 0; position < this.nodes.length; position++) {
      const span = spans[position];
      if (taken & span) return false;
      taken |= span;
      for (let slot = 0; span >> slot !== 0; slot++) if (span & (1 << slot)) trial[slot] = position;
    }
    return this.matchFrom(0, taken);
  }

  private matchFrom(position: number, taken: number): boolean {
    const { trial } = this;
    if (position === this.nodes.length) return true;
    if (this.spans[position] !== 0 || trial[Slot.Trans] === position)
      return this.matchFrom(position + 1, taken);
    const free = this.choices[position] & ~taken;
    for (let i = 0; i < CHANNELS; i++) {
      const slot = this.channelOrder[i];
      if (!(free & (1 << slot)) || !this.matchFrom(position + 1, taken | (1 << slot))) continue;
      trial[slot] = position;
      return true;
    }
    return false;
  }

  private solve(): boolean {
    const { solver, trial } = this;
    for (let slot = 0; slot < SLOTS; slot++) {
      if (trial[slot] === NO_NODE) {
        solver.remove(slot);
        continue;
      }
      const node = this.nodes[trial[slot]];
      const first = node.kind === NodeKind.Wide ? 2 * slot : 0;
      const count = node.kind === NodeKind.Wide ? 2 : node.operandCount;
      solver.set(
        slot,
        count > 0 ? this.readOf(node, first) : NO_READ,
        count > 1 ? this.readOf(node, first + 1) : NO_READ,
        count > 2 ? this.readOf(node, first + 2) : NO_READ,
        ALU_OPS[node.op].bankSwizzle ?? ANY_SWIZZLE,
      );
    }
    if (!solver.solve()) return false;
    for (let slot = 0; slot < SLOTS; slot++) {
      this.accepted[slot] = trial[slot];
      this.swizzles[slot] = solver.swizzles[slot];
    }
    return true;
  }

  private readOf(node: Node, position: number): number {
    const { kind, value, word, channel } = node.sources[position];
    switch (kind) {
      case OperandKind.Register:
        return value!.group === this.previous
          ? PREVIOUS_READ
          : gprRead(2 * GPR_COUNT + value!.id, value!.channel);
      case OperandKind.Array:
        return gprRead(node.isRelative ? GPR_COUNT + word : word, channel);
      case OperandKind.Constant:
        return constantRead(2 * word + node.indexCount, channel);
      case OperandKind.Literal:
        return IMMEDIATE_READ;
      default:
        return NO_READ;
    }
  }

  private forwardSources({ sources, operandCount }: Node): void {
    for (let i = 0; i < operandCount; i++) {
      const { value, negate, absolute } = sources[i];
      if (value?.group !== this.previous) continue;
      const isTrans = value.slot === (Slot.Trans as number);
      const select = isTrans ? Select.PreviousScalar : Select.PreviousVector;
      sources[i] = new Operand(
        OperandKind.Previous,
        value,
        0,
        select,
        isTrans ? 0 : value.slot,
        negate,
        absolute,
      );
    }
  }

  private placeResult(node: Node, slot: number, span: number): void {
    const value: Value | undefined = node.results[node.kind === NodeKind.Wide ? slot : 0];
    if (!value || value.group === this.number) return;
    const isInSlot = slot < CHANNELS && (span === 0 || node.kind === NodeKind.Wide);
    if (value.channel === UNASSIGNED) {
      assignChannel(value, isInSlot ? slot : this.emptiest(openChannels(value) & (span || ALL_CHANNELS)));
    }
    value.group = this.number;
    value.slot = slot < CHANNELS ? value.channel : slot;
    if (ALU_OPS[node.op].reduction !== Reduction.None) value.slot = Slot.X;
  }
}

function slotsIn(mask: number): number {
  let count = 0;
  for (let rest = mask; rest !== 0; rest >>= 1) count += rest & 1;
  return count;
}
