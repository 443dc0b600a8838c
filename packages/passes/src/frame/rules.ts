/** Applies a group of rewrite rules from defs/ir/rules. */
import {
  Builder,
  canRemove,
  orderCommutedSources,
  type Block,
  type Instr,
  type Op,
  type Shader,
} from "@wavesmith/ir";
import { replaceAndRewind, sweep } from "./edit.ts";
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

/** So many rewrites with no step past the instruction that began them are rules that undo each other. */
const MOST_REWRITES = 100_000;

/** Rewrites every ALU op in one forward walk, along with the ops that the rewrites make. */
export function applyRules(
  shader: Shader,
  group: RuleGroup,
  target: TargetOptions,
  first?: Rewrite,
): boolean {
  if (!first && !group.roots.some((op) => shader.mayContain(op))) return false;
  const b = new Builder(shader);
  const originals = shader.idBound;
  let rewrites = 0;

  function rewrite(instr: Instr): Instr | undefined {
    const { info, sources } = instr;
    if (info.commutative && sources[0].isConstant) orderCommutedSources(sources);
    b.moveBefore(instr);
    const replacement = first?.(b, instr) ?? group.rewrite(b, instr.op, sources, target);
    if (!replacement) return undefined;
    rewrites = instr.id < originals ? 1 : rewrites + 1;
    if (rewrites > MOST_REWRITES) throw new Error(`rewrite rules undo each other at ${info.name}`);
    return replacement;
  }

  function rewriteBlock(block: Block): void {
    let instr = block.first;
    while (instr) {
      const { previous, bodies } = instr;
      for (let i = 0; i < bodies.length; i++) rewriteBlock(bodies[i]);
      if (instr.useCount === 0 && instr.id >= originals && canRemove(instr)) {
        // The builder folded away the op for which a rewrite made this part.
        sweep(instr);
        instr = instr.next;
        continue;
      }
      const replacement = instr.info.kind === "alu" ? rewrite(instr) : undefined;
      instr = replacement ? replaceAndRewind(instr, replacement, previous) : instr.next;
    }
  }

  rewriteBlock(shader.body);
  return rewrites > 0;
}
