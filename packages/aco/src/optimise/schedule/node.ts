/** Instructions as the scheduler sees them, and what keeps each from moving up. */
import { Behaviour, EXEC, MemorySpace, Opcode, State, Unit, type CostTable } from "@wavesmith/isa";
import { lowestBit } from "@wavesmith/numerics";
import { Guard, Pseudo, type Inst } from "../../machine/inst.ts";
import type { Program } from "../../machine/program.ts";
import { Kind, NONE, type Value } from "../../machine/value.ts";

export enum LoadKind {
  Scalar,
  Vector,
  Lds,
  /** Not a load, but as urgent: the export of a vertex's position, which lets its primitives be set up. */
  Position,
  None,
}

/** Why a node runs only once everything before it has. */
export enum Pin {
  None,
  /** It does more than turn temporaries, or memory, into ordinary temporaries. */
  Effect,
  /** It sets or reads the condition code. */
  Condition,
  /** It writes a register that is not allocated, such as M0. */
  FixedWrite,
}

export class Node {
  readonly inst: Inst;
  /** Its place in the order that selection gave. */
  readonly position: number;
  readonly pin: Pin;
  readonly load: LoadKind;
  /** In cycles. */
  readonly issue: number;
  readonly latency: number;

  /** Its neighbours among the nodes that are not yet scheduled. */
  previous: Node | undefined = undefined;
  next: Node | undefined = undefined;
  /** The cycle in which it issues, or -1 until it is scheduled. */
  start = -1;

  /** A pinned node that must come before it. */
  after: Node | undefined = undefined;
  /** Another that must: an earlier load of memory that may change, or a node with no registers to spare for it. */
  behind: Node | undefined = undefined;
  /** The id of the operand that it was last found to be waiting for, or -1. */
  awaited = -1;
  /** Of the pinned nodes and vector loads that it depends on, however indirectly, the last. */
  source: Node | undefined = undefined;

  /** The clause that it has joined, as a load or as arithmetic that one needs. */
  clause = LoadKind.None;
  /** Of a load: whether registers are set aside for its result, or else the node that had none to spare. */
  hasReservation = false;
  refusedBy: Node | undefined = undefined;
  /** What later loads have set aside while it runs. */
  reservedSgprs = 0;
  reservedVgprs = 0;

  constructor(inst: Inst, position: number, pin: Pin, load: LoadKind, issue: number, latency: number) {
    this.inst = inst;
    this.position = position;
    this.pin = pin;
    this.load = load;
    this.issue = issue;
    this.latency = latency;
  }

  get isScheduled(): boolean {
    return this.start >= 0;
  }
}

/** `positionTarget` is the export target of a vertex's position. */
export function nodeFor(inst: Inst, position: number, costs: CostTable, positionTarget: number): Node {
  const isPosition =
    inst.info?.unit === Unit.Export && inst.modifiers.target === positionTarget && inst.guard === Guard.None;
  const pin = isPosition ? Pin.None : pinOf(inst);
  const load = pin === Pin.None ? loadKind(inst) : LoadKind.None;
  const opcode = inst.info ? inst.info.opcode : copyOpcode(inst);
  const cost = opcode === undefined ? undefined : costs.of(opcode);
  const latency = cost ? (isIndexedLoad(inst) ? cost.indexedLatency : cost.latency) : 0;
  return new Node(inst, position, pin, load, cost ? cost.issue : 0, latency);
}

/** Visits each stretch of a block's body within which instructions may move. */
export function forEachRegion(
  { blocks }: Program,
  visit: (body: Inst[], start: number, end: number) => void,
): void {
  for (const { body } of blocks) {
    let start = 0;
    for (let end = 0; end <= body.length; end++) {
      if (end < body.length && !isBoundary(body[end])) continue;
      if (end > start) visit(body, start, end);
      start = end + 1;
    }
  }
}

/** Nothing moves across a change to exec or to the wave's modes. */
function isBoundary({ info, pseudo, definitions }: Inst): boolean {
  if (!info)
    return pseudo === Pseudo.Start || pseudo === Pseudo.WholeWave || pseudo === Pseudo.ConstantAddress;
  if (info.writes & (State.Exec | State.Mode) || info.behaviour === Behaviour.SetRegister) return true;
  return definitions.length > 0 && isExec(definitions[0]);
}

export function later(left: Node | undefined, right: Node | undefined): Node | undefined {
  return !left || (right && right.position > left.position) ? right : left;
}

/** Finds each node's `after` and `behind`, given the nodes in order. */
export class Ordering {
  /** By the bit of a memory mode. */
  private readonly lastStrict = new Array<Node | undefined>(32);
  private lastChangeableLoad: Node | undefined = undefined;
  private lastPinned: Node | undefined = undefined;
  private lastCondition: Node | undefined = undefined;
  private lastFixedWrite: Node | undefined = undefined;

  add(node: Node): void {
    const { info, order } = node.inst;
    const modes: number = order ? order.modes : 0;
    if (node.pin !== Pin.None) {
      this.lastPinned = node;
      if (order?.ordering === "strict")
        for (let rest = modes; rest !== 0; rest &= rest - 1) this.lastStrict[lowestBit(rest)] = node;
      if (node.pin !== Pin.Effect) this.lastCondition = node;
      if (node.pin === Pin.FixedWrite) this.lastFixedWrite = node;
      return;
    }
    if (!info) return;
    if (node.load === LoadKind.Position) node.after = this.lastPinned;
    // The condition code is never saved, so what overwrites it may not come between a definition and its uses.
    if (info.writes & State.Scc) node.after = this.lastCondition;
    if (info.reads & (State.M0 | State.Vcc) || info.unit === Unit.Lds)
      node.after = later(node.after, this.lastFixedWrite);
    if (order?.ordering !== "load") return;
    for (let rest = modes; rest !== 0; rest &= rest - 1)
      node.after = later(node.after, this.lastStrict[lowestBit(rest)]);
    // Of two loads of one place, the later may not see the older value.
    node.behind = this.lastChangeableLoad;
    this.lastChangeableLoad = node;
  }
}

function isExec({ kind, low }: Value): boolean {
  return kind === Kind.Fixed && low >> 1 === EXEC >> 1;
}

export function pinOf({ info, pseudo, order, definitions, operands }: Inst): Pin {
  let pin = definitions.length === 0 || order?.ordering === "strict" ? Pin.Effect : Pin.None;
  for (let i = 0; i < definitions.length; i++) {
    const value = definitions[i];
    if (value.kind <= Kind.Vector) continue;
    if (value.kind === Kind.Fixed && value !== NONE) return Pin.FixedWrite;
    if (value.kind === Kind.Condition) pin = Pin.Condition;
    else if (info?.behaviour !== Behaviour.LoadParameter) pin ||= Pin.Effect;
  }
  if (info && info.writes & ~State.Scc) return Pin.FixedWrite;
  for (let i = 0; i < operands.length; i++) {
    const value = operands[i];
    if (value.kind === Kind.Condition) return Pin.Condition;
    if (value.kind === Kind.Fixed && value !== NONE && !isExec(value)) pin ||= Pin.Effect;
  }
  if (pin !== Pin.None) return pin;
  if (!info) return pseudo === Pseudo.Join || pseudo === Pseudo.Split ? Pin.None : Pin.Effect;
  // Such scalar instructions read the clock, the program counter or a hardware register.
  const isSpecial = info.behaviour !== undefined && (info.unit === Unit.Salu || info.unit === Unit.Smem);
  return isSpecial || info.unit === Unit.Control || info.unit === Unit.Branch ? Pin.Effect : Pin.None;
}

function loadKind({ info }: Inst): LoadKind {
  if (!info?.memory) return info?.unit === Unit.Export ? LoadKind.Position : LoadKind.None;
  if (info.unit === Unit.Smem) return LoadKind.Scalar;
  return info.unit === Unit.Lds ? LoadKind.Lds : LoadKind.Vector;
}

/** A join is taken to be free, unless it brings in a constant or changes bank. */
function copyOpcode({ pseudo, definitions, operands }: Inst): Opcode | undefined {
  if (pseudo !== Pseudo.Join) return undefined;
  const { kind } = definitions[0];
  for (let i = 0; i < operands.length; i++) {
    if (operands[i].kind !== kind && operands[i].kind !== Kind.Undefined)
      return kind === Kind.Scalar ? Opcode.s_mov_b32 : Opcode.v_mov_b32;
  }
  return undefined;
}

function isIndexedLoad({ info, operands }: Inst): boolean {
  return info?.memory?.space === MemorySpace.ConstantBuffer && operands[1].isAllocated;
}
