/**
 * Turns a loop whose body ends in a break into plain ifs. Code behind `if c { break }` moves into the else arm.
 * Code behind a more deeply nested break is guarded by a flag that says whether the break was taken.
 */
import { Op, type Block, type Builder, type Instr } from "@wavesmith/ir";
import { afterPhis, joinArms, moveTail } from "../frame/structure.ts";

/** How a block ended. */
interface Outcome {
  /** Whether a break was taken. */
  readonly left: Instr;
  /** If so, the values for the phis behind the loop. */
  readonly results: readonly Instr[];
  /** If not, the values for the phis behind the enclosing if. */
  readonly carried: readonly Instr[];
}

/** The loop has no phis at its top, and its ifs are canonical. Its code ends up ahead of where it stood. */
export function dissolveLoop(b: Builder, loop: Instr): void {
  const body = loop.bodies[0];
  const phis = loop.exitPhis();
  const dissolver = new Dissolver(b, body, phis);
  const { results } = dissolver.block(body, dissolver.fallingThrough([]));
  for (const phi of dissolver.stale) if (phi.block) phi.remove();
  moveTail(body.first, loop.block!, loop);
  loop.remove();
  phis.forEach((phi, i) => phi.replaceWith(results[i]));
  // A walk goes on from the loop, which must not lead it to a removed phi.
  if (phis.length > 0) loop.next = phis.at(-1)!.next;
}

class Dissolver {
  private readonly b: Builder;
  private readonly body: Block;
  private readonly phis: readonly Instr[];
  /** The ifs that have a break of this loop inside. */
  private readonly holders = new Set<Instr>();
  /** Phis whose work an outcome has taken over. */
  readonly stale: Instr[] = [];

  constructor(b: Builder, body: Block, phis: readonly Instr[]) {
    this.b = b;
    this.body = body;
    this.phis = phis;
    for (const jump of body.breaks) {
      for (let block = jump.block!; block !== body; block = block.parent!) this.holders.add(block.owner!);
    }
  }

  fallingThrough(carried: readonly Instr[]): Outcome {
    return { left: this.b.bool(false), results: this.undefs(this.phis), carried };
  }

  /** Removes the block's breaks. `atEnd` is the outcome of reaching its end. */
  block(block: Block, atEnd: Outcome): Outcome {
    let branch = block.first;
    while (branch && !(branch.op === Op.if && this.holders.has(branch))) branch = branch.next;
    const rest = branch && afterPhis(branch);
    if (block.endsInBreak && (!branch || rest === block.last)) {
      atEnd = this.takeBreak(block.last!, atEnd);
      return branch ? this.arms(branch, atEnd) : atEnd;
    }
    if (!branch) return atEnd;
    if (rest && !branch.bodies[0].endsInBreak) return this.guardRest(branch, rest, atEnd);
    moveTail(rest, branch.bodies[1]);
    return this.arms(branch, atEnd);
  }

  private takeBreak(jump: Instr, atEnd: Outcome): Outcome {
    const position = this.body.breaks.indexOf(jump);
    const results = this.phis.map((phi) => phi.sources[position]);
    jump.remove();
    return { left: this.b.bool(true), results, carried: this.undefs(atEnd.carried) };
  }

  /** `behind` is the outcome of reaching the place behind the if and its phis. */
  private arms(branch: Instr, behind: Outcome): Outcome {
    const phis = new Set(branch.exitPhis());
    for (const phi of phis) this.stale.push(phi);
    const [first, second] = branch.bodies.map((body, arm) => {
      const inArm = (value: Instr): Instr => (phis.has(value) ? value.sources[arm] : value);
      return this.block(body, {
        left: behind.left,
        results: behind.results.map(inArm),
        carried: behind.carried.map(inArm),
      });
    });
    return this.join(branch, first, second);
  }

  private guardRest(branch: Instr, rest: Instr, atEnd: Outcome): Outcome {
    const { b } = this;
    const phis = branch.exitPhis();
    const inner = this.arms(branch, this.fallingThrough(phis));
    const replacements = new Map(phis.map((phi, i) => [phi, inner.carried[i]]));
    replacements.forEach((value, phi) => phi.replaceWith(value));

    const guard = b.moveBefore(rest).beginIf(inner.left);
    moveTail(rest, guard.bodies[1]);
    const carried = atEnd.carried.map((value) => replacements.get(value) ?? value);
    const results = atEnd.results.map((value) => replacements.get(value) ?? value);
    const taken = { left: b.bool(true), results: inner.results, carried: this.undefs(carried) };
    return this.join(guard, taken, this.block(guard.bodies[1], { left: atEnd.left, results, carried }));
  }

  private join(branch: Instr, first: Outcome, second: Outcome): Outcome {
    const { b } = this;
    b.position = branch.position;
    return {
      left: joinArms(b, branch, first.left, second.left),
      results: first.results.map((value, i) => joinArms(b, branch, value, second.results[i])),
      carried: first.carried.map((value, i) => joinArms(b, branch, value, second.carried[i])),
    };
  }

  private undefs(like: readonly Instr[]): Instr[] {
    return like.map(({ bits, components }) => this.b.undef(bits, components));
  }
}
