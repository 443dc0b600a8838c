/** Turns a function's graph of blocks into a tree, with a jump for each branch that leaves a construct. */
import { checkNesting, invalid } from "../errors.ts";
import { INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import type { Module } from "../module/module.ts";
import { branchOn, emptyArm, Flag, jumpTo, Label, loopOf, NodeKind, scopeOf } from "./nodes.ts";
import type { Arm, BasicBlock, Node } from "./nodes.ts";

interface Case {
  readonly block: BasicBlock;
  /** Where its literals are. */
  readonly literals: number[];
  body: Node[];
  fallsInto: Case | undefined;
  isFallenInto: boolean;
}

export class Structurer {
  /** How deep constructs nest, those of called functions included. */
  deepest = 0;
  private readonly module: Module;
  private readonly blocks: ReadonlyMap<number, BasicBlock>;
  private readonly widthOf: (id: number) => number;
  private readonly returnLabel = new Label();
  /** What the blocks placed so far write. A loop's share is at the end while it is open. */
  private readonly writes: number[] = [];
  private depth = 0;

  constructor(module: Module, blocks: ReadonlyMap<number, BasicBlock>, widthOf: (id: number) => number) {
    this.module = module;
    this.blocks = blocks;
    this.widthOf = widthOf;
  }

  build(entry: BasicBlock): Node {
    const body: Node[] = [];
    this.sequence(entry, undefined, body);
    return scopeOf(this.returnLabel, body);
  }

  /**
   * Appends the code from `first` on, and says whether it reaches `end`. A loop's header is both the start of the
   * loop and of its body; `inLoop` asks for the latter.
   */
  private sequence(first: BasicBlock, end: Label | undefined, out: Node[], inLoop = false): boolean {
    const { module } = this;
    for (let block: BasicBlock | undefined = first; block; inLoop = false) {
      if (block.label && !inLoop) {
        const label = this.arrive(block);
        if (label !== end) out.push(jumpTo(label));
        return label === end;
      }
      const merge = block.merge === 0 ? undefined : module.opcodeAt(block.merge);
      if (merge === SpvOp.LoopMerge && !inLoop) {
        block = this.loop(block, out);
        continue;
      }
      this.place(block, out);
      const at: number = block.terminator;
      const opcode = module.opcodeAt(at);
      if (opcode === SpvOp.Branch) block = this.blockAt(at + 1);
      else if (INSTRUCTIONS[opcode]!.ends !== "branch") {
        const returns = INSTRUCTIONS[opcode]!.ends === "return";
        out.push(returns ? jumpTo(this.returnLabel) : { kind: NodeKind.stop });
        return false;
      } else if (merge === SpvOp.SelectionMerge) block = this.selection(block, out);
      else if (opcode === SpvOp.Switch) throw unstructured(`the switch in %${block.id} has no merge block`);
      else {
        block = this.conditionalExit(at, out);
        if (block) continue;
        this.enter();
        const fallsThrough = this.branch(at, end, out);
        this.depth--;
        return fallsThrough;
      }
    }
    return false;
  }

  private place(block: BasicBlock, out: Node[]): void {
    if (block.isPlaced)
      throw unstructured(`%${block.id} is reached in two ways, but is no construct's merge block`);
    block.isPlaced = true;
    if (block.end > block.start || block.phiInputs.length > 0) out.push({ kind: NodeKind.code, block });
    for (const id of block.writes) this.writes.push(id);
    this.reachDepth(this.depth + block.calleeDepth);
  }

  private arrive(block: BasicBlock): Label {
    const label = block.label!;
    if (label.reached && label.reached !== block) throw unstructured("a case falls into two others");
    label.reached = block;
    return label;
  }

  /** If one target of a conditional branch leaves a construct, appends that jump and returns the other. */
  private conditionalExit(at: number, out: Node[]): BasicBlock | undefined {
    const whenTrue = this.blockAt(at + 2);
    const whenFalse = this.blockAt(at + 3);
    if (whenTrue === whenFalse) return whenTrue;
    const exit = whenTrue.label ? whenTrue : whenFalse;
    if (!exit.label) return undefined;
    const arm = { nodes: [jumpTo(this.arrive(exit))], fallsThrough: false };
    const condition = this.module.words[at + 1];
    out.push(exit === whenTrue ? branchOn(condition, arm, emptyArm()) : branchOn(condition, emptyArm(), arm));
    return exit === whenTrue ? whenFalse : whenTrue;
  }

  private branch(at: number, end: Label | undefined, out: Node[]): boolean {
    const trueBlock = this.blockAt(at + 2);
    const falseBlock = this.blockAt(at + 3);
    if (trueBlock === falseBlock) return this.sequence(trueBlock, end, out);
    const trueNodes: Node[] = [];
    const falseNodes: Node[] = [];
    const whenTrue = { nodes: trueNodes, fallsThrough: this.sequence(trueBlock, end, trueNodes) };
    const whenFalse = { nodes: falseNodes, fallsThrough: this.sequence(falseBlock, end, falseNodes) };
    out.push(branchOn(this.module.words[at + 1], whenTrue, whenFalse));
    return whenTrue.fallsThrough || whenFalse.fallsThrough;
  }

  /** Like `loop`, it returns the merge block if any lane gets there. */
  private selection(header: BasicBlock, out: Node[]): BasicBlock | undefined {
    const merge = this.blockAt(header.merge + 1);
    const outerLabel = merge.label;
    const label = (merge.label = new Label());
    const at = header.terminator;
    const body: Node[] = [];
    this.enter();
    if (this.module.opcodeAt(at) === SpvOp.Switch) this.cases(at, label, body);
    else this.branch(at, label, body);
    this.depth--;
    merge.label = outerLabel;
    appendScope(label, body, out);
    return label.reached;
  }

  private loop(header: BasicBlock, out: Node[]): BasicBlock | undefined {
    const merge = this.blockAt(header.merge + 1);
    const continuing = this.blockAt(header.merge + 2);
    if (merge === header || merge === continuing)
      throw unstructured(`the loop %${header.id} merges into itself`);
    const outerLabels = [merge.label, continuing.label];
    const firstWrite = this.writes.length;
    const exit = (merge.label = new Label());
    const repeat = (header.label = new Label());
    const round: Node[] = [];
    this.enter();
    if (continuing === header) this.sequence(header, repeat, round, true);
    else {
      const next = (continuing.label = new Label());
      const body: Node[] = [];
      this.sequence(header, next, body, true);
      appendScope(next, body, round);
      continuing.label = undefined;
      if (next.reached) this.sequence(continuing, repeat, round);
    }
    this.depth--;
    header.label = undefined;
    [merge.label, continuing.label] = outerLabels;

    const written = [...new Set(this.writes.splice(firstWrite))];
    for (const id of written) this.writes.push(id);
    out.push(loopOf(exit, [scopeOf(repeat, round)], written.concat(header.phis)));
    return exit.reached;
  }

  /** Each chain of cases that fall into one another becomes an if that ends in a jump. The default's comes last. */
  private cases(at: number, merge: Label, out: Node[]): void {
    const selector = this.module.words[at + 1];
    const cases = this.listCases(at);
    const fallback = cases.get(this.blockAt(at + 2))!;
    this.readCases(cases);

    let lastChain: Case[] | undefined;
    let chained = 0;
    for (const first of cases.values()) {
      if (first.isFallenInto) continue;
      const chain: Case[] = [];
      for (let next: Case | undefined = first; next; next = next.fallsInto) chain.push(next);
      chained += chain.length;
      if (chain.includes(fallback)) lastChain = chain;
      else {
        const tests = testCases(selector, chain, out);
        const arm = { nodes: chainBody(chain, tests, []), fallsThrough: false };
        out.push(branchOn(tests[chain.length - 1], arm, emptyArm()));
      }
    }
    if (!lastChain || chained < cases.size) throw unstructured("the cases of a switch fall into each other");

    // Only this chain's lanes are left, so from the default on a lane is in unless it waits for a later case.
    const position = lastChain.indexOf(fallback);
    const tests = testCases(selector, lastChain.slice(0, position), out);
    const waits = testCases(selector, lastChain.slice(position + 1).reverse(), out).reverse();
    for (const node of chainBody(lastChain, tests, waits)) out.push(node);
    const last = out[out.length - 1];
    if (last?.kind === NodeKind.jump && last.label === merge) {
      out.pop();
      merge.jumps--;
    }
  }

  private listCases(at: number): Map<BasicBlock, Case> {
    const cases = new Map<BasicBlock, Case>();
    const caseOf = (block: BasicBlock): Case => {
      if (!cases.has(block)) {
        cases.set(block, { block, literals: [], body: [], fallsInto: undefined, isFallenInto: false });
      }
      return cases.get(block)!;
    };
    const literalWords = this.widthOf(this.module.words[at + 1]) === 64 ? 2 : 1;
    const end = this.module.endOf(at);
    if ((end - at - 3) % (literalWords + 1) !== 0) throw invalid("a case of OpSwitch has no target");
    for (let literal = at + 3; literal < end; literal += literalWords + 1) {
      caseOf(this.blockAt(literal + literalWords)).literals.push(literal);
    }
    caseOf(this.blockAt(at + 2));
    return cases;
  }

  private readCases(cases: ReadonlyMap<BasicBlock, Case>): void {
    const caseEnd = new Label();
    // A target that already has a label is no case of its own, but a way out.
    for (const block of cases.keys()) block.label ??= caseEnd;
    for (const current of cases.values()) {
      const { block } = current;
      const isOwn = block.label === caseEnd;
      const body: Node[] = [];
      caseEnd.reset();
      if (isOwn) block.label = undefined;
      this.sequence(block, caseEnd, body);
      if (isOwn) block.label = caseEnd;
      appendScope(caseEnd, body, current.body);
      current.fallsInto = caseEnd.reached && cases.get(caseEnd.reached);
      if (current.fallsInto?.isFallenInto) throw unstructured("two cases fall into the same one");
      if (current.fallsInto) current.fallsInto.isFallenInto = true;
    }
    for (const block of cases.keys()) if (block.label === caseEnd) block.label = undefined;
  }

  private enter(): void {
    this.reachDepth(++this.depth);
  }

  private reachDepth(depth: number): void {
    checkNesting("control flow", depth);
    this.deepest = Math.max(this.deepest, depth);
  }

  private blockAt(word: number): BasicBlock {
    const id = this.module.words[word];
    const block = this.blocks.get(id);
    if (!block) throw invalid(`%${id} is not a block of the function that branches to it`);
    return block;
  }
}

function unstructured(fault: string): Error {
  return invalid(`unstructured control flow: ${fault}`);
}

function appendScope(label: Label, body: Node[], out: Node[]): void {
  if (label.jumps > 0) out.push(scopeOf(label, body));
  else for (const node of body) out.push(node);
}

/** For each case, a flag that says whether the selector picks it or one before it in the list. */
function testCases(selector: number, cases: readonly Case[], out: Node[]): Flag[] {
  const flags: Flag[] = [];
  for (const { literals } of cases) {
    const flag = new Flag();
    out.push({ kind: NodeKind.test, flag, previous: flags[flags.length - 1], selector, literals });
    flags.push(flag);
  }
  return flags;
}

/** The first cases run if their flag in `tests` is set, the next unless theirs in `waits` is, and the last always. */
function chainBody(chain: readonly Case[], tests: readonly Flag[], waits: readonly Flag[]): Node[] {
  const nodes: Node[] = [];
  for (let i = 0; i < chain.length - 1; i++) {
    const arm: Arm = { nodes: chain[i].body, fallsThrough: true };
    if (i < tests.length) nodes.push(branchOn(tests[i], arm, emptyArm()));
    else nodes.push(branchOn(waits[i - tests.length], emptyArm(), arm));
  }
  return nodes.concat(chain[chain.length - 1].body);
}
