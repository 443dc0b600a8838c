/** Emits the tree of a function at the cursor. */
import { Op, type Builder, type Instr } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { Kind, UNSIZED, type SpirvType } from "../module/types.ts";
import type { Reader } from "../reader.ts";
import { LocalPointer, type Value } from "../values.ts";
import type { SpirvFunction } from "./functions.ts";
import {
  NodeKind,
  type BasicBlock,
  type BodyNode,
  type BranchNode,
  type Node,
  type TestNode,
} from "./nodes.ts";
import type { Construct, Slot, SsaBuilder } from "./ssa.ts";

export class Emitter {
  /** False where no lane can be. Nothing is emitted there. */
  isReached = true;
  /** What the function being emitted returns. */
  result: LocalPointer | undefined = undefined;
  private readonly reader: Reader;
  private readonly builder: Builder;
  private readonly ssa: SsaBuilder;
  private readonly phis = new Map<number, LocalPointer>();
  private innermostLoop: Construct | undefined = undefined;

  constructor(reader: Reader) {
    this.reader = reader;
    this.builder = reader.b;
    this.ssa = reader.ssa;
  }

  /** Returns the function's result, unless it is void. */
  inline(fn: SpirvFunction, parameters: readonly Value[]): Instr[] | undefined {
    const { values } = this.reader;
    if (parameters.length !== fn.parameters.length) throw invalid("an entry point cannot have parameters");
    fn.parameters.forEach((id, position) => values.define(id, values.typeOf(id), parameters[position]));
    for (const id of fn.phis) this.phis.set(id, this.temporary(values.typeOf(id), "OpPhi"));

    const outerResult = this.result;
    const resultType = values.typeOf(fn.id);
    const result =
      resultType.kind === Kind.opaque ? undefined : this.temporary(resultType, "a function's result");
    this.result = result;
    this.sequence(fn.body!);
    this.result = outerResult;
    return result?.read(this.ssa);
  }

  phiValue(id: number): Instr[] {
    return this.phis.get(id)!.read(this.ssa);
  }

  private temporary(type: SpirvType, use: string): LocalPointer {
    if (type.size === UNSIZED) throw unsupported(`a logical pointer, image or sampler as ${use}`);
    return this.reader.newLocal(type);
  }

  private sequence(nodes: readonly Node[]): void {
    for (let i = 0; i < nodes.length; i++) {
      if (!this.isReached) {
        this.reader.values.someCodeIsSkipped = true;
        return;
      }
      const node = nodes[i];
      switch (node.kind) {
        case NodeKind.code:
          this.reader.run(node.block.start, node.block.end);
          if (this.isReached) this.feedPhis(node.block);
          break;
        case NodeKind.branch:
          this.branch(node);
          break;
        case NodeKind.scope:
        case NodeKind.loop:
          this.loop(node);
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
    }
  }

  private feedPhis({ phiInputs }: BasicBlock): void {
    for (let i = 0; i < phiInputs.length; i += 2) {
      this.phis.get(phiInputs[i])!.write(this.ssa, this.reader.values.numbers(phiInputs[i + 1]));
    }
  }

  private branch(node: BranchNode): void {
    const { builder, ssa } = this;
    const isWritten = typeof node.condition === "number";
    let condition = isWritten ? this.reader.values.scalar(node.condition) : ssa.read(node.condition.slot!);
    if (condition.bits !== 1) throw invalid("the condition of a branch is not a boolean");
    let first = node.whenTrue.nodes;
    let second = node.whenFalse.nodes;
    if (condition.isConstant && !(builder.raw && isWritten)) {
      this.reader.values.someCodeIsSkipped = true;
      this.sequence(condition.low ? first : second);
      return;
    }
    if (first.length === 0) {
      [first, second] = [second, first];
      builder.exact = false;
      condition = builder.inot(condition);
    }

    const branch = ssa.begin(builder.beginIf(condition));
    this.sequence(first);
    const firstIsReached = this.isReached;
    ssa.exit(branch, firstIsReached);
    this.isReached = true;
    ssa.beginElse(branch);
    builder.beginElse(branch.instr);
    this.sequence(second);
    ssa.exit(branch, this.isReached);
    this.isReached ||= firstIsReached;
    this.end(branch);
  }

  private loop(node: BodyNode): void {
    const { builder, ssa } = this;
    for (const flag of node.flags) flag.slot = ssa.newSlot(1, builder.bool(false));
    const carried = this.slotsOf(node.carried);
    const outerLoop = this.innermostLoop;
    const loop = (this.innermostLoop = ssa.begin(builder.beginLoop()));
    for (const slot of carried) ssa.carry(loop, slot);
    this.sequence(node.body);
    if (node.kind === NodeKind.loop && this.isReached) ssa.repeat(loop);
    else if (!builder.block.endsInBreak) this.break();
    this.innermostLoop = outerLoop;
    this.isReached = loop.isLeft;
    this.end(loop);
  }

  private slotsOf(ids: readonly number[]): Slot[] {
    const slots: Slot[] = [];
    for (const id of ids) {
      const pointer = this.phis.get(id) ?? this.reader.values.get(id);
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

  private end(construct: Construct): void {
    this.builder.moveToEnd(construct.instr.block!);
    this.ssa.end(construct);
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
