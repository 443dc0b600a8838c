/** A machine instruction, before it has a place in a clause. */
import type { SourcePosition } from "@wavesmith/ir";
import { AluOp, type Export, type FetchOp, type RatWrite } from "@wavesmith/isa/r600";
import type { TextureFetch, VertexFetch } from "@wavesmith/isa/r600";
import { ALL_CHANNELS, type Operand, type Value } from "./operand.ts";

export enum NodeKind {
  /** One ALU operation with at most one result, even if it fills several slots. */
  Alu,
  /** An ALU operation with two sources, and maybe a result, for each of its `slots`. */
  Wide,
  /** The rest take their sources in vectors of four, each from one GPR. */
  Fetch,
  Export,
  MemoryWrite,
  Wait,
}

/** What a node must keep its order against, besides the values that it names. */
export enum Order {
  None = 0,
  /** Loads from memory that the shader may write. */
  Reads = 1,
  /** Writes to memory, and kills, which decide whether they happen. */
  Writes = 2,
  Lds = 4,
  ArrayLoad = 8,
  ArrayStore = 16,
}

export const X_SLOT_BIT = 0b00001;
export const TRANS_SLOT_BIT = 0b10000;

export class Node {
  readonly kind: NodeKind;
  op: AluOp = AluOp.NOP;
  /** Of a wide node, one for each slot; of a fetch, one for each component. */
  results: (Value | undefined)[];
  /** The operands, then `indexCount` indices: of the array, the bank, the RAT, or the resource and the sampler. */
  sources: Operand[];
  indexCount = 0;
  /** The slots that an ALU node may take, or that a wide one fills. */
  slots = ALL_CHANNELS | TRANS_SLOT_BIT;
  clamp = false;
  exact = false;
  order = Order.None;
  /** What is emitted for a node that is not ALU work, complete but for its registers. */
  instruction: TextureFetch | VertexFetch | Export | RatWrite | undefined = undefined;
  /** Fetches that go just ahead of this one, and read the vectors after its first. */
  setups: readonly FetchOp[] | undefined = undefined;
  /** A fetch that helper lanes must sit out. */
  skipsHelpers = false;
  /** The move that takes an LDS operation's result from its queue. */
  pop: Node | undefined = undefined;
  /** The index register that a MOVA_INT loads in place of the address register, on Cayman. */
  indexRegister: number | undefined = undefined;
  /** A move to what was a phi. */
  isCopy = false;
  position: SourcePosition | undefined;

  // The scheduler's.
  index = 0;
  height = 0;
  /** How many dependences are not yet met. */
  pending = 0;
  isScheduled = false;
  feedsFetch = false;
  /** Nodes that must come in a later group or clause, and those that may also share this one's. */
  successors: Node[] | undefined = undefined;
  followers: Node[] | undefined = undefined;

  constructor(
    kind: NodeKind,
    results: (Value | undefined)[],
    sources: Operand[],
    position: SourcePosition | undefined,
  ) {
    this.kind = kind;
    this.results = results;
    this.sources = sources;
    this.position = position;
  }

  get isAlu(): boolean {
    return this.kind <= NodeKind.Wide;
  }

  get operandCount(): number {
    return this.sources.length - this.indexCount;
  }

  /** Whether it reaches the indexed array through the address register. */
  get isRelative(): boolean {
    return this.indexCount > 0 && (this.order & (Order.ArrayLoad | Order.ArrayStore)) !== 0;
  }

  /** Some wide operations end in a different opcode, which starts the sum that the slots below it add to. */
  opInSlot(slot: number): AluOp {
    if (this.kind !== NodeKind.Wide || this.slots >> slot !== 1) return this.op;
    if (this.op === AluOp.DOT_IEEE) return AluOp.MUL_IEEE;
    return this.op === AluOp.MBCNT_32LO_ACCUM_PREV_INT ? AluOp.MBCNT_32HI_INT : this.op;
  }

  addIndex(index: Operand): void {
    this.sources.push(index);
    this.indexCount++;
  }
}

export function aluNode(
  op: AluOp,
  result: Value | undefined,
  sources: Operand[],
  position: SourcePosition | undefined,
): Node {
  const node = new Node(NodeKind.Alu, result ? [result] : [], sources, position);
  node.op = op;
  return node;
}
