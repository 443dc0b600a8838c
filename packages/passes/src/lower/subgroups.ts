/**
 * Leaves only the subgroup operations that a back end has sequences for: ballots, votes, elect and mbcnt; moves of
 * words between lanes; and reductions and scans of numbers at the widths that have arithmetic, in clusters that are
 * smaller than the wave or of size 0. Operations on uniform values take shortcuts.
 */
import {
  Attribute,
  Builder,
  CompileError,
  Divergence,
  identityOf,
  Op,
  opInfo,
  OpSet,
  walkOps,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import type { TargetOptions } from "../frame/target.ts";
import { anyExtend, extend, high, join, low, truncate } from "./alu/words.ts";
import { combineBooleans, readBoolean } from "./subgroups/booleans.ts";
import { combineUniform } from "./subgroups/uniform.ts";

const CROSS_LANE_OPS = OpSet.where(
  ({ info, attributes }) => info.includes("subgroup") || attributes.includes(Attribute.pattern),
);
const QUAD_PATTERNS = 2 ** 8;
const MASK_PATTERNS = 2 ** 15;

function lowerSubgroups(shader: Shader, target: TargetOptions): boolean {
  if (!shader.mayContainAny(CROSS_LANE_OPS)) return false;
  const lowering = new SubgroupLowering(shader, target);
  let changed = false;
  walkOps(shader.body, CROSS_LANE_OPS, (instr) => {
    const replacement = instr.info.convergent ? lowering.lower(instr) : undefined;
    if (!replacement) return;
    instr.replaceWith(replacement);
    changed = true;
  });
  return changed;
}

export const LOWER_SUBGROUPS = definePass({
  name: "lower-subgroups",
  doc: "Rewrites subgroup operations on booleans, on odd widths and on uniform values as simpler ones.",
  run: (shader, _, target) => lowerSubgroups(shader, target),
});

class SubgroupLowering {
  private readonly b: Builder;
  private readonly target: TargetOptions;
  /** Values that are made after the analysis count as divergent, which only forgoes a shortcut. */
  private readonly divergence: Divergence;

  constructor(shader: Shader, target: TargetOptions) {
    this.b = new Builder(shader);
    this.target = target;
    this.divergence = new Divergence(shader);
  }

  lower(instr: Instr): Instr | undefined {
    this.b.moveBefore(instr);
    const value = instr.sources[0];
    switch (instr.op) {
      case Op.vote_any:
      case Op.vote_all:
        return this.isUniform(value) ? value : undefined;
      case Op.read_invocation:
      case Op.shuffle:
        return this.isUniform(value) ? value : this.readLane(instr);
      case Op.read_first_invocation:
      case Op.quad_swizzle:
      case Op.masked_swizzle:
        checkPattern(instr);
        return this.isUniform(value) ? value : this.moveInWords(instr, instr.op);
      case Op.write_invocation:
        return this.moveInWords(instr, instr.op);
      default:
        return instr.has(Attribute.reduction) ? this.combine(instr) : undefined;
    }
  }

  private isUniform(value: Instr): boolean {
    return value.isConstant || !this.divergence.isDivergent(value);
  }

  private readLane(instr: Instr): Instr | undefined {
    const [value, lane] = instr.sources;
    if (value.bits === 1) return readBoolean(this.b, value, lane, this.target.waveSize);
    return this.moveInWords(instr, this.isUniform(lane) ? Op.read_invocation : instr.op);
  }

  /** Applies `op` to each word of the sources that have the result's shape. */
  private moveInWords(instr: Instr, op: Op): Instr | undefined {
    const { b } = this;
    const move = (wordOf: (b: Builder, value: Instr) => Instr): Instr => {
      const words = instr.sources.map((source, i) =>
        instr.info.sources[i].likeResult ? wordOf(b, source) : source,
      );
      return b.intrinsicLike(instr, op, words, 32);
    };
    if (instr.bits === 32 && op === instr.op) return undefined;
    if (instr.bits === 64) return join(b, move(low), move(high));
    if (instr.bits !== 1) return truncate(b, move(anyExtend), instr.bits);
    const word = move((_, condition) => b.b2i32(condition));
    return b.ine(word, b.int(0));
  }

  private combine(instr: Instr): Instr | undefined {
    const { b } = this;
    const { waveSize, halfArithmetic } = this.target;
    const value = instr.sources[0];
    const asked = instr.get(Attribute.cluster_size);
    const clusterSize = asked >= waveSize ? 0 : asked;
    if (clusterSize === 1) return value;
    if (value.bits === 1) return combineBooleans(b, instr, clusterSize, waveSize);
    const shortcut = this.isUniform(value) ? combineUniform(b, instr, clusterSize, waveSize) : undefined;
    if (shortcut) return shortcut;

    const reduction = instr.get(Attribute.reduction);
    const rebuild = (source: Instr): Instr =>
      instr.op === Op.reduce
        ? b.reduce(source, { reduction, clusterSize })
        : b.intrinsicLike(instr, instr.op, [source], source.bits);
    const { base } = opInfo(reduction).result!;
    if (value.bits >= 32 || (base === "float" && halfArithmetic)) {
      return clusterSize === asked ? undefined : rebuild(value);
    }
    if (base === "float") return b.f2f16(rebuild(b.f2f32(value)));

    let word = rebuild(extend(b, value, base === "int"));
    // The first lane gets a word's identity, and the signed extremes do not survive truncation.
    if (instr.op === Op.exclusive_scan && base === "int") {
      word = b.alu(reduction, [word, b.i2i32(identityOf(b.shader, reduction, value.bits))]);
    }
    return truncate(b, word, value.bits);
  }
}

function checkPattern(instr: Instr): void {
  const pattern = instr.get(Attribute.pattern);
  if (pattern >= 0 && pattern < (instr.op === Op.quad_swizzle ? QUAD_PATTERNS : MASK_PATTERNS)) return;
  throw new CompileError(
    "invalid",
    `the pattern ${pattern} of ${instr.info.name} is out of range`,
    instr.position,
  );
}
