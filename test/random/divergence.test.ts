import { expect, test } from "@jest/globals";
import { IrEngine } from "@wavesmith/emulator";
import { Builder, cloneShader, Divergence, walk, type Instr, type Shader } from "@wavesmith/ir";
import { firstDifference, run } from "./compare.ts";
import { generateProgram } from "./generate.ts";

/** A copy in which every value that the analysis calls uniform is taken from the first active lane. */
function trustingDivergence(original: Shader): Shader {
  const shader = cloneShader(original);
  const divergence = new Divergence(shader);
  const uniform: Instr[] = [];
  walk(shader.body, (instr) => {
    if (instr.components === 1 && instr.info.kind !== "deref" && !divergence.isDivergent(instr))
      uniform.push(instr);
  });
  const builder = new Builder(shader, { raw: true });
  for (const value of uniform) value.replaceUsesWith(builder.moveAfter(value).readFirstInvocation(value));
  return shader;
}

test("what the divergence analysis calls uniform is the same in all active lanes", () => {
  for (let seed = 0; seed < 20; seed++) {
    const { shader } = generateProgram(seed, ["branches", "loops", "subgroups", "arrays", "shared"]);
    const [expected, actual] = [shader, trustingDivergence(shader)].map((version) =>
      run(new IrEngine(version), seed),
    );
    expect([seed, firstDifference(expected, actual)]).toEqual([seed, undefined]);
  }
});
