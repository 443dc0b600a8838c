/** The program after register allocation: real instructions on real registers, in a linear control-flow graph. */
import { list, type SourcePosition } from "@wavesmith/ir";
import {
  inlineConstant,
  LITERAL,
  type MachineInstruction,
  type Opcode,
  type SourceMapEntry,
} from "@wavesmith/isa";
import type { RegisterCounts } from "../abi/occupancy.ts";
import type { StageArguments } from "../abi/stages.ts";
import type { Program } from "../machine/program.ts";
import { shortInstruction } from "../machine/short-instruction.ts";
import { Kind } from "../machine/value.ts";

const NO_BYTES = new Uint8Array();

export class CodeBlock {
  instructions = list<MachineInstruction>();
  /** A conditional branch at the end, and its target. */
  branch: Opcode | undefined = undefined;
  taken: CodeBlock | undefined = undefined;
  /** Where control goes otherwise. Undefined ends the program. */
  next: CodeBlock | undefined = undefined;
  /** Places in the layout, current once branches have been written out. */
  index = 0;
  predecessors: number[] = [];
  /** How many edges lead to it, while the graph is being simplified. */
  arrivals = 0;
}

export class Code {
  readonly program: Program;
  readonly args: StageArguments;
  blocks = list<CodeBlock>();
  readonly positions = new Map<MachineInstruction, SourcePosition>();
  /** The registers in use at each instruction, kept only for an inspection. */
  demands: Map<MachineInstruction, RegisterCounts> | undefined = undefined;
  /** The block that each branch instruction goes to. */
  readonly targets = new Map<MachineInstruction, CodeBlock>();
  /** Moves into exec whose source is not used again. */
  readonly lastUses = new Set<MachineInstruction>();
  /** Every address register of each image instruction, which older encodings do not say. */
  readonly imageAddresses = new Map<MachineInstruction, number[]>();
  /** The first SGPR of `Above.KeptMasks`. */
  readonly keptMasks: number;
  /** The instructions that find the constant data, if it is used. */
  constantAddress: Record<"origin" | "distance", MachineInstruction> | undefined = undefined;
  /** The byte at which the instructions end, if data follows. */
  dataOffset: number | undefined = undefined;
  copies = 0;
  /** What encoding makes. */
  bytes = NO_BYTES;
  sourceMap: SourceMapEntry[] = [];
  /** The opcode of each instruction, in order. */
  opcodes: readonly Opcode[] = [];
  /** One past the highest SGPR named, which grows as reserved ones are used. */
  sgprs: number;

  /** Where `add` puts instructions, and where they come from. */
  block = new CodeBlock();
  position: SourcePosition | undefined = undefined;
  demand: RegisterCounts | undefined = undefined;
  private readonly firstReserved: number;

  constructor(program: Program, args: StageArguments) {
    this.program = program;
    this.args = args;
    this.sgprs = Math.max(program.allocated[Kind.Scalar], args.sgprs + 1);
    this.keptMasks = Math.ceil(this.sgprs / 2) * 2;
    this.firstReserved = this.keptMasks + 2 * program.keptMasks;
    if (program.keptMasks > 0) this.sgprs = this.firstReserved;
  }

  /** A pair of SGPRs that holds nothing from one expansion to the next. */
  get spareSgprs(): number {
    this.sgprs = Math.max(this.sgprs, this.firstReserved + 2);
    return this.firstReserved;
  }

  /** The four SGPRs of the scratch descriptor, before GFX9. */
  get scratchDescriptor(): number {
    const first = Math.ceil((this.firstReserved + 2) / 4) * 4;
    this.sgprs = first + 4;
    return first;
  }

  push(instruction: MachineInstruction): MachineInstruction {
    this.block.instructions.push(instruction);
    if (this.position) this.positions.set(instruction, this.position);
    if (this.demand) this.demands?.set(instruction, this.demand);
    return instruction;
  }

  add(opcode: Opcode, definitions: number[], operands: number[]): MachineInstruction {
    return this.push(shortInstruction(opcode, definitions, operands));
  }

  /** Adds an instruction whose last operand is a 32-bit constant. */
  addWithConstant(opcode: Opcode, definition: number, operands: number[], word: number): MachineInstruction {
    const code = inlineConstant(this.program.generation, 32, word) ?? LITERAL;
    operands.push(code);
    const instruction = this.add(opcode, [definition], operands);
    if (code === LITERAL) instruction.literal = word >>> 0;
    return instruction;
  }
}
