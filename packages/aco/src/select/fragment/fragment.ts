/** Fragment shaders: how they start, and their ways out. */
import { BuiltInOutput, list, Op, type Instr } from "@wavesmith/ir";
import { ExportFormat, Generation, M0, namedValues, Opcode } from "@wavesmith/isa";
import type { ColorTarget } from "../../abi/color-targets.ts";
import type { FragmentArguments } from "../../abi/fragment.ts";
import { Guard } from "../../machine/inst.ts";
import { MachineBlock } from "../../machine/program.ts";
import { constant, fixed, type Value } from "../../machine/value.ts";
import type { AluSelector } from "../alu.ts";
import type { Context } from "../context.ts";
import type { ControlFlow } from "../control-flow.ts";
import { emitExports, Export, outputWords, type Channels } from "../exports.ts";
import type { FlowObserver, StageSelector } from "../stage.ts";
import { FragmentInputs } from "./inputs.ts";
import { beginInterlock, fence, leaveSection } from "./interlock.ts";
import { Pixels } from "./pixels.ts";

/** Where a wave goes once it has no live lane. */
interface EarlyExit {
  readonly block: MachineBlock;
  readonly owesMessage: boolean;
  /** Whether some way in leaves helper lanes on. */
  hasLanes: boolean;
}

export class FragmentSelector implements StageSelector, FlowObserver {
  readonly kills: Pixels;
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly flow: ControlFlow;
  private readonly args: FragmentArguments;
  private readonly inputs: FragmentInputs;
  private readonly targets: ReturnType<typeof namedValues>;
  private readonly exits: EarlyExit[] = list();
  /** Whether the wave has yet to say that it left its ordered section. */
  private owesMessage: boolean;

  constructor(context: Context, alu: AluSelector, flow: ControlFlow, args: FragmentArguments) {
    this.context = context;
    this.alu = alu;
    this.flow = flow;
    this.args = args;
    this.inputs = new FragmentInputs(context, alu, args);
    this.kills = new Pixels(context, args.plan, (branch, operands) => this.exitEarly(branch, operands));
    this.targets = namedValues(context.generation, "exportTarget");
    this.owesMessage = args.collisionWord !== undefined;
    flow.observer = this;
    context.attachmentTexel = () => this.inputs.texel();
  }

  enter(): void {
    const { context, args } = this;
    this.kills.enter();
    context.defineArguments();
    this.kills.noteFirstHelpers();
    this.inputs.enter();
    if (args.attributes.length > 0) context.add(Opcode.s_mov_b32, [fixed(M0, 1)], [args.primitiveMask]);
  }

  select(instr: Instr): readonly Value[] | undefined {
    switch (instr.op) {
      case Op.store_output:
        return [];
      case Op.load_helper_invocation:
      case Op.is_helper_invocation:
        return [this.kills.helpers(instr.op)];
      case Op.begin_interlock:
        beginInterlock(this.context, this.flow, this.args.collisionWord);
        return [];
      case Op.end_interlock:
        fence(this.context);
        return [];
      default:
        return this.inputs.select(instr);
    }
  }

  before(instr: Instr): void {
    this.kills.before(instr);
  }

  after(instr: Instr): void {
    this.kills.after(instr);
    if (instr !== this.args.plan.lastWithInterlock || !this.owesMessage) return;
    leaveSection(this.context);
    this.owesMessage = false;
  }

  leave(): void {
    const exports = list<Export>();
    if (this.args.depthFormat !== ExportFormat.None) exports.push(this.depthExport());
    for (const target of this.args.colors) exports.push(this.colorExport(target));
    if (this.args.outputs.hasSecondSource && this.context.generation >= Generation.gfx11)
      this.context.refuse("a second blend source");
    this.kills.turnExact();
    this.finalExports(exports);
  }

  /** These follow all other code, whether or not a lane can reach its end. */
  emitEarlyExits(): void {
    const { context } = this;
    for (const { block, owesMessage, hasLanes } of this.exits) {
      this.flow.start(block);
      if (hasLanes) context.setExec(Opcode.s_mov_b64, context.maskOf(false));
      if (owesMessage) leaveSection(context);
      this.finalExports(list());
    }
  }

  private exitEarly(branch: Opcode, operands: Value[]): void {
    const { owesMessage } = this;
    if (this.exits.at(-1)?.owesMessage !== owesMessage)
      this.exits.push({ block: new MachineBlock(), owesMessage, hasLanes: false });
    const exit = this.exits.at(-1)!;
    exit.hasLanes ||= branch !== Opcode.s_cbranch_execz;
    this.flow.branchAway(branch, operands, exit.block);
  }

  /** A wave must export something. From GFX11 there is no null target, so an empty export names a real one. */
  private finalExports(exports: readonly Export[]): void {
    const { context, args } = this;
    const { targets } = this;
    const empty = targets.null ?? (args.exportsColor ? targets.mrt0! : targets.mrtz!);
    const last = emitExports(context, exports.length > 0 ? exports : list(new Export(empty, list()))).pop()!;
    last.modifiers.done = true;
    last.modifiers.validMask = context.generation < Generation.gfx11;
    if (args.plan.hasInterlock && !args.collisionWord) last.guard = Guard.AccessesDone;
  }

  private depthExport(): Export {
    const { context, alu, args } = this;
    const { frag_depth, frag_stencil, sample_mask } = BuiltInOutput;
    const channels = [frag_depth, frag_stencil, sample_mask].map(
      (name) => outputWords(context, alu, args.outputs.builtIn(name))[0],
    );
    // Most GFX6 chips look only at whether the first channel is enabled.
    if (context.generation === Generation.gfx6) channels[0] ??= channels[1] ?? channels[2];
    return new Export(this.targets.mrtz!, channels);
  }

  private colorExport({ location, scalars, form }: ColorTarget): Export {
    const { format, channels, pack } = form;
    const { context } = this;
    const target = this.targets.mrt0! + location;
    const words = outputWords(context, this.alu, scalars);
    for (let i = 0; i < words.length; i++) if (!(channels & (1 << i))) words[i] = undefined;
    if (pack !== undefined)
      return new Export(target, this.packed(words, pack), context.generation < Generation.gfx11);
    const movesAlpha = format === ExportFormat.Ra32 && context.generation >= Generation.gfx10;
    return new Export(target, movesAlpha ? [words[0], words[3]] : words);
  }

  private packed(words: Channels, pack: Opcode): Channels {
    return [words.slice(0, 2), words.slice(2)].map(
      ([low, high]) => (low ?? high) && this.context.alu(pack, [low ?? constant(0), high ?? constant(0)]),
    );
  }
}
