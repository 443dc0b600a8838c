/** Instruction selection: lowered IR to machine IR, in one walk. Uniform values go to SGPRs where they can. */
import { Family, Op, type Instr, type Shader } from "@wavesmith/ir";
import { Generation, M0, Opcode } from "@wavesmith/isa";
import type { Arguments } from "../abi/arguments.ts";
import { Pseudo } from "../machine/inst.ts";
import { MachineBlock, type Program } from "../machine/program.ts";
import { constant, fixed } from "../machine/value.ts";
import { AluSelector } from "./alu.ts";
import { Context } from "./context.ts";
import { ControlFlow } from "./control-flow.ts";
import { ImageSelector } from "./images.ts";
import { MemorySelector } from "./memory.ts";
import { selectReduction } from "./reductions.ts";
import { Resources } from "./resources.ts";
import { selectSubgroupOp } from "./subgroups.ts";
import { selectSystemValue } from "./system-values.ts";

export function selectInstructions(program: Program, shader: Shader, args: Arguments): void {
  new Selector(new Context(program, shader, args)).run();
}

class Selector {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly flow: ControlFlow;
  private readonly resources: Resources;
  private readonly memory: MemorySelector;
  private readonly images: ImageSelector;

  constructor(context: Context) {
    this.context = context;
    this.alu = new AluSelector(context);
    this.flow = new ControlFlow(context, this.alu, (instr) => this.select(instr));
    this.enter();
    this.resources = new Resources(context);
    this.memory = new MemorySelector(context, this.alu, this.resources);
    this.images = new ImageSelector(context, this.alu, this.resources);
  }

  run(): void {
    this.flow.body(this.context.shader.body);
  }

  private enter(): void {
    const { context } = this;
    this.flow.start(new MachineBlock());
    context.pseudo(Pseudo.Start, context.arguments.values, []).definitionRegisters =
      context.arguments.registers;
    // Before GFX9, M0 bounds every LDS access.
    if (context.generation < Generation.gfx9 && context.program.ldsBytes > 0) {
      context.add(Opcode.s_mov_b32, [fixed(M0, 1)], [constant(-1)]);
    }
  }

  private select(instr: Instr): void {
    const { kind, family } = instr.info;
    if (kind === "alu") this.alu.select(instr);
    else if (family === undefined) this.selectOther(instr);
    else if (family === Family.bindless_image || family === Family.tex) this.images.select(instr);
    else if (instr.info.offsetSource === undefined) this.context.refuse(instr.info.name);
    else this.memory.access(instr);
  }

  private selectOther(instr: Instr): void {
    const { context } = this;
    switch (instr.op) {
      case Op.vec:
        return context.defineComponents(
          instr,
          instr.sources.map((source) => context.value(source)),
        );
      case Op.extract:
        return context.define(instr, context.components(instr.sources[0])[instr.attributes[0]]);
      case Op.resource_index:
        return this.resources.selectHandle(instr);
      case Op.get_ssbo_size:
        return this.memory.bufferSize(instr);
      case Op.barrier:
        return this.memory.barrier(instr);
      case Op.reduce:
      case Op.inclusive_scan:
      case Op.exclusive_scan:
        return selectReduction(context, this.alu, instr);
      default: {
        const isSystemValue = instr.info.info.includes("system_value");
        const values = isSystemValue ? selectSystemValue(context, instr) : selectSubgroupOp(context, instr);
        return context.defineComponents(instr, [values ?? context.refuse(instr.info.name)].flat());
      }
    }
  }
}
