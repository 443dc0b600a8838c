/** Emits the tree of a function at the cursor. */
import { Op, type Builder, type Instr, type SourcePosition } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { Kind, UNSIZED, type SpirvType } from "../module/types.ts";
import type { Reader } from "../reader.ts";
import { LocalPointer } from "../values.ts";
import type { SpirvFunction } from "./functions.ts";
import { NodeKind, type BodyNode, type BranchNode, type Node, type TestNode } from "./nodes.ts";
import type { Construct, Slot, SsaBuilder } from "./ssa.ts";

/** What a call puts back when it ends. */
interface Caller {
  readonly resultId: number;
  readonly result: LocalPointer | undefined;
  readonly position: SourcePosition | undefined;
}

/** A list of nodes that is being emitted, and what it is the body of. */
class Frame {
  nodes: readonly Node[];
  next = 0;
  /** Undefined for a function's body, and for the arm that a constant condition picks. */
  readonly construct: Construct | undefined;
  /** An if's second arm, until that begins. */
  elseNodes: readonly Node[] | undefined = undefined;
  repeats = false;
  caller: Caller | undefined = undefined;
  readonly outerLoop: Construct | undefined;

  constructor(nodes: readonly Node[], construct: Construct | undefined, outerLoop: Construct | undefined) {
    this.nodes = nodes;
    this.construct = construct;
    this.outerLoop = outerLoop;
  }
}

export class Emitter {
  /** False where no lane can be. Nothing is emitted there. */
  private isReached = true;
  /** What the function being emitted returns. */
  result: LocalPointer | undefined = undefined;
  private readonly reader: Reader;
  private readonly builder: Builder;
  private readonly ssa: SsaBuilder;
  /** The variable that stands for each OpPhi. */
  private phis: Map<number, LocalPointer> | undefined = undefined;
  private innermostLoop: Construct | undefined = undefined;

  constructor(reader: Reader) {
    this.reader = reader;
    this.builder = reader.b;
    this.ssa = reader.ssa;
  }

  phiValue(id: number): Instr[] {
    return this.phis!.get(id)!.read(this.ssa);
  }

  private temporary(type: SpirvType, use: string): LocalPointer {
    if (type.size === UNSIZED) throw unsupported(`a logical pointer, image or sampler as ${use}`);
    return this.reader.newLocal(type);
  }

  /** Keeps a stack of its own, since calls and constructs together may nest deeper than the native one. */
  emitEntryPoint(main: SpirvFunction): void {
    if (main.parameters.length > 0) throw invalid("an entry point cannot have parameters");
    const open = [this.beginFunction(main)];
    while (open.length > 0) {
      const frame = open[open.length - 1];
      if (frame.next < frame.nodes.length && this.isReached) {
        const inner = this.begin(frame.nodes[frame.next++]);
        if (inner) open.push(inner);
        continue;
      }
      if (frame.next < frame.nodes.length) this.reader.values.someCodeIsSkipped = true;
      if (frame.elseNodes) this.beginElse(frame);
      else this.end(open.pop()!);
    }
  }

  /** Emits a node, or the start of one that has a body. */
  private begin(node: Node): Frame | undefined {
    switch (node.kind) {
      case NodeKind.branch:
        return this.beginIf(node);
      case NodeKind.scope:
      case NodeKind.loop:
        return this.beginLoop(node);
      case NodeKind.call:
        return this.beginCall(node.at);
      case NodeKind.code:
        this.reader.run(node.start, node.end);
        this.feedPhis(node.phiInputs);
        break;
      case NodeKind.test:
        this.test(node);
        break;
      case NodeKind.jump:
        if (node.flag) this.ssa.write(node.flag.slot!, this.builder.bool(true));
        this.break();
        break;
      case NodeKind.stop:
        this.isReached = false;
        break;
    }
    return undefined;
  }

  private feedPhis(phiInputs: readonly number[]): void {
    for (let i = 0; i < phiInputs.length; i += 2) {
      this.phis!.get(phiInputs[i])!.write(this.ssa, this.reader.values.numbers(phiInputs[i + 1]));
    }
  }

  private beginCall(at: number): Frame {
    const { words, values, functions } = this.reader;
    const callee = functions.get(words[at + 3]);
    callee.parameters.forEach((id, i) => values.define(id, values.typeOf(id), values.get(words[at + 4 + i])));
    const caller = { resultId: words[at + 2], result: this.result, position: this.builder.position };
    const frame = this.beginFunction(callee);
    frame.caller = caller;
    return frame;
  }

  private beginFunction(fn: SpirvFunction): Frame {
    const { values } = this.reader;
    for (const id of fn.phis) (this.phis ??= new Map()).set(id, this.temporary(values.typeOf(id), "OpPhi"));
    const type = values.typeOf(fn.id);
    this.result = type.kind === Kind.opaque ? undefined : this.temporary(type, "a function's result");
    return new Frame(fn.body!, undefined, undefined);
  }

  private endCall({ resultId, result, position }: Caller): void {
    const { values } = this.reader;
    if (this.result) values.define(resultId, values.typeOf(resultId), this.result.read(this.ssa));
    this.result = result;
    this.builder.position = position;
  }

  private beginIf(node: BranchNode): Frame {
    const { builder, ssa } = this;
    const isWritten = typeof node.condition === "number";
    let condition = isWritten ? this.reader.values.scalar(node.condition) : ssa.read(node.condition.slot!);
    if (condition.bits !== 1) throw invalid("the condition of a branch is not a boolean");
    let first = node.whenTrue.nodes;
    let second = node.whenFalse.nodes;
    if (condition.isConstant && !(builder.raw && isWritten)) {
      this.reader.values.someCodeIsSkipped = true;
      return new Frame(condition.low ? first : second, undefined, undefined);
    }
    if (first.length === 0) {
      first = second;
      second = node.whenTrue.nodes;
      builder.exact = condition.exact;
      condition = builder.inot(condition);
    }

    const frame = new Frame(first, ssa.begin(builder.beginIf(condition)), this.innermostLoop);
    frame.elseNodes = second;
    return frame;
  }

  private beginElse(frame: Frame): void {
    const branch = frame.construct!;
    this.ssa.exit(branch, this.isReached);
    this.ssa.beginElse(branch);
    this.builder.beginElse(branch.instr);
    this.isReached = true;
    frame.nodes = frame.elseNodes!;
    frame.next = 0;
    frame.elseNodes = undefined;
  }

  private beginLoop(node: BodyNode): Frame {
    const { builder, ssa } = this;
    for (const flag of node.flags) flag.slot = ssa.newSlot(1, builder.bool(false));
    const carried = this.slotsOf(node.carried);
    const loop = ssa.begin(builder.beginLoop());
    for (const slot of carried) ssa.carry(loop, slot);
    const frame = new Frame(node.body, loop, this.innermostLoop);
    frame.repeats = node.kind === NodeKind.loop;
    this.innermostLoop = loop;
    return frame;
  }

  private end({ construct, repeats, outerLoop, caller }: Frame): void {
    if (caller) this.endCall(caller);
    if (!construct) return;
    const { builder, ssa } = this;
    if (construct.instr.op === Op.if) ssa.exit(construct, this.isReached);
    else if (repeats && this.isReached) ssa.repeat(construct);
    else if (!builder.block.endsInBreak) this.break();
    this.innermostLoop = outerLoop;
    this.isReached = construct.isLeft;
    builder.moveToEnd(construct.instr.block!);
    ssa.end(construct);
  }

  private slotsOf(ids: readonly number[]): Slot[] {
    const slots: Slot[] = [];
    for (const id of ids) {
      const pointer = this.phis?.get(id) ?? this.reader.values.get(id);
      if (pointer instanceof LocalPointer) pointer.listSlots(slots);
    }
    this.reader.values.spend(slots.length);
    return slots;
  }

  private break(): void {
    this.builder.break();
    this.ssa.exit(this.innermostLoop!, this.isReached);
    this.isReached = false;
  }

  private test({ flag, previous, selector, literals }: TestNode): void {
    const { builder, ssa } = this;
    const { words } = this.reader;
    const value = this.reader.values.scalar(selector);
    let matches = previous && ssa.read(previous.slot!);
    for (const at of literals) {
      const equal = builder.alu(Op.ieq, [
        value,
        builder.shader.constant(value.bits, words[at], words[at + 1]),
      ]);
      matches = matches ? builder.ior(matches, equal) : equal;
    }
    flag.slot = ssa.newSlot(1, matches ?? builder.bool(false));
  }
}
