/** A machine program: blocks in the order of the text, each ending at one piece of structured control flow. */
import type { Chip, ConstantLock } from "@wavesmith/isa/r600";
import type { Node } from "./node.ts";
import { UNASSIGNED, Value } from "./operand.ts";

export enum Exit {
  If,
  Else,
  EndIf,
  Loop,
  EndLoop,
  Break,
  End,
}

/** ALU nodes that issue together, by slot. One that fills several slots stands in each. */
export class Group {
  readonly slots: (Node | undefined)[];
  readonly swizzles: number[];
  /** Each node once. */
  readonly nodes: Node[];

  constructor(nodes: Node[], slots: (Node | undefined)[], swizzles: number[]) {
    this.nodes = nodes;
    this.slots = slots;
    this.swizzles = swizzles;
  }
}

/** A clause, or a control-flow instruction with no clause. */
export type Step =
  | { readonly kind: "alu"; readonly groups: Group[]; readonly locks: ConstantLock[] }
  | { readonly kind: "fetch"; readonly nodes: Node[] }
  | { readonly kind: "control"; readonly node: Node };

export class Block {
  nodes: Node[] = [];
  exit = Exit.End;
  /** The test of an if, which goes in the block's last group. */
  predicate: Node | undefined = undefined;
  /** The nodes as they were scheduled. */
  steps: Step[] = [];

  get nodesAndPredicate(): readonly Node[] {
    return this.predicate ? [...this.nodes, this.predicate] : this.nodes;
  }
}

export class Program {
  readonly chip: Chip;
  readonly blocks: Block[] = [];
  /** What the hardware loads into registers. */
  readonly inputs: Value[] = [];
  /** The GPRs that it writes to do so. The indexed array follows them. */
  inputGprs = 0;
  arrayGprs = 0;
  /** The array takes this many channels of each of its GPRs, from x. */
  arrayChannels = 0;
  callsFetchShader = false;
  /** How many GPRs are used, once they are allocated. */
  gprs = 0;
  valueCount = 0;

  constructor(chip: Chip) {
    this.chip = chip;
  }

  newValue(channel = UNASSIGNED): Value {
    return new Value(this.valueCount++, channel);
  }
}

/** Calls `visit` with each run of nodes that all read before any of them writes, in the order that they run. */
export function forEachIssue({ steps }: Block, visit: (nodes: readonly Node[]) => void): void {
  for (const step of steps) {
    if (step.kind === "alu") for (const group of step.groups) visit(group.nodes);
    else if (step.kind === "fetch") for (const node of step.nodes) visit([node]);
    else visit([step.node]);
  }
}
