import type { Block } from "../block.ts";
import { Attribute, Mode, Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import { accessedModes } from "../memory.ts";
import type { Shader } from "../shader.ts";

/** Spaces in which one address holds a different value for each lane. */
const PER_LANE_MODES = Mode.private | Mode.input | Mode.output;

/** Clusters differ in their active lanes, so even a uniform value adds up differently in each. */
function isDivergentByNature(instr: Instr): boolean {
  const { divergence, reads } = instr.info;
  if (divergence === "if-clustered") return instr.get(Attribute.cluster_size) !== 0;
  return divergence === "always" || (reads && (accessedModes(instr) & PER_LANE_MODES) !== 0);
}

/** Which values may differ between the active lanes of a subgroup. It is stale once the shader changes. */
export class Divergence {
  /** By id. A typed array takes longer to allocate than a small shader takes to analyse. */
  private readonly divergent: (true | undefined)[];
  /** For each if that holds a break of an enclosing loop, that loop. */
  private readonly loopLeftFrom = new Map<Instr, Instr>();
  private readonly pending: Instr[] = [];

  constructor(shader: Shader) {
    this.divergent = new Array(shader.idBound);
    this.seed(shader.body, undefined);
    for (let value = this.pending.pop(); value; value = this.pending.pop()) this.spread(value);
  }

  /** An if is divergent when its condition is; a loop, when lanes may leave it at different times or places. */
  isDivergent(instr: Instr): boolean {
    return this.divergent[instr.id] === true || instr.id >= this.divergent.length;
  }

  /** Whether an if holds a break of the loop around it. */
  holdsBreak(branch: Instr): boolean {
    return this.loopLeftFrom.has(branch);
  }

  /**
   * Decides each instruction from those before it, and says whether the block holds a break of `loop`.
   * What only a way round a loop makes divergent is left pending.
   */
  private seed(block: Block, loop: Instr | undefined): boolean {
    const { divergent } = this;
    let holdsBreak = block.endsInBreak;
    let joinsLanes = false;
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op !== Op.phi) joinsLanes = false;
      if (joinsLanes || isDivergentByNature(instr) || this.hasDivergentSources(instr))
        divergent[instr.id] = true;
      if (instr.op === Op.loop) this.seedLoop(instr);
      else if (instr.op === Op.if) holdsBreak = this.seedIf(instr, loop) || holdsBreak;
      else continue;
      joinsLanes = this.isDivergent(instr);
    }
    return holdsBreak;
  }

  private seedLoop(loop: Instr): void {
    this.seed(loop.bodies[0], loop);
    for (const phi of loop.bodies[0].headerPhis()) if (this.isDivergent(phi.sources[1])) this.mark(phi);
  }

  private seedIf(branch: Instr, loop: Instr | undefined): boolean {
    const inFirstArm = this.seed(branch.bodies[0], loop);
    if (!this.seed(branch.bodies[1], loop) && !inFirstArm) return false;
    this.loopLeftFrom.set(branch, loop!);
    if (this.isDivergent(branch)) this.divergent[loop!.id] = true;
    return true;
  }

  private hasDivergentSources(instr: Instr): boolean {
    const { sources } = instr;
    for (let i = 0; i < sources.length; i++)
      if (this.divergent[sources[i].id]) return this.followsSources(instr);
    return false;
  }

  private spread(value: Instr): void {
    if (value.bodies.length > 0) {
      for (let phi = value.next; phi?.op === Op.phi; phi = phi.next) this.mark(phi);
      const loop = this.loopLeftFrom.get(value);
      if (loop) this.mark(loop);
      return;
    }
    for (const user of value.users()) {
      if (this.followsSources(user)) this.mark(user);
    }
  }

  private followsSources(user: Instr): boolean {
    switch (user.info.divergence) {
      case "never":
      case "if-clustered":
        return false;
      case "all-sources":
        return user.sources.every((source) => this.isDivergent(source));
      default:
        return true;
    }
  }

  private mark(instr: Instr): void {
    if (this.divergent[instr.id]) return;
    this.divergent[instr.id] = true;
    this.pending.push(instr);
  }
}
