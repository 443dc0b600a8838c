/**
 * Which of a fragment wave's lanes run, and which are alive.
 *
 * A shader that needs helper lanes starts in whole-quad mode, with the live lanes in a register of their own, and
 * turns exact for good some time after its last marker. A write before then is guarded by itself. In exact mode
 * exec is the live mask, which is saved only around divergent code that kills. A shader that neither writes nor
 * kills stays in whole-quad mode.
 */
import { Op, type Instr } from "@wavesmith/ir";
import { Opcode } from "@wavesmith/isa";
import { Pseudo } from "../../machine/inst.ts";
import { Above, fixed, type Value } from "../../machine/value.ts";
import type { Context } from "../context.ts";
import type { Kills } from "../stage.ts";
import { helperNeed, isExactOnly, type FragmentPlan } from "./plan.ts";

/** Ends the block in a branch to where a wave with no live lane goes. */
export type Exit = (branch: Opcode, operands: Value[]) => void;

export class Pixels implements Kills {
  private readonly context: Context;
  private readonly plan: FragmentPlan;
  private readonly exit: Exit;
  private isPastMarkers = false;
  private firstHelpers: Value;

  constructor(context: Context, plan: FragmentPlan, exit: Exit) {
    this.context = context;
    this.plan = plan;
    this.exit = exit;
    this.firstHelpers = context.maskOf(false);
  }

  private get live(): Value {
    return this.keptMask(0);
  }

  /** The lanes that have not been terminated, helpers included. Only loops need it. */
  private get running(): Value {
    return this.keptMask(1);
  }

  /** This comes before the arguments are defined, so that no copy of one can miss the helper lanes. */
  enter(): void {
    const { context, plan } = this;
    if (!plan.needsHelpers) return;
    if (plan.needsExact) context.setMask(this.live, Opcode.s_mov_b64, context.exec);
    context.setExec(Opcode.s_wqm_b64, context.exec);
    if (plan.terminatesInLoop) context.setMask(this.running, Opcode.s_mov_b64, context.exec);
    context.runsHelpers = true;
    context.hasBrokenQuads = plan.terminatesInLoop;
  }

  noteFirstHelpers(): void {
    if (this.plan.asksIfBegunAsHelper) this.firstHelpers = this.helpers();
  }

  helpers(op = Op.is_helper_invocation): Value {
    const { context } = this;
    if (op === Op.load_helper_invocation) return this.firstHelpers;
    return context.runsHelpers ? context.mask(Opcode.s_not_b64, this.live) : context.maskOf(false);
  }

  /** The switch waits for a reason, since nothing can be scheduled across it. */
  before(instr: Instr): void {
    if (this.isPastMarkers && (instr.bodies.length > 0 || isExactOnly(instr))) this.turnExact();
  }

  after(instr: Instr): void {
    if (this.context.runsHelpers && helperNeed(instr)) this.context.pseudo(Pseudo.Wqm, [], []);
    if (instr === this.plan.lastWithHelpers) this.isPastMarkers = true;
  }

  turnExact(): void {
    const { context } = this;
    if (!context.runsHelpers || !this.plan.needsExact) return;
    context.setExec(Opcode.s_mov_b64, this.live);
    context.pseudo(Pseudo.Exact, [], []);
    context.runsHelpers = false;
  }

  stopsLanes(construct: Instr): boolean {
    const { holdTerminate, holdDemote } = this.plan;
    return holdTerminate.has(construct) || (!this.context.runsHelpers && holdDemote.has(construct));
  }

  beforeDiverging(): void {
    const { context } = this;
    if (!context.runsHelpers) context.setMask(this.live, Opcode.s_mov_b64, context.exec);
  }

  survivors(): Value {
    return this.context.runsHelpers ? this.running : this.live;
  }

  kill(op: Op, condition: Value): boolean {
    const { context, plan } = this;
    const { exec, isDivergent, runsHelpers } = context;
    if (!runsHelpers && !isDivergent) {
      context.setExec(Opcode.s_andn2_b64, exec, condition);
      this.exit(Opcode.s_cbranch_execz, []);
      return true;
    }
    const { live } = this;
    const killed = isDivergent ? context.mask(Opcode.s_and_b64, exec, condition) : condition;
    const stops = op === Op.terminate || !runsHelpers;
    context.hasBrokenQuads ||= stops;
    if (stops) context.setExec(Opcode.s_andn2_b64, exec, killed);
    if (stops && runsHelpers && plan.terminatesInLoop)
      context.setMask(this.running, Opcode.s_andn2_b64, this.running, killed);
    const update = context.setMask(live, Opcode.s_andn2_b64, live, killed);

    // Quads with no live lane may stop, unless finding the others again would revive a terminated lane.
    if (isDivergent || plan.terminates) this.exit(Opcode.s_cbranch_scc0, [context.conditionOf(update)]);
    else {
      context.setExec(Opcode.s_wqm_b64, live);
      this.exit(Opcode.s_cbranch_execz, []);
    }
    return stops;
  }

  private keptMask(index: number): Value {
    const { program } = this.context;
    program.keptMasks = Math.max(program.keptMasks, index + 1);
    return fixed(Above.KeptMasks + 2 * index, program.maskSize);
  }
}
