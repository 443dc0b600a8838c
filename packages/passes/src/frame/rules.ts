/** Applies a group of rewrite rules from defs/ir/rules. */
import { Builder, orderCommutedSources, type Block, type Instr, type Op, type Shader } from "@wavesmith/ir";
import { sweep } from "./edit.ts";
import type { TargetOptions } from "./target.ts";

export interface RuleGroup {
  /** The ops at which its rules start. */
  readonly roots: readonly Op[];
  /** Builds a replacement at the cursor, if a rule matches. */
  readonly rewrite: (
    b: Builder,
    op: Op,
    sources: readonly Instr[],
    target: TargetOptions,
  ) => Instr | undefined;
}

/** Rewrites one instruction in code; it returns undefined to leave it to the rules. */
export type Rewrite = (b: Builder, instr: Instr) => Instr | undefined;

/** Rewrites of rewrites that go this deep are caught between rules that undo each other. */
const MOST_DEPTH = 100;

/** Rewrites every ALU op in one forward walk, along with the ops that the rewrites make. */
export function applyRules(
  shader: Shader,
  group: RuleGroup,
  target: TargetOptions,
  first?: Rewrite,
): boolean {
  if (!first && !group.roots.some((op) => shader.mayContain(op))) return false;
  const b = new Builder(shader);
  let changed = false;

  function rewriteRange(block: Block, start: Instr | undefined, end: Instr | undefined, depth: number): void {
    for (let instr = start; instr && instr !== end; instr = instr.next) {
      const { info, bodies, sources } = instr;
      for (let i = 0; i < bodies.length; i++) rewriteRange(bodies[i], bodies[i].first, undefined, 0);
      if (info.kind !== "alu") continue;
      if (info.commutative && sources[0].isConstant) orderCommutedSources(sources);
      const { previous } = instr;
      b.moveBefore(instr);
      const replacement = first?.(b, instr) ?? group.rewrite(b, instr.op, sources, target);
      if (!replacement) continue;
      if (depth > MOST_DEPTH) throw new Error(`rewrite rules undo each other at ${info.name}`);
      changed = true;
      const made = previous ? previous.next : block.first;
      instr.replaceUsesWith(replacement);
      rewriteRange(block, made, instr, depth + 1);
      sweep(instr);
    }
  }

  rewriteRange(shader.body, shader.body.first, undefined, 0);
  return changed;
}
