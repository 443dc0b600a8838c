/**
 * Unrolls loops with a constant bound on their trips, innermost first. The copies go into a loop that runs once,
 * so other exits need no care here; opt-control-flow then turns that loop into ifs. Ifs must be canonical.
 */
import {
  Builder,
  Cloner,
  derefMode,
  derefType,
  Mode,
  Op,
  type Block,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { costOf } from "../frame/cost.ts";
import { definePass } from "../frame/pass.ts";
import { findTripCount, Iteration, type TripCount } from "./trip-count.ts";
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

export function optUnroll(shader: Shader): boolean {
  if (!shader.mayContain(Op.loop)) return false;
  const unroller = new Unroller(shader);
  unroller.block(shader.body, new Contents());
  return unroller.changed;
}

export const OPT_UNROLL = definePass({
  name: "opt-unroll",
  doc: "Unrolls short loops with a constant trip count, and longer ones if that frees a private array.",
  run: optUnroll,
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
  private readonly b: Builder;
  private growth = 0;

  constructor(shader: Shader) {
    this.b = new Builder(shader);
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
    const count = findTripCount(this.b.shader, loop, Math.min(allowance.trips, Math.floor(affordable)));
    if (!count) return;
    unroll(this.b, loop, count);
    this.growth += count.trips * contents.cost;
    this.changed = outer.unsettled = true;
  }

  private allowanceFor(loop: Instr, contents: Contents): Allowance {
    const { breaks } = loop.bodies[0];
    const first = new Iteration(this.b.shader, loop);
    const test = breaks.length === 1 ? breaks[0].block!.owner!.sources[0] : undefined;
    const isExact = test !== undefined && first.valueOf(test) !== undefined;
    // A large array that is filled to a varying length is likely to be indexed by that length elsewhere.
    const isFreed = (element: Instr): boolean =>
      first.valueOf(element.sources[1]) !== undefined &&
      (isExact || elementCount(derefType(element.sources[0])) <= USUAL.trips);
    if (contents.elements.some(isFreed)) return FOR_ARRAYS;
    if (breaks.length > 2) return NO_COPIES;
    if (contents.loops > 0) return isExact ? AROUND_LOOPS : NO_COPIES;
    return isExact && contents.hasLoads && contents.ifs === 1 ? FOR_LOADS : USUAL;
  }
}

function isSlowLoad(load: Instr): boolean {
  const { spaceFromDeref, derefsRead, space } = load.info;
  const modes = spaceFromDeref ? derefMode(load.sources[derefsRead[0]]) : space;
  return (modes & (Mode.ubo | Mode.ssbo | Mode.global | Mode.uniform)) !== 0;
}

function unroll(b: Builder, loop: Instr, { trips, exit }: TripCount): void {
  const body = loop.bodies[0];
  const headerPhis = body.headerPhis();
  const exitPhis = loop.exitPhis();
  const scope = b.moveBefore(loop).beginLoop();
  const results = new Map<Instr, Instr[]>();

  const cloner = new Cloner(b);
  let entering = headerPhis.map((phi) => phi.sources[0]);
  for (let trip = 0; !scope.bodies[0].endsInBreak; trip++) {
    for (const jump of body.breaks) cloner.values.delete(jump);
    headerPhis.forEach((phi, i) => cloner.values.set(phi, entering[i]));
    copyIteration(cloner, body, scope.bodies[0], trip === trips ? exit : undefined);
    body.breaks.forEach((jump, position) => {
      const copy = cloner.values.get(jump);
      if (copy)
        results.set(
          copy,
          exitPhis.map((phi) => cloner.value(phi.sources[position])),
        );
    });
    entering = headerPhis.map((phi) => cloner.value(phi.sources[1]));
  }

  exitPhis.forEach((phi, i) => {
    const sources = scope.bodies[0].breaks.map((jump) => results.get(jump)![i]);
    b.position = phi.position;
    phi.replaceWith(b.exitPhi(scope, sources));
  });
  loop.remove();
}

/** Copies a block to the end of `scope`, with only the taken arm of each if that is decided. */
function copyIteration(cloner: Cloner, block: Block, scope: Block, exit: Instr | undefined): void {
  for (let instr = block.first; instr && !scope.endsInBreak; instr = instr.next) {
    const condition = instr.op === Op.if ? cloner.value(instr.sources[0]) : undefined;
    if (instr !== exit && !condition?.isConstant) {
      cloner.instr(instr);
      continue;
    }
    const arm = instr === exit || condition!.low ? 0 : 1;
    copyIteration(cloner, instr.bodies[arm], scope, undefined);
    for (const phi of instr.exitPhis()) cloner.values.set(phi, cloner.value(phi.sources[arm]));
  }
}
