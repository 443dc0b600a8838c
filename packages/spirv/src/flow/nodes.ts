/** A function as a tree of structured control flow. It is built once, and emitted for each call. */
import type { Slot } from "./ssa.ts";

/** A block of SPIR-V. */
export class BasicBlock {
  readonly id: number;
  /** The instructions that build something, which may include the terminator. */
  readonly start: number;
  end = 0;
  /** Whether any of them is more than debug information. */
  hasCode = false;
  /** The positions of its terminator, and of its merge instruction or 0. */
  terminator = 0;
  merge = 0;
  readonly phis: number[] = [];
  /** The positions of its calls. */
  readonly calls: number[] = [];
  /** Pairs of ids: a phi of a successor, then the value that it takes from this block. */
  readonly phiInputs: number[] = [];
  /** The local variables and pointer parameters that it may store to. */
  readonly writes: number[] = [];
  /** How deep the control flow of the functions that it calls goes. */
  calleeDepth = 0;
  /** While the tree is built: the open construct that a branch to this block leaves. */
  label: Label | undefined = undefined;
  isPlaced = false;

  constructor(id: number, start: number) {
    this.id = id;
    this.start = start;
  }
}

/** The end of a construct, as the target of jumps. */
export class Label {
  /** The block that was branched to. For the end of a case, that is the case which it falls into. */
  reached: BasicBlock | undefined = undefined;
  /** How many jumps to it there are. */
  jumps = 0;
  /** The outermost label with no code between the two. */
  sameAs: Label = this;

  reset(): void {
    this.reached = undefined;
    this.jumps = 0;
  }
}

/** A boolean that the reader makes up. Each emission gives it a new slot. */
export class Flag {
  slot: Slot | undefined = undefined;
}

export enum NodeKind {
  code,
  call,
  stop,
  jump,
  branch,
  scope,
  loop,
  test,
}

export interface CodeNode {
  readonly kind: NodeKind.code;
  readonly start: number;
  readonly end: number;
  /** Its block's, if it ends that block. */
  readonly phiInputs: readonly number[];
}

export interface CallNode {
  readonly kind: NodeKind.call;
  readonly at: number;
}

/** No lane gets past it. */
export interface StopNode {
  readonly kind: NodeKind.stop;
}

/** It becomes a break. If the label is further out than the innermost loop, it raises a flag first. */
export interface JumpNode {
  readonly kind: NodeKind.jump;
  readonly label: Label;
  flag: Flag | undefined;
}

export interface Arm {
  readonly nodes: Node[];
  /** Whether a lane can reach its end. */
  readonly fallsThrough: boolean;
}

export interface BranchNode {
  readonly kind: NodeKind.branch;
  /** An id, or a flag. */
  readonly condition: number | Flag;
  readonly whenTrue: Arm;
  readonly whenFalse: Arm;
}

/** A loop repeats its body until a jump to its label. A scope runs it once. */
export interface BodyNode {
  readonly kind: NodeKind.scope | NodeKind.loop;
  readonly label: Label;
  body: Node[];
  /** The variables and phis that one round may leave for the next. */
  readonly carried: readonly number[];
  /** The flags of the jumps that pass through on their way further out. */
  readonly flags: Flag[];
}

/** Sets a flag if `previous` is set or the selector is one of the literals, which are at those words. */
export interface TestNode {
  readonly kind: NodeKind.test;
  readonly flag: Flag;
  readonly previous: Flag | undefined;
  readonly selector: number;
  readonly literals: readonly number[];
}

export type Node = CodeNode | CallNode | StopNode | JumpNode | BranchNode | BodyNode | TestNode;

export function jumpTo(label: Label): JumpNode {
  label.jumps++;
  return { kind: NodeKind.jump, label, flag: undefined };
}

export function emptyArm(): Arm {
  return { nodes: [], fallsThrough: true };
}

export function branchOn(condition: number | Flag, whenTrue: Arm, whenFalse: Arm): BranchNode {
  return { kind: NodeKind.branch, condition, whenTrue, whenFalse };
}

export function scopeOf(label: Label, body: Node[]): BodyNode {
  return { kind: NodeKind.scope, label, body, carried: [], flags: [] };
}

export function loopOf(label: Label, body: Node[], carried: readonly number[]): BodyNode {
  return { kind: NodeKind.loop, label, body, carried, flags: [] };
}
