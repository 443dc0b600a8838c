/**
 * Leaves only the ALU ops that the target has instructions for. Integers narrower than a word are computed in
 * words, 64-bit ones in pairs of words, and every conversion goes to or from 32 bits.
 * What an expansion builds is lowered in turn, so each may use any op that is simpler than its own.
 */
import { Op, OpSet, type Builder, type Instr } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { Rewriter } from "../frame/rules.ts";
import type { TargetOptions } from "../frame/target.ts";
import { LOWER_ALU_RULES } from "../generated/rules-lower-alu.ts";
import { expandConversion } from "./alu/conversions.ts";
import { expandDivision } from "./alu/division.ts";
import { expandFloat } from "./alu/floats.ts";
import { splitInteger } from "./alu/int64.ts";
import { widenInteger } from "./alu/narrow.ts";

/** Most of a shader is these ops, which every target has at 32 bits. */
const PLAIN_FLOAT_OPS = OpSet.where(({ sources, widthSource, conversion }, op) => {
  const isTrigonometry = op === Op.fsin_amd || op === Op.fcos_amd;
  return sources[widthSource]?.base === "float" && !conversion && !isTrigonometry && !LOWER_ALU_RULES[op];
});

export const LOWER_ALU = definePass({
  name: "lower-alu",
  doc: "Expands the ALU ops, and the widths, for which the target has no instruction.",
  run: (shader, _, target) => new AluLowering(shader, LOWER_ALU_RULES, target).run(),
});

class AluLowering extends Rewriter {
  protected override replacement(instr: Instr): Instr | undefined {
    if (PLAIN_FLOAT_OPS.has(instr.op) && instr.sources[0].bits === 32) return undefined;
    const b = this.b.moveBefore(instr);
    return this.simplifySeam(instr) ?? super.replacement(instr) ?? expand(b, instr, this.target);
  }

  /** Where two expansions meet, one often unpacks what the other packed. */
  private simplifySeam({ op, sources }: Instr): Instr | undefined {
    for (let i = 0; i < sources.length; i++) {
      if (sources[i].id >= this.firstNewId) return this.b.simplify(op, sources);
    }
    return undefined;
  }
}

function expand(b: Builder, { op, info, sources }: Instr, target: TargetOptions): Instr | undefined {
  if (info.conversion) return expandConversion(b, op, sources[0]);
  if (info.widths.length === 0) return undefined;
  if (info.sources[info.widthSource].base === "float") return expandFloat(b, op, sources, target);
  const { bits } = sources[info.widthSource];
  if (bits === 8 || bits === 16) return widenInteger(b, op, sources, bits);
  return expandDivision(b, op, sources) ?? (bits === 64 ? splitInteger(b, op, sources) : undefined);
}
