/** The form that docs/optimiser.md promises to a back end. */
import { expect, test } from "@jest/globals";
import { Attribute, FloatControl, Op, parseShader, walk, type Instr, type Shader } from "@wavesmith/ir";
import { defaultPipeline, optDeadCode, runPasses, targetOptions } from "@wavesmith/passes";
import { tangledShader } from "./opt/tangled.ts";

function faultOf({ op, info, sources, bodies, components }: Instr) {
  if (info.kind === "deref" || op === Op.fsub || op === Op.fdiv) return info.name;
  if (op === Op.phi && components > 1) return "a vector phi";
  if (info.commutative && sources[0].isConstant && !sources[1].isConstant) return "a constant comes first";
  if (op === Op.loop && bodies[0].endsInBreak) return "a loop that runs once";
  if (op !== Op.if) return undefined;
  return bodies.some((body) => body.endsInBreak) && bodies[1].first ? "a break with an else arm" : undefined;
}

function faultsAfterPipeline(shader: Shader) {
  runPasses(shader, defaultPipeline(targetOptions()), { validate: true });
  const faults: (string | undefined)[] = [];
  walk(shader.body, (instr) => faults.push(faultOf(instr)));
  return [...faults, optDeadCode(shader) && "dead code"].filter(Boolean);
}

test("tangled control flow ends in the promised form", () => {
  for (let seed = 1; seed <= 40; seed++) {
    expect({ seed, faults: faultsAfterPipeline(tangledShader(seed)) }).toEqual({ seed, faults: [] });
  }
});

test.each([FloatControl.round_to_zero, FloatControl.denorm_flush])(
  "so do constants that control %i keeps from folding",
  (control) => {
    const shader = parseShader(`
    shader compute "main" workgroup=1,1,1
    var @out ssbo f32 set=0 binding=0
    %out = deref_var @out
    %old = load_deref %out
    %small = fsub 3e-40, 1e-40
    %quotient = fdiv 1e-40, 3.0
    %scaled = fmul %quotient, 0.7
    %negated = fneg %old
    %product = fmul %negated, 1e-40
    %sum = fadd %small, %scaled
    %result = fadd %sum, %product
    store_deref %result, %out`);
    expect(faultsAfterPipeline(shader.set(Attribute.float32_controls, control))).toEqual([]);
  },
);
