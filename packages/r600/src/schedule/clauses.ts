/** Gathers a block's groups into ALU clauses, and knows what the address and index registers hold. */
import { AluOp, ChipClass, type Chip } from "@wavesmith/isa/r600";
import { aluNode, X_SLOT_BIT, type Node } from "../machine/node.ts";
import type { Operand, Value } from "../machine/operand.ts";
import type { Group, Step } from "../machine/program.ts";
import { GroupBuilder } from "./group.ts";

/** In 64-bit words: five slots and two pairs of literals. */
const LARGEST_GROUP = 7;
/** Room is kept for a group, the one that pops its LDS result, and a NOP. */
const RESERVE = 2 * LARGEST_GROUP + 1;

export class ClauseBuilder {
  readonly group: GroupBuilder;
  steps: Step[] = [];
  /** What the address register holds, from an earlier group of this clause. */
  address: Value | undefined = undefined;
  /** What the two index registers hold, from earlier clauses. */
  private indices: (Value | undefined)[] = [];
  private readonly chip: Chip;
  private groups: Group[] = [];
  private size = 0;

  constructor(chip: Chip) {
    this.chip = chip;
    this.group = new GroupBuilder(chip);
  }

  get isEmpty(): boolean {
    return this.groups.length === 0;
  }

  /** Whether so many more groups are sure to fit. */
  hasRoom(groups: number): boolean {
    return this.size + (groups - 1) * LARGEST_GROUP + RESERVE <= this.chip.aluClauseSlots;
  }

  startBlock(steps: Step[]): void {
    this.steps = steps;
    this.indices = [];
  }

  closeGroup(): void {
    this.size += this.group.size;
    this.groups.push(this.group.close());
  }

  /** Adds a group with only this node. */
  addAlone(node: Node): void {
    if (!this.group.tryAdd(node)) throw new Error(`${AluOp[node.op]} does not fit in an empty group`);
    this.closeGroup();
  }

  closeClause(): void {
    if (this.isEmpty) return;
    this.steps.push({ kind: "alu", groups: this.groups, locks: [...this.group.locks] });
    this.groups = [];
    this.size = 0;
    this.address = undefined;
    this.group.startClause();
  }

  /** Notes a write to a value that a register may have copied. */
  forget(value: Value): void {
    if (this.address === value) this.address = undefined;
    if (this.indices.includes(value)) this.indices = [];
  }

  /** The node that loads the address register. The earliest chips index GPRs through an opcode of their own. */
  addressLoad(index: Operand, user: Node): Node {
    const isEarly = this.chip.class === ChipClass.r600 && this.chip.features.relativeWriteBug;
    const node = aluNode(isEarly ? AluOp.MOVA_GPR_INT : AluOp.MOVA_INT, undefined, [index], user.position);
    node.slots = X_SLOT_BIT;
    return node;
  }

  hasIndices({ sources, operandCount, indexCount }: Node): boolean {
    for (let i = 0; i < indexCount; i++)
      if (this.indices[i] !== sources[operandCount + i].value) return false;
    return true;
  }

  /** Ends the clause, with the index registers as the node needs them. */
  closeWithIndices(node: Node): void {
    if (!this.hasIndices(node)) {
      if (!this.hasRoom(1)) this.closeClause();
      node.sources
        .slice(node.operandCount)
        .forEach((index, register) => this.loadIndex(node, index, register));
    }
    this.closeClause();
  }

  /** Cayman loads an index register directly, and Evergreen through the address register. */
  private loadIndex(user: Node, index: Operand, register: number): void {
    const load = this.addressLoad(index, user);
    const isDirect = this.chip.class === ChipClass.cayman;
    if (isDirect) load.indexRegister = register;
    this.addAlone(load);
    if (!isDirect) {
      const op = register === 0 ? AluOp.SET_CF_IDX0 : AluOp.SET_CF_IDX1;
      const copy = aluNode(op, undefined, [], user.position);
      copy.slots = X_SLOT_BIT;
      this.addAlone(copy);
    }
    this.indices[register] = index.value;
  }
}
