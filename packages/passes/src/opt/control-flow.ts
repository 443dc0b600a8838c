/**
 * Removes control flow that decides nothing: ifs on constants, code behind a break, and loops that run once.
 * Afterwards an arm that leaves its loop is the first of its if, and the second is empty.
 */
import { Builder, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { canonicaliseIf, DEEPEST_NESTING, hoistArm, resolvePhis } from "../frame/structure.ts";
import { dissolveLoop } from "./run-once.ts";

/** Each break of a dissolved loop nests the code behind it one deeper, so a long switch stays a loop. */
const MOST_BREAKS = 32;

export function optControlFlow(shader: Shader): boolean {
  if (!shader.mayContain(Op.if) && !shader.mayContain(Op.loop)) return false;
  const walker = new ControlFlowWalker(shader);
  walker.block(shader.body, 0);
  if (!walker.hasLoop) shader.noteAbsent(Op.loop);
  // Dissolving a loop may have made ifs.
  if (!walker.hasIf && !walker.changed) shader.noteAbsent(Op.if);
  return walker.changed;
}

export const OPT_CONTROL_FLOW = definePass({
  name: "opt-control-flow",
  doc: "Removes ifs on constants and unreachable code, and turns loops that run once into ifs.",
  run: optControlFlow,
});

class ControlFlowWalker {
  changed = false;
  /** Whether the walk has left one in place. */
  hasLoop = false;
  hasIf = false;
  private readonly b: Builder;

  constructor(shader: Shader) {
    this.b = new Builder(shader);
  }

  /** Returns at least the depth of the deepest nesting inside the block. */
  block(block: Block, depth: number): number {
    let height = 0;
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.if) height = Math.max(height, this.branch(instr, depth + 1));
      else if (instr.op === Op.loop) height = Math.max(height, this.loop(instr, depth + 1));
    }
    return height;
  }

  private branch(branch: Instr, depth: number): number {
    const condition = branch.sources[0];
    if (!condition.block) {
      hoistArm(this.b.shader, branch, condition.isConstant && condition.low ? 0 : 1);
      branch.remove();
      this.changed = true;
      return 0;
    }
    this.hasIf = true;
    // Going first as well moves a chain of else-ifs out in one step each, not once for every level.
    if (canonicaliseIf(this.b, branch)) this.changed = true;
    const height = Math.max(this.block(branch.bodies[0], depth), this.block(branch.bodies[1], depth));
    if (canonicaliseIf(this.b, branch)) this.changed = true;
    return height + 1;
  }

  private loop(loop: Instr, depth: number): number {
    const body = loop.bodies[0];
    if (body.endsInBreak) this.resolveHeader(body);
    const height = this.block(body, depth);
    if (body.endsInBreak) this.resolveHeader(body);
    const grown = height + body.breaks.length - 1;
    const isTooTangled = body.breaks.length > MOST_BREAKS || depth + grown > DEEPEST_NESTING;
    if (!body.endsInBreak || (body.breaks.length > 1 && isTooTangled)) {
      this.hasLoop = true;
      return height + 1;
    }
    dissolveLoop(this.b, loop);
    this.changed = true;
    return grown;
  }

  private resolveHeader(body: Block): void {
    if (body.first!.op !== Op.phi) return;
    resolvePhis(body.headerPhis(), 0);
    this.changed = true;
  }
}
