/**
 * Reduces a tree's jumps to what the IR has, a break from the innermost loop.
 *
 * A jump with no code between it and its label is dropped. To make more of them so, the code after an if with one
 * such arm moves into the other. A scope that still has jumps becomes a loop that runs once, and any other scope
 * goes. A jump across a loop raises a flag and breaks, and is taken up again after the loop.
 */
import { runNested, type Nested } from "./nested.ts";
import { branchOn, emptyArm, Flag, jumpTo, NodeKind } from "./nodes.ts";
import type { Arm, BodyNode, BranchNode, JumpNode, Label, Node } from "./nodes.ts";

/** Moving code into an arm nests it deeper, so a long run of early exits falls back on a scope. */
const MAX_MOVED_DEPTH = 64;

export function reduceJumps(root: Node): Node[] {
  const nodes: Node[] = [];
  runNested(new JumpReducer().reduce([root], undefined, nodes));
  return nodes;
}

class JumpReducer {
  /** The jumps that remain, and whose innermost loop is not yet known. */
  private readonly pending: JumpNode[] = [];
  private movedDepth = 0;

  /** `rest` is a stack with the first node on top. Its end is the same place as `end`. */
  *reduce(rest: Node[], end: Label | undefined, out: Node[], scope?: OpenScope): Nested {
    if (rest.length > 0 && isJumpTo(rest[0], end)) rest.shift();
    for (let node = rest.pop(); node; node = rest.pop()) {
      if (scope?.label.jumps === 0) {
        scope.nodesBefore = out.length;
        scope.jumpsBefore = this.pending.length;
      }
      if (node.kind === NodeKind.branch) yield this.branch(node, rest, end, out);
      else if (node.kind === NodeKind.scope || node.kind === NodeKind.loop)
        yield this.body(node, rest, end, out);
      else if (node.kind !== NodeKind.jump) out.push(node);
      else if (rest.length > 0 || !isJumpTo(node, end)) {
        node.label.jumps++;
        this.pending.push(node);
        out.push(node);
      }
    }
  }

  private *branch(node: BranchNode, rest: Node[], end: Label | undefined, out: Node[]): Nested {
    const { whenTrue, whenFalse } = node;
    const trueEnds = !whenTrue.fallsThrough && canEndAt(whenTrue.nodes, end);
    const falseEnds = !whenFalse.fallsThrough && canEndAt(whenFalse.nodes, end);
    const trueLeaves = !whenTrue.fallsThrough && !trueEnds;
    const falseLeaves = !whenFalse.fallsThrough && !falseEnds;

    let trueRest: Node[] = [];
    let falseRest: Node[] = [];
    const moves = rest.length > 0 && trueEnds !== falseEnds && this.movedDepth < MAX_MOVED_DEPTH;
    if (trueLeaves && !(falseLeaves && whenFalse.nodes.length < whenTrue.nodes.length))
      hoist(whenFalse, rest, end);
    else if (falseLeaves) hoist(whenTrue, rest, end);
    else if (moves && trueEnds) falseRest = rest.splice(0);
    else if (moves) trueRest = rest.splice(0);

    const armEnd = rest.length === 0 ? end : undefined;
    if (moves) this.movedDepth++;
    if (moveOnto(trueRest, whenTrue.nodes).length > 0) yield this.reduce(trueRest, armEnd, whenTrue.nodes);
    if (moveOnto(falseRest, whenFalse.nodes).length > 0)
      yield this.reduce(falseRest, armEnd, whenFalse.nodes);
    if (moves) this.movedDepth--;
    if (hasCode(whenTrue) || hasCode(whenFalse)) out.push(node);
  }

  private *body(node: BodyNode, rest: Node[], end: Label | undefined, out: Node[]): Nested {
    const { label } = node;
    const scope = { label, nodesBefore: 0, jumpsBefore: this.pending.length };
    label.jumps = 0;
    label.sameAs = (rest.length === 0 && end) || label;
    if (node.kind === NodeKind.loop) yield this.reduce(moveOnto([], node.body), undefined, node.body);
    else {
      const body: Node[] = [];
      yield this.reduce(moveOnto([], node.body), label.sameAs, body, scope);
      // The scope starts as late as it can, so that the jumps before it need no flag.
      node.body = label.jumps > 0 ? body.splice(scope.nodesBefore) : [];
      for (const before of body) out.push(before);
      if (label.jumps === 0) return;
    }
    out.push(node);

    const flags = new Map<Label, Flag>();
    for (const jump of this.pending.splice(scope.jumpsBefore)) {
      if (jump.label === label) continue;
      if (!flags.has(jump.label)) flags.set(jump.label, new Flag());
      jump.flag = flags.get(jump.label);
      jump.label.jumps--;
    }
    for (const [target, flag] of flags) {
      node.flags.push(flag);
      rest.push(branchOn(flag, { nodes: [jumpTo(target)], fallsThrough: false }, emptyArm()));
      // It counts once it is known to remain.
      target.jumps--;
    }
  }
}

interface OpenScope {
  readonly label: Label;
  /** How many nodes and pending jumps come before the first node with a jump to the label. */
  nodesBefore: number;
  jumpsBefore: number;
}

function isJumpTo(node: Node, end: Label | undefined): boolean {
  return node.kind === NodeKind.jump && node.label.sameAs === end;
}

/** Whether some way through the nodes finishes with a jump to `end`. */
function canEndAt(nodes: readonly Node[], end: Label | undefined): boolean {
  if (nodes.length === 0 || !end) return false;
  const last = nodes[nodes.length - 1];
  if (last.kind === NodeKind.branch) {
    return canEndAt(last.whenTrue.nodes, end) || canEndAt(last.whenFalse.nodes, end);
  }
  return last.kind === NodeKind.scope ? canEndAt(last.body, end) : isJumpTo(last, end);
}

/** Moves an arm's code behind its if, whose other arm never gets there. */
function hoist(arm: Arm, rest: Node[], end: Label | undefined): void {
  if (rest.length === 0 && arm.nodes.length > 0 && isJumpTo(arm.nodes[arm.nodes.length - 1], end))
    arm.nodes.pop();
  moveOnto(rest, arm.nodes);
}

/** Empties a list of nodes onto a stack, leaving the first on top. */
function moveOnto(stack: Node[], nodes: Node[]): Node[] {
  for (let node = nodes.pop(); node; node = nodes.pop()) stack.push(node);
  return stack;
}

function hasCode({ nodes }: Arm): boolean {
  return nodes.length > 0 && nodes[0].kind !== NodeKind.stop;
}
