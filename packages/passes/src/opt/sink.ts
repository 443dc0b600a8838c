/**
 * Moves a value into the arm of an if that holds all its uses, so that it is computed only when that arm runs.
 * One backward walk meets the uses of each value before the value. Nothing moves into a loop.
 */
import { Builder, Op, Stage, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { joinedConstruct } from "../frame/structure.ts";

/** How far back from a sum its phi is looked for. */
const FURTHEST_PHI = 24;

function optSink(shader: Shader): boolean {
  if (!shader.mayContain(Op.if)) return false;
  const sinker = new Sinker(shader);
  sinker.block(new Scope(shader.body, undefined));
  return sinker.changed;
}

export const OPT_SINK = definePass({
  name: "opt-sink",
  doc: "Moves values into the arm that uses them, and a sum into the only arm that adds anything to it.",
  run: optSink,
});

/** A block, with its place in the tree of blocks. */
class Scope {
  readonly block: Block;
  readonly parent: Scope | undefined;
  readonly depth: number;

  constructor(block: Block, parent: Scope | undefined) {
    this.block = block;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  commonWith(other: Scope): Scope {
    let inner: Scope = this.depth > other.depth ? this : other;
    let outer: Scope = this.depth > other.depth ? other : this;
    while (inner.depth > outer.depth) inner = inner.parent!;
    while (inner !== outer) {
      inner = inner.parent!;
      outer = outer.parent!;
    }
    return inner;
  }
}

class Sinker {
  changed = false;
  private readonly b: Builder;
  /** By id: the innermost scope around the uses met so far. */
  private readonly homes: (Scope | undefined)[];
  /** The mark of values that other lanes read, and so may be needed in lanes that skip the arm. */
  private readonly shared: number;

  constructor(shader: Shader) {
    this.b = new Builder(shader);
    this.homes = new Array<Scope | undefined>(shader.idBound);
    this.shared = shader.newMark();
  }

  block(scope: Scope): void {
    for (let instr = scope.block.last, previous; instr; instr = previous) {
      previous = instr.previous;
      if (instr.op === Op.phi) continue;
      if (instr.bodies.length > 0) this.construct(instr, scope);
      const phi = instr.op === Op.fadd || instr.op === Op.iadd ? sinkSum(this.b, instr) : undefined;
      if (phi) {
        phi.mark = instr.mark;
        this.changed = true;
        continue;
      }
      const target = this.targetOf(instr, scope);
      if (target !== scope) {
        instr.moveTo(target.block, target.block.first);
        this.changed = true;
      }
      const isShared = instr.mark === this.shared || instr.info.convergent;
      for (let i = 0; i < instr.sources.length; i++) this.noteUse(instr.sources[i], target, isShared);
    }
  }

  private construct(construct: Instr, scope: Scope): void {
    const { bodies } = construct;
    const isLoop = construct.op === Op.loop;
    const first = new Scope(bodies[0], scope);
    const inner = isLoop ? [first] : [first, new Scope(bodies[1], scope)];
    // A loop's phis count as uses outside it, which keeps their sources where they are.
    for (let phi = construct.next; phi?.op === Op.phi; phi = phi.next) {
      const isShared = phi.mark === this.shared;
      phi.sources.forEach((source, way) => this.noteUse(source, isLoop ? scope : inner[way], isShared));
    }
    for (let phi = isLoop ? construct.bodies[0].first : undefined; phi?.op === Op.phi; phi = phi.next) {
      for (const source of phi.sources) this.noteUse(source, scope, this.b.shader.stage === Stage.fragment);
    }
    for (let i = inner.length - 1; i >= 0; i--) this.block(inner[i]);
  }

  private noteUse(value: Instr, scope: Scope, isShared: boolean): void {
    if (!value.block) return;
    const home = this.homes[value.id];
    this.homes[value.id] = home && home !== scope ? home.commonWith(scope) : scope;
    if (isShared) value.mark = this.shared;
  }

  private targetOf(value: Instr, scope: Scope): Scope {
    const home = this.homes[value.id];
    if (!home || home.depth <= scope.depth || value.mark === this.shared || !this.mayMove(value))
      return scope;
    let target: Scope | undefined;
    for (let place = home; place !== scope; place = place.parent!) {
      const { owner, first, last } = place.block;
      // An arm that is empty, or only leaves, costs no branch until something is put in it.
      if (owner!.op === Op.loop) target = undefined;
      else if (first !== last && !place.block.endsInBreak) target ??= place;
    }
    return target ?? scope;
  }

  /** Loads from memory stay, since they are best started early. */
  private mayMove({ op, info }: Instr): boolean {
    if (op === Op.load_input) return this.b.shader.stage === Stage.fragment;
    return info.kind === "alu" || op === Op.vec || op === Op.extract;
  }
}

/** Turns `sum + phi(x, 0)` into `phi(sum + x, sum)`, which needs no zero and lets a product fuse. Gives the phi. */
function sinkSum(b: Builder, sum: Instr): Instr | undefined {
  const { op, sources } = sum;
  if (sources[0].op !== Op.phi && sources[1].op !== Op.phi) return undefined;
  let phi = sum.previous;
  for (let i = 0; i < FURTHEST_PHI && phi && phi !== sources[0] && phi !== sources[1]; i++)
    phi = phi.previous;
  if (phi?.op !== Op.phi || phi.useCount !== 1 || !sources.includes(phi)) return undefined;

  const zero = b.int(0, sum.bits);
  const arm = 1 - phi.sources.indexOf(zero);
  const other = sources[phi === sources[0] ? 1 : 0];
  const branch = arm < 2 ? joinedConstruct(phi) : undefined;
  if (branch?.op !== Op.if || phi.sources[arm].block !== branch.bodies[arm]) return undefined;
  for (let earlier = phi; earlier !== branch; earlier = earlier.previous!)
    if (earlier === other) return undefined;
  if (b.moveBefore(sum).simplify(op, [other, zero]) !== other) return undefined;

  phi.setSource(arm, b.moveToEnd(branch.bodies[arm]).alu(op, [other, phi.sources[arm]]));
  phi.setSource(1 - arm, other);
  sum.replaceWith(phi);
  return phi;
}
