/** Turns a function's graph of blocks into a tree, with a jump for each branch that leaves a construct. */
import { checkNesting, invalid } from "../errors.ts";
import { INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import type { Module } from "../module/module.ts";
import type { ValueTable } from "../value-table.ts";
import { runNested, type Nested } from "./nested.ts";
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
  private readonly values: ValueTable;
  private readonly returnLabel = new Label();
  /** What the blocks placed so far write. A loop's share is at the end while it is open. */
  private readonly writes: number[] = [];
  private depth = 0;
  /** Whether any lane reaches the end of the sequence that was last read. */
  private fellThrough = false;

  constructor(module: Module, blocks: ReadonlyMap<number, BasicBlock>, values: ValueTable) {
    this.module = module;
    this.blocks = blocks;
    this.values = values;
  }

  build(entry: BasicBlock): Node {
    const body: Node[] = [];
    runNested(this.sequence(entry, undefined, body));
    return scopeOf(this.returnLabel, body);
  }

  /**
   * Appends the code from `first` up to `end`. A loop's header is both the start of the loop and of its body;
   * `inLoop` asks for the latter.
   */
  private *sequence(first: BasicBlock, end: Label | undefined, out: Node[], inLoop = false): Nested {
    const { module } = this;
    for (let block: BasicBlock | undefined = first; block; inLoop = false) {
      if (block.label && !inLoop) {
        const label = this.arrive(block);
        if (label !== end) out.push(jumpTo(label));
        this.fellThrough = label === end;
        return;
      }
      const merge: SpvOp | undefined = block.merge === 0 ? undefined : module.opcodeAt(block.merge);
      const isLoop = merge === SpvOp.LoopMerge && !inLoop;
      if (!isLoop) this.place(block, out);
      const at: number = block.terminator;
      const opcode = module.opcodeAt(at);
      const { ends } = INSTRUCTIONS[opcode]!;
      if (isLoop || (merge === SpvOp.SelectionMerge && ends === "branch" && opcode !== SpvOp.Branch)) {
        const exit = new Label();
        yield isLoop ? this.loop(block, exit, out) : this.selection(block, exit, out);
        block = exit.reached;
      } else if (ends !== "branch") {
        out.push(ends === "return" ? jumpTo(this.returnLabel) : { kind: NodeKind.stop });
        break;
      } else if (opcode === SpvOp.Switch) throw unstructured(`the switch in %${block.id} has no merge block`);
      else block = opcode === SpvOp.Branch ? this.blockAt(at + 1) : this.conditionalExit(at, out);

      if (!block && !isLoop && merge !== SpvOp.SelectionMerge) {
        this.enter();
        yield this.branch(at, end, out);
        this.depth--;
        return;
      }
    }
    this.fellThrough = false;
  }

  private place(block: BasicBlock, out: Node[]): void {
    if (block.isPlaced)
      throw unstructured(`%${block.id} is reached in two ways, but is no construct's merge block`);
    block.isPlaced = true;
    const { end, phiInputs } = block;
    let { start } = block;
    for (const at of block.calls) {
      out.push({ kind: NodeKind.code, start, end: at, phiInputs: [] }, { kind: NodeKind.call, at });
      start = this.module.endOf(at);
    }
    // A source line alone must not stand between a jump and the end of its construct.
    const isNeeded = end > start && (block.hasCode || !this.leavesConstruct(block));
    if (isNeeded || phiInputs.length > 0) out.push({ kind: NodeKind.code, start, end, phiInputs });
    for (const id of block.writes) this.writes.push(id);
    this.reachDepth(this.depth + block.calleeDepth);
  }

  private leavesConstruct({ terminator }: BasicBlock): boolean {
    const opcode = this.module.opcodeAt(terminator);
    if (opcode === SpvOp.Branch) return this.blockAt(terminator + 1).label !== undefined;
    return INSTRUCTIONS[opcode]!.ends !== "branch";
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

  private *branch(at: number, end: Label | undefined, out: Node[]): Nested {
    const trueBlock = this.blockAt(at + 2);
    const falseBlock = this.blockAt(at + 3);
    if (trueBlock === falseBlock) {
      yield this.sequence(trueBlock, end, out);
      return;
    }
    const trueNodes: Node[] = [];
    yield this.sequence(trueBlock, end, trueNodes);
    const whenTrue = { nodes: trueNodes, fallsThrough: this.fellThrough };
    const falseNodes: Node[] = [];
    yield this.sequence(falseBlock, end, falseNodes);
    const whenFalse = { nodes: falseNodes, fallsThrough: this.fellThrough };
    out.push(branchOn(this.module.words[at + 1], whenTrue, whenFalse));
    this.fellThrough ||= whenTrue.fallsThrough;
  }

  private *selection(header: BasicBlock, exit: Label, out: Node[]): Nested {
    const merge = this.blockAt(header.merge + 1);
    const outerLabel = merge.label;
    merge.label = exit;
    const at = header.terminator;
    const body: Node[] = [];
    this.enter();
    yield this.module.opcodeAt(at) === SpvOp.Switch
      ? this.cases(at, exit, body)
      : this.branch(at, exit, body);
    this.depth--;
    merge.label = outerLabel;
    appendScope(exit, body, out);
  }

  private *loop(header: BasicBlock, exit: Label, out: Node[]): Nested {
    const merge = this.blockAt(header.merge + 1);
    const continuing = this.blockAt(header.merge + 2);
    if (merge === header || merge === continuing)
      throw unstructured(`the loop %${header.id} merges into itself`);
    const outerLabels = [merge.label, continuing.label];
    const firstWrite = this.writes.length;
    const repeat = (header.label = new Label());
    const round: Node[] = [];
    merge.label = exit;
    this.enter();
    if (continuing === header) yield this.sequence(header, repeat, round, true);
    else {
      const next = (continuing.label = new Label());
      const body: Node[] = [];
      yield this.sequence(header, next, body, true);
      appendScope(next, body, round);
      continuing.label = undefined;
      if (next.reached) yield this.sequence(continuing, repeat, round);
    }
    this.depth--;
    header.label = undefined;
    [merge.label, continuing.label] = outerLabels;

    const written = [...new Set(this.writes.splice(firstWrite))];
    for (const id of written) this.writes.push(id);
    out.push(loopOf(exit, [scopeOf(repeat, round)], written.concat(header.phis)));
  }

  /** Each chain of cases that fall into one another becomes an if that ends in a jump. The default's comes last. */
  private *cases(at: number, merge: Label, out: Node[]): Nested {
    const selector = this.module.words[at + 1];
    const cases = this.listCases(at);
    const fallback = cases.get(this.blockAt(at + 2))!;
    yield this.readCases(cases);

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
    const literalWords = this.values.typeOf(this.module.words[at + 1]).bits === 64 ? 2 : 1;
    const end = this.module.endOf(at);
    if ((end - at - 3) % (literalWords + 1) !== 0) throw invalid("a case of OpSwitch has no target");
    for (let literal = at + 3; literal < end; literal += literalWords + 1) {
      caseOf(this.blockAt(literal + literalWords)).literals.push(literal);
    }
    caseOf(this.blockAt(at + 2));
    return cases;
  }

  private *readCases(cases: ReadonlyMap<BasicBlock, Case>): Nested {
    const caseEnd = new Label();
    // A target that already has a label is no case of its own, but a way out.
    for (const block of cases.keys()) block.label ??= caseEnd;
    for (const current of cases.values()) {
      const { block } = current;
      const isOwn = block.label === caseEnd;
      const body: Node[] = [];
      caseEnd.reset();
      if (isOwn) block.label = undefined;
      yield this.sequence(block, caseEnd, body);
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
