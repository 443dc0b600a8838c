/** Applies a group of rewrite rules from defs/ir/rules. */
import { Builder, canRemove, OpSet, orderCommutedSources } from "@wavesmith/ir";
import type { Block, Instr, Shader } from "@wavesmith/ir";
import { replaceAndRewind, sweep } from "./edit.ts";
import type { TargetOptions } from "./target.ts";

/** The rules that start at one op. It builds a replacement at the cursor, if one of them matches. */
export type Rules = (b: Builder, sources: readonly Instr[], target: TargetOptions) => Instr | undefined;

/** By op. */
export type RuleGroup = readonly (Rules | undefined)[];

/** So many rewrites with no step past the instruction that began them are rules that undo each other. */
const MOST_REWRITES = 100_000;

/** A pass that applies a group of rules, and says whether any matched. */
export function rulePass(group: RuleGroup): (shader: Shader, target: TargetOptions) => boolean {
  const roots = OpSet.where((_, op) => group[op] !== undefined);
  return (shader, target) => shader.mayContainAny(roots) && new Rewriter(shader, group, target).run();
}

/** Rewrites every ALU op in one forward walk, along with the ops that the rewrites make. */
export class Rewriter {
  protected readonly b: Builder;
  protected readonly target: TargetOptions;
  /** What the rewrites make has this id or a higher one. */
  protected readonly firstNewId: number;
  private readonly group: RuleGroup;
  private rewrites = 0;

  constructor(shader: Shader, group: RuleGroup, target: TargetOptions) {
    this.b = new Builder(shader);
    this.target = target;
    this.firstNewId = shader.idBound;
    this.group = group;
  }

  run(): boolean {
    this.block(this.b.shader.body);
    return this.rewrites > 0;
  }

  /** Builds what should stand for an ALU op, if anything. */
  protected replacement(instr: Instr): Instr | undefined {
    return this.group[instr.op]?.(this.b.moveBefore(instr), instr.sources, this.target);
  }

  private block(block: Block): void {
    let instr = block.first;
    while (instr) {
      const { info, sources, bodies, previous } = instr;
      let replacement: Instr | undefined;
      if (instr.useCount === 0 && instr.id >= this.firstNewId && canRemove(instr)) {
        // The builder folded away the op for which a rewrite made this part.
        sweep(instr);
      } else if (info.kind === "alu") {
        if (info.commutative && sources[0].isConstant) orderCommutedSources(sources);
        replacement = this.replacement(instr);
      } else {
        for (let i = 0; i < bodies.length; i++) this.block(bodies[i]);
      }
      if (replacement) this.count(instr);
      instr = replacement ? replaceAndRewind(instr, replacement, previous) : instr.next;
    }
  }

  private count({ id, info }: Instr): void {
    this.rewrites = id < this.firstNewId ? 1 : this.rewrites + 1;
    if (this.rewrites > MOST_REWRITES) throw new Error(`rewrite rules undo each other at ${info.name}`);
  }
}
