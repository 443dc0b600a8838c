/** Instruction selection: lowered IR to machine IR, in one walk. Uniform values go to SGPRs where they can. */
import { Family, list, Op, type Instr, type Shader } from "@wavesmith/ir";
import type { StageArguments } from "../abi/stages.ts";
import { MachineBlock, type Program } from "../machine/program.ts";
import { AluSelector } from "./alu.ts";
import { ComputeSelector } from "./compute.ts";
import { Context } from "./context.ts";
import { ControlFlow } from "./control-flow.ts";
import { FragmentSelector } from "./fragment/fragment.ts";
import { ImageSelector } from "./images.ts";
import { MemorySelector } from "./memory.ts";
import { selectReduction } from "./reductions.ts";
import { Resources } from "./resources.ts";
import type { StageSelector } from "./stage.ts";
import { selectSubgroupOp } from "./subgroups.ts";
import { VertexSelector } from "./vertex.ts";

export function selectInstructions(program: Program, shader: Shader, args: StageArguments): void {
  new Selector(new Context(program, shader, args), args).run();
}

class Selector {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly flow: ControlFlow;
  private readonly stage: StageSelector;
  private readonly resources: Resources;
  private readonly memory: MemorySelector;
  private readonly images: ImageSelector;

  constructor(context: Context, args: StageArguments) {
    this.context = context;
    this.alu = new AluSelector(context);
    this.flow = new ControlFlow(context, this.alu, (instr) => this.select(instr));
    this.stage = this.stageSelector(args);
    this.flow.start(new MachineBlock());
    this.stage.enter();
    this.resources = new Resources(context);
    this.memory = new MemorySelector(context, this.alu, this.resources);
    this.images = new ImageSelector(context, this.alu, this.resources);
  }

  run(): void {
    const { stage } = this;
    if (this.flow.body(this.context.shader.body)) stage.leave();
    if (stage instanceof FragmentSelector) stage.emitEarlyExits();
  }

  private stageSelector(args: StageArguments): StageSelector {
    const { context, alu, flow } = this;
    if (args.stage === "compute") return new ComputeSelector(context, args);
    return args.stage === "vertex"
      ? new VertexSelector(context, alu, args)
      : new FragmentSelector(context, alu, flow, args);
  }

  private select(instr: Instr): void {
    const { kind, family } = instr.info;
    if (kind === "alu") this.alu.select(instr);
    else if (family === undefined || family === Family.input || family === Family.output)
      this.selectOther(instr);
    else if (family === Family.bindless_image || family === Family.tex) this.images.select(instr);
    else if (instr.info.offsetSource === undefined) this.context.refuse(instr.info.name);
    else this.memory.access(instr);
  }

  private selectOther(instr: Instr): void {
    const { context } = this;
    switch (instr.op) {
      case Op.vec:
        return context.defineComponents(instr, context.values(instr.sources));
      case Op.extract:
        return context.define(instr, context.components(instr.sources[0])[instr.attributes[0]]);
      case Op.resource_index:
        return this.resources.selectHandle(instr);
      case Op.constant_data:
        return undefined;
      case Op.constant_address:
        return context.define(instr, this.memory.constantAddress!);
      case Op.get_ssbo_size:
        return this.memory.bufferSize(instr);
      case Op.barrier:
        return this.memory.barrier(instr);
      case Op.reduce:
      case Op.inclusive_scan:
      case Op.exclusive_scan:
        return selectReduction(context, this.alu, instr);
      default: {
        const values =
          this.stage.select(instr) ??
          list(selectSubgroupOp(context, instr) ?? context.refuse(instr.info.name));
        return instr.bits > 0 ? context.defineComponents(instr, values) : undefined;
      }
    }
  }
}
