/**
 * One forward walk that folds, rewrites and merges values. Whatever a rewrite makes is visited in its turn, so the
 * walk leaves nothing that it could simplify further, except where a loop's back edge changed.
 */
import {
  Builder,
  canRemove,
  Family,
  list,
  Op,
  orderCommutedSources,
  type Block,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { hasOwnSource, replaceAndRewind, sweep } from "../frame/edit.ts";
import { definePass } from "../frame/pass.ts";
import { afterPhis } from "../frame/structure.ts";
import { targetOptions, type TargetOptions } from "../frame/target.ts";
import { OPTIMISE_RULES } from "../generated/rules-optimise.ts";
import { asBitReversal, dropCubeNormalisation } from "./idioms.ts";
import { scalarisePhis, simplifyPhis } from "./phis.ts";

/** How many of the decided conditions are searched for the opposite of a comparison. */
const LATEST_DECISIONS = 8;

export function optSimplify(shader: Shader, target: TargetOptions = targetOptions()): boolean {
  const simplifier = new Simplifier(shader, target);
  simplifier.block(shader.body);
  return simplifier.changed;
}

export const OPT_SIMPLIFY = definePass({
  name: "opt-simplify",
  doc: "Folds constants, applies rewrite rules, merges equal values, and removes needless phis and vectors.",
  run: (shader, _, target) => optSimplify(shader, target),
});

class Simplifier {
  changed = false;
  private readonly b: Builder;
  /** Kept apart from `b`, so that it remembers only what the walk has passed. */
  private readonly numbering: Builder;
  /** The mark of values that the walk has passed, but left out of `numbering`. */
  private readonly unnumbered: number;
  private readonly target: TargetOptions;
  /** The conditions that the enclosing ifs, and the breaks not taken, have decided. */
  private readonly decided = new Map<Instr, Instr>();
  private readonly decisions: Instr[] = list();

  constructor(shader: Shader, target: TargetOptions) {
    this.b = new Builder(shader);
    this.numbering = new Builder(shader, { numbering: true, expected: shader.idBound >> 2 });
    this.unnumbered = shader.newMark();
    this.target = target;
  }

  block(block: Block): void {
    let instr = block.first;
    while (instr) {
      if (instr.op === Op.if) instr = this.branch(instr);
      else if (instr.op === Op.loop) instr = this.loop(instr);
      else instr = instr.op === Op.phi ? instr.next : this.plain(instr);
    }
  }

  /** Like the two methods below, it returns the next instruction to visit. */
  private branch(branch: Instr): Instr | undefined {
    this.useDecisions(branch);
    const condition = branch.sources[0];
    for (let arm = 0; arm < 2; arm++) {
      const mark = this.decisions.length;
      this.decide(condition, arm === 0);
      this.block(branch.bodies[arm]);
      this.forget(mark);
    }
    if (branch.bodies[0].endsInBreak) this.decide(condition, false);
    this.phis(branch.next, branch);
    return afterPhis(branch);
  }

  private loop(loop: Instr): Instr | undefined {
    const body = loop.bodies[0];
    const mark = this.decisions.length;
    this.phis(body.first, undefined);
    this.block(body);
    this.forget(mark);
    this.phis(body.first, undefined);
    this.phis(loop.next, loop);
    return afterPhis(loop);
  }

  private plain(instr: Instr): Instr | undefined {
    const { previous } = instr;
    if (instr.useCount === 0 && canRemove(instr)) {
      this.changed = true;
      sweep(instr);
      return instr.next;
    }
    if (this.decisions.length > 0) this.useDecisions(instr);
    const replacement = this.simpler(instr) ?? this.number(instr);
    if (replacement === instr) return instr.next;

    this.changed = true;
    const user = replacement.onlyUser();
    if (user?.mark === this.unnumbered) this.numbering.number(user);
    return replaceAndRewind(instr, replacement, previous);
  }

  /** Most values have a source of their own, and so no equal. Those are numbered only if that source gains users. */
  private number(instr: Instr): Instr {
    if (!hasOwnSource(instr)) return this.numbering.number(instr);
    instr.mark = this.unnumbered;
    return instr;
  }

  private simpler(instr: Instr): Instr | undefined {
    const { b } = this;
    const { op, sources, info } = instr;
    if (op === Op.vec) return b.simplifyVec(sources);
    if (op === Op.extract) {
      const isKnown = sources[0].op === Op.vec || sources[0].op === Op.undef;
      return isKnown ? b.extract(sources[0], instr.attributes[0]) : undefined;
    }
    if (info.kind !== "alu") {
      if (info.family === Family.tex && dropCubeNormalisation(b, instr)) this.changed = true;
      return undefined;
    }
    const decided = op === Op.ieq || op === Op.ine ? this.decidedByOpposite(instr) : undefined;
    if (decided) return decided;
    for (let i = 0; i < sources.length; i++) {
      if (sources[i].op !== Op.undef) continue;
      if (op === Op.bcsel) return sources[i === 1 ? 2 : 1];
      instr.setSource(i, b.int(0, sources[i].bits));
      this.changed = true;
    }
    if (info.commutative) this.order(sources);
    b.moveBefore(instr);
    const reversal = op === Op.ior ? asBitReversal(b, instr) : undefined;
    return reversal ?? b.simplify(op, sources) ?? OPTIMISE_RULES[op]?.(b, sources, this.target);
  }

  private order(sources: Instr[]): void {
    const first = sources[0];
    orderCommutedSources(sources);
    if (sources[0] !== first) this.changed = true;
  }

  private phis(first: Instr | undefined, joined: Instr | undefined): void {
    if (first?.op !== Op.phi) return;
    const block = first.block!;
    if (scalarisePhis(this.b, first, joined)) this.changed = true;
    if (simplifyPhis(this.b, joined ? joined.next : block.first, joined)) this.changed = true;
  }

  private decide(condition: Instr, value: boolean, depth = 3): void {
    if (!condition.block || this.decided.has(condition)) return;
    if (condition.useCount > 1 || condition.op === Op.ieq || condition.op === Op.ine) {
      this.decided.set(condition, this.b.bool(value));
      this.decisions.push(condition);
    }
    if (depth === 0) return;
    if (condition.op === Op.inot) this.decide(condition.sources[0], !value, depth - 1);
    if (condition.op !== (value ? Op.iand : Op.ior)) return;
    for (const source of condition.sources) this.decide(source, value, depth - 1);
  }

  /** The builder turns a negated equality into another comparison, which hides that it is decided too. */
  private decidedByOpposite({ op, sources }: Instr): Instr | undefined {
    const { decisions } = this;
    const opposite = op === Op.ieq ? Op.ine : Op.ieq;
    for (let i = Math.max(decisions.length - LATEST_DECISIONS, 0); i < decisions.length; i++) {
      const other = decisions[i];
      if (other.op === opposite && other.sources[0] === sources[0] && other.sources[1] === sources[1]) {
        return this.b.bool(this.decided.get(other)!.low === 0);
      }
    }
    return undefined;
  }

  private forget(mark: number): void {
    while (this.decisions.length > mark) this.decided.delete(this.decisions.pop()!);
  }

  private useDecisions(instr: Instr): void {
    const { sources } = instr;
    for (let i = 0; i < sources.length; i++) {
      const value = sources[i].bits === 1 ? this.decided.get(sources[i]) : undefined;
      if (!value) continue;
      instr.setSource(i, value);
      this.changed = true;
    }
  }
}
