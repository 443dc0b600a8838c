import { definePass } from "../frame/pass.ts";
import { rulePass } from "../frame/rules.ts";
import { R600_LOWER_ALU_RULES } from "../generated/rules-r600-lower-alu.ts";

const applyLoweringRules = rulePass(R600_LOWER_ALU_RULES);

export const R600_LOWER_ALU = definePass({
  name: "r600-lower-alu",
  doc: "Expands the ALU ops that lower-alu leaves and that an R600-family chip lacks.",
  run: (shader, _, target) => applyLoweringRules(shader, target),
});
