/**
 * A fetch, an export or a memory write names one GPR for each of its vectors. This pass ties the components into
 * tuples, so that they are computed in place, and adds a move for each one that cannot be tied.
 */
import { AluOp } from "@wavesmith/isa/r600";
import { aluNode, NodeKind, type Node } from "../machine/node.ts";
import {
  assignChannel,
  CHANNELS,
  ONE,
  OperandKind,
  register,
  Tuple,
  UNASSIGNED,
} from "../machine/operand.ts";
import type { Operand, Value } from "../machine/operand.ts";
import type { Program } from "../machine/program.ts";

export function formTuples(program: Program): void {
  const loaded: (Tuple | undefined)[] = [];
  for (const value of program.inputs) {
    if (value.reads > 0) (loaded[value.gpr] ??= new Tuple()).add(value);
  }
  for (const { nodes } of program.blocks) {
    for (const node of nodes) if (node.kind === NodeKind.Fetch) tieResults(node);
  }
  for (const block of program.blocks) {
    const nodes: Node[] = [];
    for (const node of block.nodes) {
      for (let first = 0; !node.isAlu && first < node.operandCount; first += CHANNELS) {
        new Gatherer(program, node, first, nodes).gather();
      }
      nodes.push(node);
    }
    block.nodes = nodes;
  }
}

function tieResults({ results }: Node): void {
  const values = results.filter((value) => value !== undefined);
  if (values.length < 2) return;
  const tuple = new Tuple();
  for (const value of values) tuple.add(value);
}

/** Whether a swizzle can stand for the operand. */
function isSwizzleConstant({ kind, word }: Operand): boolean {
  return kind === OperandKind.Literal && (word === 0 || word === ONE.word);
}

class Gatherer {
  private readonly program: Program;
  private readonly node: Node;
  private readonly moves: Node[];
  /** The positions among the node's sources that need a register. */
  private readonly positions: number[] = [];
  /** A memory write has no swizzle, so each component must be in its own channel. */
  private readonly isInPlace: boolean;
  private readonly tuple = new Tuple();

  constructor(program: Program, node: Node, first: number, moves: Node[]) {
    this.program = program;
    this.node = node;
    this.moves = moves;
    this.isInPlace = node.kind === NodeKind.MemoryWrite;
    for (let position = first; position < first + CHANNELS; position++) {
      const operand = node.sources[position];
      if (operand.kind === OperandKind.Unused) continue;
      if (this.isInPlace || !isSwizzleConstant(operand)) this.positions.push(position);
    }
  }

  gather(): void {
    if (this.isGathered()) return;
    const { sources } = this.node;
    const moved = this.positions.filter((position) => {
      const { isPlainRegister, value } = sources[position];
      return !isPlainRegister || !(this.isInPlace ? this.tieInPlace(value!, position) : this.tie(value!));
    });
    for (const position of moved) {
      const copy = this.program.newValue(this.isInPlace ? position % CHANNELS : UNASSIGNED);
      copy.reads = copy.writes = 1;
      this.moves.push(aluNode(AluOp.MOV, copy, [sources[position]], this.node.position));
      sources[position] = register(copy);
      this.tuple.add(copy);
    }
  }

  private isGathered(): boolean {
    const { sources } = this.node;
    const first = sources[this.positions[0]]?.value;
    return this.positions.every((position) => {
      const { isPlainRegister, value } = sources[position];
      if (!isPlainRegister || (this.isInPlace && value!.channel !== position % CHANNELS)) return false;
      return value === first || (value!.tuple !== undefined && value!.tuple === first?.tuple);
    });
  }

  private tieInPlace(value: Value, position: number): boolean {
    const channel = position % CHANNELS;
    if (value.tuple || (value.channel !== UNASSIGNED && value.channel !== channel)) return false;
    this.tuple.add(value);
    assignChannel(value, channel);
    return true;
  }

  /** Joins the value, with all that it is tied to, if that leaves room for the vector's other components. */
  private tie(value: Value): boolean {
    const { tuple } = this;
    const other = value.tuple;
    if (other === tuple) return true;
    const members = other?.members ?? [value];
    const taken = other?.taken ?? (value.channel === UNASSIGNED ? 0 : 1 << value.channel);
    const outside = this.positions.filter((position) => {
      const { isPlainRegister, value: component } = this.node.sources[position];
      return !isPlainRegister || (component!.tuple !== tuple && !members.includes(component!));
    });
    if (tuple.members.length + members.length + outside.length > CHANNELS || (tuple.taken & taken) !== 0)
      return false;
    if (other && other.gpr !== UNASSIGNED && tuple.gpr !== UNASSIGNED) return false;
    for (const member of members) tuple.add(member);
    return true;
  }
}
