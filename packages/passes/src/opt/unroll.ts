/**
 * Unrolls loops with a constant bound on their trips, innermost first. Ifs must be canonical.
 */
import { Builder, derefMode, derefType, Mode, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { costOf } from "../frame/cost.ts";
import { definePass } from "../frame/pass.ts";
import { targetOptions, type TargetOptions } from "../frame/target.ts";
import { LoopCopier } from "./loop-copier.ts";
import { findTripCount, Iteration } from "./trip-count.ts";
import { elementCount } from "./variable-slots.ts";

interface Allowance {
  readonly trips: number;
  /** Of all the copies together. */
  readonly cost: number;
}

const NO_COPIES: Allowance = { trips: 0, cost: Infinity };
const USUAL: Allowance = { trips: 32, cost: 832 };
/** The inner loops take most of the time, so this gains less. */
const AROUND_LOOPS: Allowance = { trips: 2, cost: 832 };
/** Loads from many iterations can then be in flight together. */
const FOR_LOADS: Allowance = { trips: 128, cost: 3328 };
/** An array whose indices become constant can live in registers. */
const FOR_ARRAYS: Allowance = { trips: 256, cost: 8192 };
/** What one run of the pass may add to a shader, however many loops it has. */
const MOST_GROWTH = 100_000;

export function optUnroll(shader: Shader, target: TargetOptions = targetOptions()): boolean {
  if (!shader.mayContain(Op.loop)) return false;
  const unroller = new Unroller(shader, target.loadCover ?? Infinity);
  unroller.block(shader.body, new Contents());
  return unroller.changed;
}

export const OPT_UNROLL = definePass({
  name: "opt-unroll",
  doc: "Unrolls short loops with a constant trip count, and longer ones if that frees a private array.",
  run: (shader, _, target) => optUnroll(shader, target),
});

/** What a loop holds. */
class Contents {
  cost = 0;
  ifs = 0;
  loops = 0;
  hasLoads = false;
  /** Whether a loop inside was just unrolled, so that the cost is not yet known. */
  unsettled = false;
  /** The derefs into private arrays whose indices are not constant. */
  readonly elements: Instr[] = [];
}

class Unroller {
  changed = false;
  private readonly shader: Shader;
  private readonly loadCover: number;
  private copier: LoopCopier | undefined = undefined;
  private growth = 0;

  constructor(shader: Shader, loadCover: number) {
    this.loadCover = loadCover;
    this.shader = shader;
  }

  block(block: Block, contents: Contents): void {
    for (let instr = block.first; instr; instr = instr.next) {
      const { op, info, sources, bodies } = instr;
      contents.cost += costOf(instr);
      if (op === Op.loop) this.loop(instr, contents);
      else if (op === Op.if) {
        contents.ifs++;
        this.block(bodies[0], contents);
        this.block(bodies[1], contents);
      } else if (op === Op.deref_array) {
        if (!sources[1].isConstant && derefMode(instr) === Mode.private) contents.elements.push(instr);
      } else if (info.reads && !info.writes) contents.hasLoads ||= isSlowLoad(instr);
    }
  }

  private loop(loop: Instr, outer: Contents): void {
    const contents = new Contents();
    this.block(loop.bodies[0], contents);
    outer.cost += contents.cost;
    outer.loops++;
    outer.unsettled ||= contents.unsettled;
    for (const element of contents.elements) outer.elements.push(element);
    if (contents.unsettled || loop.bodies[0].endsInBreak) return;

    const allowance = this.allowanceFor(loop, contents);
    const affordable = Math.min(allowance.cost, MOST_GROWTH - this.growth) / contents.cost;
    const count = findTripCount(this.shader, loop, Math.min(allowance.trips, Math.floor(affordable)));
    if (!count) return;
    (this.copier ??= new LoopCopier(new Builder(this.shader))).unroll(loop, count);
    this.growth += count.trips * contents.cost;
    this.changed = outer.unsettled = true;
  }

  private allowanceFor(loop: Instr, contents: Contents): Allowance {
    const { breaks } = loop.bodies[0];
    const first = new Iteration(this.shader, loop);
    const test = breaks.length === 1 ? breaks[0].block!.owner!.sources[0] : undefined;
    const isExact = test !== undefined && first.valueOf(test) !== undefined;
    // A large array that is filled to a varying length is likely to be indexed by that length elsewhere.
    const isFreed = (element: Instr): boolean =>
      first.valueOf(element.sources[1]) !== undefined &&
      (isExact || elementCount(derefType(element.sources[0])) <= USUAL.trips);
    if (contents.elements.some(isFreed)) return FOR_ARRAYS;
    if (breaks.length > 2) return NO_COPIES;
    if (contents.loops > 0) return isExact ? AROUND_LOOPS : NO_COPIES;
    const waitsForLoads = contents.hasLoads && contents.ifs === 1 && contents.cost <= this.loadCover;
    return isExact && waitsForLoads ? FOR_LOADS : USUAL;
  }
}

function isSlowLoad(load: Instr): boolean {
  const { spaceFromDeref, derefsRead, space } = load.info;
  const modes = spaceFromDeref ? derefMode(load.sources[derefsRead[0]]) : space;
  return (modes & (Mode.ubo | Mode.ssbo | Mode.global | Mode.uniform)) !== 0;
}
