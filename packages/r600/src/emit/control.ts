/** Writes the control-flow program: the clauses of each block, then the instructions of the if or loop that ends it. */
import {
  AluClause,
  ControlOp,
  FetchClause,
  FlowInstruction,
  isPushBeforeBroken,
  stackSize,
  Swizzle,
  type ControlInstruction,
  type Export,
  type RatWrite,
} from "@wavesmith/isa/r600";
import type { Node } from "../machine/node.ts";
import { Exit, type Block, type Program, type Step } from "../machine/program.ts";
import { emitFetches, emitGroup, gprOf, swizzleOf } from "./clauses.ts";

export class ControlProgram {
  readonly instructions: ControlInstruction[] = [];
  /** What each instruction was made from. */
  readonly steps = new Map<ControlInstruction, Step>();
  stackSize = 0;
  private readonly program: Program;
  /** Of each open if: the JUMP or ELSE that skips to its end. */
  private readonly skips: FlowInstruction[] = [];
  private readonly loops: { start: number; breaks: FlowInstruction[] }[] = [];

  constructor(program: Program) {
    this.program = program;
    if (program.callsFetchShader) this.flow(ControlOp.CALL_FS);
    for (const block of program.blocks) {
      for (const step of block.steps) {
        const instruction = this.emitStep(step);
        this.instructions.push(instruction);
        this.steps.set(instruction, step);
      }
      this.emitExit(block);
      this.stackSize = Math.max(
        this.stackSize,
        stackSize(program.chip, this.loops.length, this.skips.length),
      );
    }
  }

  private get next(): number {
    return this.instructions.length;
  }

  private flow(op: ControlOp, target = 0, popCount = 0): FlowInstruction {
    const instruction = new FlowInstruction(op, target, popCount);
    this.instructions.push(instruction);
    return instruction;
  }

  private emitStep(step: Step): ControlInstruction {
    if (step.kind === "control") return emitControl(step.node);
    if (step.kind === "alu") {
      const groups = step.groups.map((group) => emitGroup(this.program, group, step.locks));
      return new AluClause(ControlOp.ALU, groups, step.locks);
    }
    const { compute, vertexCache } = this.program.chip.features;
    const [first] = step.nodes;
    const vertexOp = vertexCache ? ControlOp.VTX : ControlOp.VTX_TC;
    const op = compute || first.instruction!.kind === "texture" ? ControlOp.TEX : vertexOp;
    const clause = new FetchClause(op, step.nodes.flatMap(emitFetches));
    clause.validPixelMode = first.skipsHelpers;
    return clause;
  }

  private emitExit({ exit, steps }: Block): void {
    // Only an instruction of this block is sure to run whenever the block does.
    const last = steps.length > 0 ? this.instructions[this.next - 1] : undefined;
    switch (exit) {
      case Exit.If:
        return this.beginIf(last!);
      case Exit.Else:
        this.skips.pop()!.target = this.next;
        return void this.skips.push(this.flow(ControlOp.ELSE));
      case Exit.EndIf:
        return this.endIf(last);
      case Exit.Loop:
        this.loops.push({ start: this.next, breaks: [] });
        return void this.flow(ControlOp.LOOP_START_DX10);
      case Exit.Break:
        return void this.loops.at(-1)!.breaks.push(this.flow(ControlOp.LOOP_BREAK));
      case Exit.EndLoop:
        return this.endLoop();
      case Exit.End:
        if (!this.program.chip.features.endOfProgramBit) return void this.flow(ControlOp.CF_END);
        (last && last.kind !== "alu" ? last : this.flow(ControlOp.NOP)).endOfProgram = true;
        return undefined;
    }
  }

  private beginIf(test: ControlInstruction): void {
    if (isPushBeforeBroken(this.program.chip, this.loops.length, this.skips.length + 1)) {
      this.instructions.pop();
      this.flow(ControlOp.PUSH, this.next + 1);
      this.instructions.push(test);
    } else test.op = ControlOp.ALU_PUSH_BEFORE;
    this.skips.push(this.flow(ControlOp.JUMP));
  }

  private endIf(last: ControlInstruction | undefined): void {
    if (last?.op === ControlOp.ALU) last.op = ControlOp.ALU_POP_AFTER;
    else this.flow(ControlOp.POP, this.next + 1, 1);
    const skip = this.skips.pop()!;
    skip.target = this.next;
    skip.popCount = 1;
  }

  private endLoop(): void {
    const { start, breaks } = this.loops.pop()!;
    for (const jump of breaks) jump.target = this.next;
    this.flow(ControlOp.LOOP_END, start + 1);
    (this.instructions[start] as FlowInstruction).target = this.next;
  }
}

function emitControl(node: Node): ControlInstruction {
  const instruction = node.instruction as Export | RatWrite | undefined;
  if (!instruction) return new FlowInstruction(ControlOp.WAIT_ACK);
  instruction.gpr = gprOf(node, 0);
  if (instruction.kind === "rat") instruction.indexGpr = gprOf(node, 1);
  else instruction.swizzle = swizzleOf(node, 0, Swizzle.Masked);
  return instruction;
}
