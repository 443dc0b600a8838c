/** Walks the IR once, turning its instructions into nodes and its phis into copies. */
import { Attribute, Family, Op, Stage, walk, type Block, type Instr, type Shader } from "@wavesmith/ir";
import type { PipelineState, R600Layout } from "@wavesmith/isa";
import { AluOp } from "@wavesmith/isa/r600";
import { Bindings } from "../abi/bindings.ts";
import { register, type Operand, type Value } from "../machine/operand.ts";
import { Exit, type Program } from "../machine/program.ts";
import { AluSelector } from "./alu.ts";
import { ArraySelector } from "./array.ts";
import { ComputeSelector } from "./compute.ts";
import { descriptorSize, selectConstantLoad } from "./constants.ts";
import { Context } from "./context.ts";
import { colourTargetOf } from "./fragment-outputs.ts";
import { FragmentSelector } from "./fragment.ts";
import { ImageSelector } from "./images.ts";
import { MemorySelector } from "./memory.ts";
import type { StageInterface, StageSelector } from "./stage.ts";
import { derivative } from "./textures.ts";
import { VertexSelector } from "./vertex.ts";

export interface Selection extends StageInterface {
  readonly layout: R600Layout;
}

export function selectInstructions(program: Program, shader: Shader, pipeline: PipelineState): Selection {
  const bindings = new Bindings(shader);
  const arrayAccesses: Instr[] = [];
  let colourTargets = shader.stage === Stage.fragment ? 1 : 0;
  walk(shader.body, (instr) => {
    if (instr.info.kind !== "intrinsic") return;
    bindings.note(instr);
    if (instr.info.family === Family.scratch) arrayAccesses.push(instr);
    if (instr.op === Op.store_output && colourTargets > 0) {
      colourTargets = Math.max(colourTargets, colourTargetOf(instr) + 1);
    }
  });
  bindings.assign(colourTargets);

  const selector = new Selector(new Context(program, shader, bindings), arrayAccesses, pipeline);
  selector.block(shader.body);
  const stage = selector.stage.finish();
  return { ...stage, layout: { ...bindings.layout, ...stage.layout } };
}

/** A phi that needs a register, and that register. */
type Variable = readonly [phi: Instr, value: Value];

class Selector {
  readonly stage: StageSelector;
  private readonly fragment: FragmentSelector | undefined;
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly memory: MemorySelector;
  private readonly images: ImageSelector;
  private readonly array: ArraySelector;
  private depth = 0;
  /** The registers of the phis that follow an if. */
  private readonly joined = new Map<Instr, Value>();
  /** Of the innermost loop: the variables that its breaks set, and each break's position among their sources. */
  private exits: { variables: readonly Variable[]; positions: Map<Instr, number> } | undefined = undefined;

  constructor(context: Context, arrayAccesses: readonly Instr[], pipeline: PipelineState) {
    const { stage } = context.shader;
    const fragment = stage === Stage.fragment ? new FragmentSelector(context) : undefined;
    this.context = context;
    this.fragment = fragment;
    this.stage =
      fragment ??
      (stage === Stage.vertex ? new VertexSelector(context, pipeline) : new ComputeSelector(context));
    this.alu = new AluSelector(context);
    this.memory = new MemorySelector(context);
    this.images = new ImageSelector(context, this.memory, () =>
      this.inFragment("an input attachment").pixel(),
    );
    this.array = new ArraySelector(context, arrayAccesses);
  }

  block(block: Block): void {
    const { context } = this;
    for (let instr = block.first; instr; instr = instr.next) {
      context.position = instr.position;
      context.exact = instr.exact;
      if (instr.info.kind === "alu") this.alu.select(instr);
      else this.instruction(instr);
    }
  }

  private instruction(instr: Instr): void {
    const { context } = this;
    const { op, sources } = instr;
    switch (op) {
      case Op.phi:
      case Op.resource_index:
        return undefined;
      case Op.vec:
        return context.defineComponents(instr, sources.map(context.operand, context));
      case Op.extract:
        return context.define(instr, context.components(sources[0])[instr.get(Attribute.component)]);
      case Op.if:
        return this.branch(instr);
      case Op.loop:
        return this.loop(instr);
      case Op.break:
        this.copy(this.exits!.variables, this.exits!.positions.get(instr)!);
        return context.endBlock(Exit.Break, false);
      case Op.demote:
      case Op.terminate:
        return this.kill(undefined);
      case Op.barrier:
        return this.memory.selectBarrier(instr);
      case Op.get_ssbo_size:
        return context.define(instr, descriptorSize(context, "buffer-bytes", sources[0]));
      case Op.store_output:
        return this.stage.store(instr);
      case Op.ddx:
      case Op.ddx_coarse:
      case Op.ddx_fine:
        return this.derivative(instr, false, op === Op.ddx_fine);
      case Op.ddy:
      case Op.ddy_coarse:
      case Op.ddy_fine:
        return this.derivative(instr, true, op === Op.ddy_fine);
      default:
        return this.access(instr);
    }
  }

  private access(instr: Instr): void {
    const { context } = this;
    const { family, name, writes } = instr.info;
    switch (family) {
      case Family.ubo:
      case Family.push_constant:
        return selectConstantLoad(context, instr);
      case Family.ssbo:
        return this.memory.selectBuffer(instr);
      case Family.shared:
        return this.memory.selectShared(instr);
      case Family.scratch:
        return writes ? this.array.store(instr) : this.array.load(instr);
      case Family.tex:
      case Family.bindless_image:
        return this.images.select(instr);
      default:
        return context.defineComponents(instr, this.stage.load(instr) ?? context.refuse(name));
    }
  }

  private derivative(instr: Instr, isVertical: boolean, isFine: boolean): void {
    const { context } = this;
    if (instr.bits !== 32) context.refuse(`${instr.info.name} on ${instr.bits} bits`);
    context.define(instr, derivative(context, context.operand(instr.sources[0]), isVertical, isFine));
  }

  private kill(condition: Instr | undefined): void {
    this.inFragment("a discard").kills = true;
    this.alu.kill(condition);
  }

  private inFragment(what: string): FragmentSelector {
    return this.fragment ?? this.context.refuse(`${what} outside a fragment shader`);
  }

  private branch(branch: Instr): void {
    const { context, memory } = this;
    const { bodies, sources } = branch;
    const phis = branch.exitPhis();
    const only = bodies[0].first === bodies[0].last ? bodies[0].first?.op : undefined;
    if ((only === Op.demote || only === Op.terminate) && !bodies[1].first && phis.length === 0) {
      return this.kill(sources[0]);
    }

    // With one way to the end of the if, its phis are the values from that way.
    const onlyWay = bodies.findIndex((_, arm) => bodies[1 - arm].endsInBreak);
    const variables = onlyWay < 0 ? this.declare(phis, (phi) => this.joinedValue(phi)) : [];
    const arms = bodies[0].first || !bodies[1].first ? [0, 1] : [1, 0];
    // An empty arm's copies go ahead of the if, which then needs no else.
    if (!bodies[arms[1]].first) this.copy(variables, arms.pop()!);
    context.block.predicate = this.alu.predicate(sources[0], arms[0] === 0);

    const pendingBefore = memory.hasPendingWrites;
    let pendingAfter = pendingBefore;
    this.depth++;
    for (const arm of arms) {
      context.endBlock(arm === arms[0] ? Exit.If : Exit.Else, false);
      // A wave may run both arms, one after the other, or skip either.
      memory.hasPendingWrites = pendingAfter;
      this.block(bodies[arm]);
      this.copy(variables, arm);
      pendingAfter ||= memory.hasPendingWrites;
    }
    memory.hasPendingWrites = pendingAfter;
    context.endBlock(Exit.EndIf, --this.depth === 0);
    if (onlyWay >= 0) this.forward(phis, onlyWay);
    return undefined;
  }

  private loop(loop: Instr): void {
    const { context, memory, exits } = this;
    const [body] = loop.bodies;
    const carried = this.declare(body.headerPhis());
    // A lane that has left keeps its registers as they were, so a phi with one source needs no copy.
    const isForwarded = ({ sources }: Instr): boolean =>
      sources.length > 0 && sources.every((source) => source === sources[0]);
    const phis = loop.exitPhis();
    const variables = this.declare(phis.filter((phi) => !isForwarded(phi)));
    this.exits = { variables, positions: new Map(body.breaks.map((jump, position) => [jump, position])) };

    this.copy(carried, 0);
    this.depth++;
    context.endBlock(Exit.Loop, false);
    memory.hasPendingWrites ||= context.bindings.writesMemory;
    this.block(body);
    if (!body.endsInBreak) this.copy(carried, 1);
    context.endBlock(Exit.EndLoop, --this.depth === 0);
    memory.hasPendingWrites ||= context.bindings.writesMemory;
    this.forward(phis.filter(isForwarded), 0);
    this.exits = exits;
  }

  /** A phi that only passes its value on to that of an if around it can share that one's register. */
  private joinedValue(phi: Instr): Value {
    const outer = phi.useCount === 1 ? this.joined.get(phi.users()[0]) : undefined;
    const value = outer ?? this.context.program.newValue();
    this.joined.set(phi, value);
    return value;
  }

  private declare(phis: readonly Instr[], valueOf?: (phi: Instr) => Value): Variable[] {
    return phis.map((phi) => {
      if (phi.components > 1) this.context.refuse("a phi of vectors");
      const value = valueOf?.(phi) ?? this.context.program.newValue();
      this.context.define(phi, register(value));
      return [phi, value];
    });
  }

  private forward(phis: readonly Instr[], way: number): void {
    for (const phi of phis) this.context.defineComponents(phi, this.context.components(phi.sources[way]));
  }

  /** Gives the variables their values for one way in, all at once. */
  private copy(variables: readonly Variable[], way: number): void {
    if (variables.length === 0) return;
    const { context } = this;
    const overwritten = new Set(variables.map(([, value]) => value));
    const sources = variables.map(([phi, value]): Operand => {
      const source = context.operand(phi.sources[way]);
      return source.value !== value && overwritten.has(source.value!)
        ? context.alu(AluOp.MOV, source)
        : source;
    });
    variables.forEach(([, value], i) => {
      if (sources[i].value === value && sources[i].isPlainRegister) return;
      context.emit(AluOp.MOV, value, [sources[i]]).isCopy = true;
    });
  }
}
