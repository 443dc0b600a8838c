/**
 * Leaves only the ALU ops that the target has instructions for. Integers narrower than a word are computed in
 * words, 64-bit ones in pairs of words, and every conversion goes to or from 32 bits.
 * What an expansion builds is lowered in turn, so each may use any op that is simpler than its own.
 */
import { opInfo, type Builder, type Instr, type Op, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { applyRules, type RuleGroup } from "../frame/rules.ts";
import type { TargetOptions } from "../frame/target.ts";
import { LOWER_ALU_RULES } from "../generated/rules-lower-alu.ts";
import { expandConversion } from "./alu/conversions.ts";
import { expandDivision } from "./alu/division.ts";
import { expandFloat } from "./alu/floats.ts";
import { splitInteger } from "./alu/int64.ts";
import { widenInteger } from "./alu/narrow.ts";

const EXPANSIONS: RuleGroup = { roots: LOWER_ALU_RULES.roots, rewrite: expand };

export function lowerAlu(shader: Shader, target: TargetOptions): boolean {
  const firstNewId = shader.idBound;
  // Where two expansions meet, one often unpacks what the other packed.
  const simplifySeam = (b: Builder, { op, sources }: Instr): Instr | undefined => {
    for (let i = 0; i < sources.length; i++) {
      if (sources[i].id >= firstNewId) return b.simplify(op, sources);
    }
    return undefined;
  };
  return applyRules(shader, EXPANSIONS, target, simplifySeam);
}

export const LOWER_ALU = definePass({
  name: "lower-alu",
  doc: "Expands the ALU ops, and the widths, for which the target has no instruction.",
  run: (shader, _, target) => lowerAlu(shader, target),
});

function expand(b: Builder, op: Op, sources: readonly Instr[], target: TargetOptions): Instr | undefined {
  const byRule = LOWER_ALU_RULES.rewrite(b, op, sources, target);
  if (byRule) return byRule;

  const info = opInfo(op);
  if (info.conversion) return expandConversion(b, op, sources[0]);
  if (info.widths.length === 0) return undefined;
  if (info.sources[info.widthSource].base === "float") return expandFloat(b, op, sources, target);
  const { bits } = sources[info.widthSource];
  if (bits === 8 || bits === 16) return widenInteger(b, op, sources, bits);
  return expandDivision(b, op, sources) ?? (bits === 64 ? splitInteger(b, op, sources) : undefined);
}
