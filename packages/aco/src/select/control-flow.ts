/**
 * Turns structured control flow into the two graphs, and keeps exec equal to the lanes that are running.
 *
 * A uniform branch is an ordinary one. A divergent if narrows exec for each arm in turn, and skips an arm that has
 * no lanes. A divergent break only drops lanes from exec, and the loop's exit restores the mask that it was entered
 * with. So no code runs with exec empty: wherever a break may have emptied it, the wave skips to the next join.
 * A kill that stops lanes is like a break of every loop around it, whose exits leave those lanes out.
 */
import { Op, type Block, type Instr } from "@wavesmith/ir";
import { Opcode } from "@wavesmith/isa";
import { addEdge, addLinearEdge, addLogicalEdge, MachineBlock } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";
import type { AluSelector } from "./alu.ts";
import { BlockLayout } from "./block-layout.ts";
import type { Context } from "./context.ts";
import { isKill } from "./fragment/plan.ts";
import { blendMasks, carryMaskOut, closeLoopPhi, joinValues, openLoopPhi, type Arrival } from "./phis.ts";
import type { FlowObserver } from "./stage.ts";

interface Loop {
  readonly exit: MachineBlock;
  readonly phis: readonly Instr[];
  /** Which source of the phis each break gives. */
  readonly edges: Map<Instr, number>;
  readonly breaks: Map<Instr, MachineBlock>;
}

/** Where the wave goes once no lane is left here: the end of the innermost divergent arm, or else the loop's exit. */
interface Skip {
  readonly target: MachineBlock;
  /** Whether the target takes exec to be the lanes that survived. */
  readonly readsExec: boolean;
}

/** An if's arms in the order that they run, and the mask of the lanes that take the first. */
interface Arms {
  readonly condition: Value;
  readonly first: number;
  readonly second: number;
}

/**
 * Work that yields each block inside it, and is told whether a lane can reach that block's end.
 * Plain recursion would overflow the stack before the limit on nesting.
 */
type Nesting<Result> = Generator<Block, Result, boolean>;

export class ControlFlow extends BlockLayout {
  observer: FlowObserver | undefined = undefined;
  private readonly alu: AluSelector;
  private readonly select: (instr: Instr) => void;
  private loop: Loop | undefined;
  private skip: Skip | undefined;

  constructor(context: Context, alu: AluSelector, select: (instr: Instr) => void) {
    super(context);
    this.alu = alu;
    this.select = select;
  }

  /** Returns whether any lane can reach the end. If none can, the current block is already closed. */
  body(block: Block): boolean {
    const open = [this.instructions(block)];
    let reachesEnd = true;
    while (open.length > 0) {
      const step = open[open.length - 1].next(reachesEnd);
      if (step.done) {
        reachesEnd = step.value;
        open.pop();
      } else open.push(this.instructions(step.value));
    }
    return reachesEnd;
  }

  private *instructions(block: Block): Nesting<boolean> {
    const { context } = this;
    for (let instr = block.first; instr; instr = instr.next) {
      context.scope = block;
      context.position = instr.position;
      if (instr.op === Op.break) return this.break(instr);
      if (instr.op === Op.phi) continue;
      this.observer?.before(instr);
      if (isKill(instr.info)) this.kill(instr, context.maskOf(true));
      else if (instr.bodies.length === 0) this.select(instr);
      else if (!(yield* this.construct(instr))) return false;
      this.observer?.after(instr);
    }
    return true;
  }

  private kill({ op, info }: Instr, condition: Value): void {
    const { context } = this;
    const kills = this.observer?.kills ?? context.refuse(info.name);
    if (kills.kill(op, condition) && context.isDivergent)
      this.continueIfAnyLane(context.block, this.skip!.target);
  }

  /** An arm that only kills needs no branch. No lane comes back from a terminate, so the other arm may be anything. */
  private killingArm(branch: Instr): number {
    return branch.bodies.findIndex(({ first }, arm) => {
      if (first?.op === Op.terminate) return true;
      return (
        first?.op === Op.demote && !first.next && !branch.bodies[1 - arm].first && branch.next?.op !== Op.phi
      );
    });
  }

  private *killIf(branch: Instr, arm: number): Nesting<boolean> {
    const { context } = this;
    const [condition] = branch.sources;
    this.kill(branch.bodies[arm].first!, arm === 0 ? context.value(condition) : this.invert(condition));
    return yield* this.remainingArm(branch, 1 - arm);
  }

  /** Emits the only arm that lanes come back from. */
  private *remainingArm(branch: Instr, arm: number): Nesting<boolean> {
    const { context } = this;
    if (!(yield branch.bodies[arm])) return false;
    for (const phi of branch.exitPhis()) context.defineComponents(phi, context.components(phi.sources[arm]));
    return true;
  }

  private stopsLanes(construct: Instr): boolean {
    return this.observer?.kills.stopsLanes(construct) ?? false;
  }

  private *construct(instr: Instr): Nesting<boolean> {
    const { context } = this;
    const killingArm = this.observer && instr.op === Op.if ? this.killingArm(instr) : -1;
    if (killingArm >= 0) return yield* this.killIf(instr, killingArm);
    if (!context.isDivergent && !context.isUniform(instr) && this.stopsLanes(instr))
      this.observer!.kills.beforeDiverging();
    if (instr.op === Op.loop) return yield* this.loopOf(instr);
    if (context.isUniform(instr)) return yield* this.uniformIf(instr);
    const [first, second] = instr.bodies;
    const swaps = !first.endsInBreak && (second.endsInBreak || (!first.first && second.first !== undefined));
    const arms = swaps
      ? { condition: this.invert(instr.sources[0]), first: 1, second: 0 }
      : { condition: this.context.value(instr.sources[0]), first: 0, second: 1 };
    return instr.bodies[arms.first].endsInBreak
      ? yield* this.leavingIf(instr, arms)
      : yield* this.divergentIf(instr, arms);
  }

  /** A compare that only this if reads is turned round in place. */
  private invert(condition: Instr): Value {
    const { context } = this;
    if (condition.op === Op.inot) return context.value(condition.sources[0]);
    const mask = context.value(condition);
    const inverse = mask.definer?.info?.inverse;
    if (inverse === undefined || condition.useCount > 1 || condition.info.kind !== "alu")
      return context.mask(Opcode.s_not_b64, mask);
    mask.definer!.info = context.program.instructions[inverse];
    if (mask.definer!.machine) mask.definer!.machine.opcode = inverse;
    return mask;
  }

  private break(jump: Instr): false {
    const { block } = this.context;
    this.loop!.breaks.set(jump, block);
    addLogicalEdge(block, this.loop!.exit);
    addLinearEdge(block, this.skip!.target);
    block.clearsExec = this.skip!.readsExec;
    return false;
  }

  private *uniformIf(branch: Instr): Nesting<boolean> {
    const { context } = this;
    const [condition] = branch.sources;
    const isNegated = condition.op === Op.inot;
    const scc = this.alu.condition(isNegated ? condition.sources[0] : condition);
    context.add(isNegated ? Opcode.s_cbranch_scc1 : Opcode.s_cbranch_scc0, [], [scc]);

    const head = context.block;
    const merge = new MachineBlock();
    const arrivals: Arrival[] = [];
    for (let source = 0; source < 2; source++) {
      addEdge(head, this.start(new MachineBlock()));
      if (!(yield branch.bodies[source])) continue;
      addEdge(context.block, merge);
      arrivals.push({ from: context.block, source });
    }
    if (arrivals.length === 0) return false;
    this.start(merge);
    for (const phi of branch.exitPhis()) joinValues(context, phi, arrivals, false);
    return true;
  }

  /** A divergent if whose first arm ends in a break. Nothing comes back from it, so the other arm simply follows. */
  private *leavingIf(branch: Instr, { condition, first, second }: Arms): Nesting<boolean> {
    const { context } = this;
    const head = context.block;
    const resume = new MachineBlock();
    // If the arm comes to nothing, the other form shrinks to a single instruction.
    const saves = this.hasWork(branch.bodies[first]);
    const kept = saves ? context.mask(Opcode.s_and_saveexec_b64, condition) : this.narrowExec(condition);
    yield* this.arm(branch.bodies[first], head, { target: resume, readsExec: false });

    this.start(resume);
    if (saves) context.setExec(Opcode.s_andn2_b64, kept, condition);
    else context.setExec(Opcode.s_mov_b64, kept);
    this.continueIfAnyLane(head, this.skip!.target);
    return yield* this.remainingArm(branch, second);
  }

  /** Whether an arm that ends in a break does more, or must put a scalar in a VGPR for the loop's exit. */
  private hasWork({ first, last }: Block): boolean {
    if (first !== last) return true;
    const { context } = this;
    const edge = this.loop!.edges.get(last!)!;
    return this.loop!.phis.some(({ sources }) => !context.components(sources[edge])[0].inVgprs);
  }

  private *divergentIf(branch: Instr, { condition, first, second }: Arms): Nesting<boolean> {
    const { context } = this;
    const losesLanes = context.divergence.holdsBreak(branch) || this.stopsLanes(branch);
    const head = context.block;
    const merge = new MachineBlock();
    const arrivals: Arrival[] = [];
    const phis = branch.exitPhis();
    const booleans = phis.filter((phi) => phi.bits === 1);

    // Starts the block after an arm, and returns the arm's booleans as they are seen there.
    const leaveArm = (
      source: number,
      end: MachineBlock | undefined,
      join: MachineBlock,
    ): Value[][] | undefined => {
      this.start(join);
      if (!end) return undefined;
      addLogicalEdge(end, merge);
      arrivals.push({ from: end, source });
      return booleans.map((phi) =>
        context.components(phi.sources[source]).map((mask) => carryMaskOut(context, mask, end)),
      );
    };

    let saved = losesLanes ? this.narrowExec(condition) : context.mask(Opcode.s_and_saveexec_b64, condition);
    const between = new MachineBlock();
    const firstEnd = yield* this.arm(branch.bodies[first], head, { target: between, readsExec: true });
    const firstMasks = leaveArm(first, firstEnd, between);
    if (losesLanes) {
      const survivors = context.mask(Opcode.s_mov_b64, context.exec);
      context.setExec(Opcode.s_mov_b64, saved);
      saved = survivors;
    } else context.setExec(Opcode.s_andn2_b64, saved, context.exec);
    const secondEnd = yield* this.arm(branch.bodies[second], head, { target: merge, readsExec: true });
    const secondMasks = leaveArm(second, secondEnd, merge);
    if (losesLanes) context.setExec(Opcode.s_or_b64, saved, context.exec);
    else context.setExec(Opcode.s_mov_b64, saved);

    if (arrivals.length === 0) {
      if (this.skip) addLinearEdge(merge, this.skip.target);
      return false;
    }
    for (const phi of phis) if (phi.bits > 1) joinValues(context, phi, arrivals, true);
    booleans.forEach((phi, i) => {
      const blend = (mask: Value, component: number): Value =>
        secondMasks ? blendMasks(context, condition, mask, secondMasks[i][component]) : mask;
      context.defineComponents(phi, firstMasks?.[i].map(blend) ?? secondMasks![i]);
    });
    if (losesLanes && context.isDivergent) this.continueIfAnyLane(merge, this.skip!.target);
    return true;
  }

  /** Keeps the lanes in which the condition holds, and returns the others. */
  private narrowExec(condition: Value): Value {
    const { context } = this;
    const rest = context.mask(Opcode.s_andn2_b64, context.exec, condition);
    context.setExec(Opcode.s_and_b64, context.exec, condition);
    return rest;
  }

  /** Emits one arm of a divergent if under the current exec. Returns its last block, if a lane can get there. */
  private *arm(body: Block, head: MachineBlock, skip: Skip): Nesting<MachineBlock | undefined> {
    const { context } = this;
    const outer = { skip: this.skip, isDivergent: context.isDivergent };
    this.continueIfAnyLane(head, skip.target);
    this.skip = skip;
    context.isDivergent = true;
    const end = (yield body) ? context.block : undefined;
    if (end) addLinearEdge(end, skip.target);
    this.skip = outer.skip;
    context.isDivergent = outer.isDivergent;
    return end;
  }

  /** Starts a block that lanes enter from `logicalPredecessor`, and that the wave passes over if there are none. */
  private continueIfAnyLane(logicalPredecessor: MachineBlock, otherwise: MachineBlock): void {
    const from = this.context.block;
    this.context.add(Opcode.s_cbranch_execz, [], []);
    const next = this.start(new MachineBlock());
    addLinearEdge(from, next);
    addLinearEdge(from, otherwise);
    addLogicalEdge(logicalPredecessor, next);
  }

  private *loopOf(instr: Instr): Nesting<boolean> {
    const { context } = this;
    const stopsLanes = this.stopsLanes(instr);
    const isDivergent = !context.isUniform(instr) || (stopsLanes && context.isDivergent);
    const entryLanes = isDivergent ? context.mask(Opcode.s_mov_b64, context.exec) : undefined;
    const outer = { loop: this.loop, skip: this.skip, isDivergent: context.isDivergent };
    const edges = new Map(instr.bodies[0].breaks.map((jump, source) => [jump, source]));
    const loop: Loop = { exit: new MachineBlock(), phis: instr.exitPhis(), edges, breaks: new Map() };
    this.loop = loop;
    this.skip = { target: loop.exit, readsExec: false };
    context.isDivergent ||= isDivergent;
    yield* this.loopBody(instr.bodies[0]);
    this.loop = outer.loop;
    this.skip = outer.skip;
    context.isDivergent = outer.isDivergent;

    if (loop.exit.linearPredecessors.length === 0) return false;
    this.start(loop.exit);
    if (loop.breaks.size === 0) {
      if (this.skip) addLinearEdge(loop.exit, this.skip.target);
      return false;
    }
    if (entryLanes && stopsLanes)
      context.setExec(Opcode.s_and_b64, entryLanes, this.observer!.kills.survivors());
    else if (entryLanes) context.setExec(Opcode.s_mov_b64, entryLanes);
    const arrivals = [...loop.breaks].map(([jump, from]) => ({ from, source: edges.get(jump)! }));
    for (const phi of loop.phis) joinValues(context, phi, arrivals, isDivergent);
    if (stopsLanes && context.isDivergent) this.continueIfAnyLane(context.block, this.skip!.target);
    return true;
  }

  private *loopBody(body: Block): Nesting<void> {
    const { context } = this;
    const preheader = context.block;
    this.loopDepth++;
    const header = this.start(new MachineBlock());
    addEdge(preheader, header);
    const phis = body.headerPhis();
    const machinePhis = phis.map((phi) => openLoopPhi(context, phi, preheader));
    if (yield body) {
      phis.forEach((phi, i) => closeLoopPhi(context, phi, machinePhis[i]));
      addEdge(context.block, header);
    }
    header.loopEnd = context.block.index;
    this.loopDepth--;
  }
}
